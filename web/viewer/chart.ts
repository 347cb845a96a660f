// Population against generation, as SVG.

import { exact, short } from "./numbers.js";
import type { Sample } from "./worker/questions.js";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [300, 180, 20, 160];

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** `part / whole`, of numbers that may be too large for a float. */
export function share(part: bigint, whole: bigint): number {
  return whole > 0n ? Number((part * 10_000n) / whole) / 10_000 : 0;
}

/** The samples so far, on an axis that ends at generation `last`. */
export function chart(samples: Sample[], last: bigint): SVGElement {
  const first = samples[0]?.generation ?? 0n;
  const most = samples.reduce(
    (most, { population }) => (population > most ? population : most),
    0n,
  );
  const label = `Population from generation ${exact(first)} to ${exact(last)}, at most ${exact(most)}`;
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
