// Which part of the plane is in view, exactly.

import type { Rect } from "../src/index.js";
import { type Cell, around, each } from "./geometry.js";

/** Pixels of the page from the top left of the view. */
export type Point = readonly [x: number, y: number];

/** At the closest zoom a cell is 2 to this power pixels wide. Positions count in those pixels. */
const CLOSEST = 6;
const CLOSEST_FIT = 4;
/** Beyond all that the engine can hold in WebAssembly. */
const FARTHEST = -520;
/** How much of the view a fitted pattern may take. */
const FILL = 0.9;
/** Fewer pixels a side are a speck. */
const SPECK = 8;

/** All that a camera needs to show the same again, as JSON. The centre is in decimal. */
export interface Pose {
  zoom: number;
  centre: readonly [x: string, y: string];
}

export class Camera {
  /** A cell is 2 to this power pixels wide. */
  zoom = CLOSEST_FIT;
  size: Point = [1, 1];
  #centre: Cell = [0n, 0n];

  /** A pixel is 2 to this power cells wide, or less than one. */
  get level(): number {
    return Math.max(0, -this.zoom);
  }

  get middle(): Point {
    return [this.size[0] >> 1, this.size[1] >> 1];
  }

  get centreCell(): Cell {
    return each((axis) => this.#centre[axis] >> BigInt(CLOSEST));
  }

  get pose(): Pose {
    return { zoom: this.zoom, centre: each((axis) => String(this.#centre[axis])) };
  }

  set pose({ zoom, centre }: Pose) {
    [this.zoom, this.#centre] = [zoom, each((axis) => BigInt(centre[axis]))];
  }

  get #shift(): bigint {
    return BigInt(CLOSEST - this.zoom);
  }

  /** The plane's own number for the pixel at the left or the top. */
  #edge(axis: 0 | 1): bigint {
    return (this.#centre[axis] >> this.#shift) - BigInt(this.middle[axis]);
  }

  /** The cell under a pixel, or the first of them. */
  cellAt(point: Point): Cell {
    const pixel = (axis: 0 | 1): bigint => this.#edge(axis) + BigInt(Math.floor(point[axis]));
    return each((axis) => (pixel(axis) << this.#shift) >> BigInt(CLOSEST));
  }

  /** Where a cell's top left corner is. */
  pointOf(cell: Cell): Point {
    return each((axis) =>
      Number(((cell[axis] << BigInt(CLOSEST)) >> this.#shift) - this.#edge(axis)),
    );
  }

  /** The cells in view and within so many pixels of it. */
  region(margin = 0): Rect {
    const last = each((axis) => this.size[axis] + margin - 1);
    return around(this.cellsAt([-margin, -margin]), this.cellsAt(last));
  }

  /** The cells under a pixel. */
  cellsAt(point: Point): Rect {
    const [[x, y], side] = [this.cellAt(point), 1n << BigInt(this.level)];
    return { x, y, width: side, height: side };
  }

  /** About how many cells so many pixels span. */
  cellsAcross(pixels: number): bigint {
    return BigInt(pixels) >> BigInt(this.zoom);
  }

  /** Moves the view right and down by whole pixels. */
  pan(by: Point): void {
    this.#centre = each(
      (axis) => this.#centre[axis] + (BigInt(Math.round(by[axis])) << this.#shift),
    );
  }

  /** Doubles the scale so many times, and keeps `point` where it is. */
  zoomBy(steps: number, point = this.middle): void {
    const offset = each((axis) => Math.floor(point[axis]) - this.middle[axis]);
    this.pan(offset);
    this.zoom = Math.min(CLOSEST, Math.max(FARTHEST, this.zoom + steps));
    this.pan(each((axis) => -offset[axis]));
  }

  centreOn({ x, y, width, height }: Rect): void {
    const half = BigInt(CLOSEST - 1);
    this.#centre = [(2n * x + width) << half, (2n * y + height) << half];
  }

  /** Whether the view is large enough for `rect`. */
  hasRoomFor({ width, height }: Rect): boolean {
    const fits = (cells: bigint, pixels: number): boolean =>
      cells << BigInt(this.zoom) <= BigInt(Math.ceil(pixels * FILL));
    return fits(width, this.size[0]) && fits(height, this.size[1]);
  }

  /** Whether `rect` is so far away that it would be overlooked. */
  isSpeck({ width, height }: Rect): boolean {
    return this.zoom < 0 && [width, height].every((side) => side >> BigInt(this.level) < SPECK);
  }

  /** Shows all of `rect`, at a zoom no closer than `closest`. */
  fit(rect: Rect, closest = CLOSEST_FIT): void {
    this.zoom = closest;
    while (this.zoom > FARTHEST && !this.hasRoomFor(rect)) this.zoom -= 1;
    this.centreOn(rect);
  }
}
