// Which part of the plane is in view, exactly.

import type { Rect } from "../src/index.js";
import type { Cell } from "./worker/session.js";

/** Pixels of the page from the top left of the view. */
export type Point = readonly [x: number, y: number];

/** At the closest zoom a cell is 2 to this power pixels wide. Positions count in those pixels. */
const CLOSEST = 6;
const CLOSEST_FIT = 4;
/** Beyond all that the engine can hold in WebAssembly. */
const FARTHEST = -520;
/** How much of the view a fitted pattern may take. */
const FILL = 0.9;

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
    const [x, y] = this.cellAt([-margin, -margin]);
    const last = this.cellAt(each((axis) => this.size[axis] + margin - 1));
    const side = 1n << BigInt(this.level);
    return { x, y, width: last[0] - x + side, height: last[1] - y + side };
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

  /** Shows all of `rect`, at a zoom no closer than `closest`. */
  fit(rect: Rect, closest = CLOSEST_FIT): void {
    const room = each((axis) => BigInt(Math.ceil(this.size[axis] * FILL)));
    const fits = (cells: bigint, pixels: bigint): boolean => cells << BigInt(this.zoom) <= pixels;
    this.zoom = closest;
    while (this.zoom > FARTHEST && !(fits(rect.width, room[0]) && fits(rect.height, room[1]))) {
      this.zoom -= 1;
    }
    this.centreOn(rect);
  }
}

export function each<T>(make: (axis: 0 | 1) => T): readonly [T, T] {
  return [make(0), make(1)];
}

export function rectOf([x, y]: Cell): Rect {
  return { x, y, width: 1n, height: 1n };
}
