// Population against generation, as SVG and in words.

import { facts, make } from "./dom.js";
import { exact, share, short } from "./numbers.js";
import { type Growth, type Sample, extremes } from "./worker/growth.js";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [300, 180, 20, 160];

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** The growth so far, on an axis that ends at generation `last`. */
export function chart({ stride, samples }: Growth, last: bigint): Element[] {
  const [least, most] = extremes(samples);
  if (!least || !most) return [];
  const reached = samples.at(-1)?.generation ?? last;
  const extent = reached < last ? ` up to generation ${short(reached)}` : "";
  const where = ({ population, generation }: Sample): string =>
    `${short(population)} at generation ${short(generation)}`;
  const [method, figures] =
    stride === 1n
      ? [`Every generation is counted${extent}.`, { Least: where(least), Most: where(most) }]
      : [
          `Samples are ${short(stride)} generations apart${extent}. ` +
            "Between them the population may be higher or lower.",
          { "Lowest sample": where(least), "Highest sample": where(most) },
        ];
  return [plot(samples, last, most.population), make("p", method), make("dl", ...facts(figures))];
}

function plot(samples: Sample[], last: bigint, most: bigint): SVGElement {
  const first = samples[0]?.generation ?? 0n;
  const label = `Population from generation ${exact(first)} to ${exact(last)}`;
  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  const points = samples.map(({ generation, population }) => ({
    x: WIDTH * share(generation - first, last - first),
    y: BOTTOM - (BOTTOM - TOP) * share(population, most),
    title: `Generation ${exact(generation)}: ${exact(population)} cells`,
  }));
  svg.append(
    ...[TOP, (TOP + BOTTOM) / 2, BOTTOM].map((y) => shape("line", { x2: WIDTH, y1: y, y2: y })),
    shape("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    shape("text", { y: TOP - 6 }, `${short(most, 9)} cells`),
    shape("text", { y: HEIGHT - 4 }, short(first, 9)),
    shape("text", { x: WIDTH / 2, y: HEIGHT - 4, "text-anchor": "middle" }, "generation"),
    shape("text", { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" }, short(last, 9)),
  );
  for (const { x, y, title } of points) {
    svg.appendChild(shape("circle", { cx: x, cy: y, r: 3 })).append(shape("title", {}, title));
  }
  return svg;
}
