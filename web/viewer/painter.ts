// Putting pictures, lines and boxes on the canvas.

import type { Rect } from "../src/index.js";
import type { Camera, Point } from "./camera.js";
import { type Cell, each, firstOf, overlap, shifted } from "./geometry.js";
import type { Scene } from "./layer.js";
import type { Sprite } from "./worker/sprites.js";
import type { About } from "./worker/status.js";

/** Cells have lines between them from this zoom on. */
const LINES_FROM = 3;
/** A sprite is not shown if it has to be scaled by 2 to more than this power. */
const MAX_RESCALING = 12;
/** A box is at least so many pixels a side, so that it can be seen from afar. */
const LEAST_BOX = 6;

const COLOURS = { outside: "#232c3d", border: "#7d8da6", selection: "#ffc266", mark: "#6eeb96" };

const STILL: Cell = [0n, 0n];

export interface Sights {
  about: About | undefined;
  /** The pattern's own, and those that lie over it. */
  cells: Scene | undefined;
  overlays: (Scene | undefined)[];
  /** A selection that is being dragged out. It stands in for that of `cells`. */
  band: Rect | undefined;
  marks: Rect[];
}

export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #camera: Camera;

  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    [this.#context, this.#camera] = [context, camera];
  }

  paint({ about, cells, overlays, band, marks }: Sights): void {
    const [context, camera, { canvas }] = [this.#context, this.#camera, this.#context];
    const [width, height] = each((axis) => Math.round(camera.size[axis] * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = about
      ? `rgb(${about.background.join()})`
      : getComputedStyle(canvas).backgroundColor;
    context.fillRect(0, 0, ...camera.size);

    const [ground, ...above] = cells?.sprites ?? [];
    const offset = (cells?.isCarried && cells.carry?.offset) || STILL;
    if (ground) this.#sprite(ground);
    if (about?.grid) this.#outside(about.grid);
    for (const sprite of overlays.flatMap((scene) => scene?.sprites ?? [])) this.#sprite(sprite);
    for (const sprite of above) this.#sprite(sprite, offset);
    if (about && camera.zoom >= LINES_FROM) this.#lines(about);
    if (about?.grid) this.#boxes([about.grid], COLOURS.border);
    const box = band ?? (cells?.box && shifted(cells.box, offset));
    if (box) this.#boxes([box], COLOURS.selection);
    this.#boxes(marks, COLOURS.mark);
  }

  #sprite({ bitmap, region, level, opacity }: Sprite, offset = STILL): void {
    const [context, camera] = [this.#context, this.#camera];
    if (Math.abs(level + camera.zoom) > MAX_RESCALING) return;
    const [scale, corner] = [2 ** (level + camera.zoom), firstOf(shifted(region, offset))];
    [context.imageSmoothingEnabled, context.globalAlpha] = [scale < 1, opacity];
    context.drawImage(
      bitmap,
      ...camera.pointOf(corner),
      bitmap.width * scale,
      bitmap.height * scale,
    );
    context.globalAlpha = 1;
  }

  /** A line takes the last column and row of a cell, and shows faintly on the background. */
  #lines({ background, grid }: About): void {
    const [context, camera] = [this.#context, this.#camera];
    const view = camera.region();
    const cells = grid ? overlap(grid, view) : view;
    if (!cells) return;
    const [[left, top], side] = [camera.pointOf(firstOf(cells)), 2 ** camera.zoom];
    const [width, height] = [Number(cells.width) * side, Number(cells.height) * side];
    const shade = background.map((level) => level + (level < 128 ? 12 : -16));
    context.fillStyle = `rgb(${shade.join()})`;
    for (let x = side - 1; x < width; x += side) context.fillRect(left + x, top, 1, height);
    for (let y = side - 1; y < height; y += side) context.fillRect(left, top + y, width, 1);
  }

  #outside(grid: Rect): void {
    const context = this.#context;
    const [[left, top], [right, bottom]] = this.#corners(grid);
    context.beginPath();
    context.rect(0, 0, ...this.#camera.size);
    context.rect(left, top, right - left, bottom - top);
    context.fillStyle = COLOURS.outside;
    context.fill("evenodd");
  }

  #boxes(boxes: Rect[], colour: string): void {
    const [context, view] = [this.#context, this.#camera.region(LEAST_BOX)];
    context.beginPath();
    for (const box of boxes.filter((box) => overlap(box, view))) {
      const [first, last] = this.#corners(box);
      const extent = each((axis) => last[axis] - first[axis]);
      const spare = each((axis) => Math.ceil(Math.max(0, LEAST_BOX - extent[axis]) / 2) + 0.5);
      context.rect(
        ...each((axis) => first[axis] - spare[axis]),
        ...each((axis) => extent[axis] + 2 * spare[axis]),
      );
    }
    context.strokeStyle = colour;
    context.stroke();
  }

  /** On the page, but no further out than need be: the canvas draws nothing of a huge shape. */
  #corners({ x, y, width, height }: Rect): [Point, Point] {
    const camera = this.#camera;
    const near = (point: Point): Point =>
      each((axis) =>
        Math.min(Math.max(point[axis], -2 * LEAST_BOX), camera.size[axis] + 2 * LEAST_BOX),
      );
    return [near(camera.pointOf([x, y])), near(camera.pointOf([x + width, y + height]))];
  }
}
