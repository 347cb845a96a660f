// Cells and rectangles of the plane, for the page and the workers alike.

import type { Rect } from "../src/index.js";

export type Cell = readonly [x: bigint, y: bigint];

/** A length beyond all that the engine can hold in WebAssembly. */
export const ENDLESS = 1n << 600n;

export function each<T>(make: (axis: 0 | 1) => T): readonly [T, T] {
  return [make(0), make(1)];
}

export function rectOf([x, y]: Cell): Rect {
  return { x, y, width: 1n, height: 1n };
}

export function firstOf({ x, y }: Rect): Cell {
  return [x, y];
}

/** The cell at the bottom right. */
export function lastOf({ x, y, width, height }: Rect): Cell {
  return [x + width - 1n, y + height - 1n];
}

export function shifted(rect: Rect, [dx, dy]: Cell): Rect {
  return { ...rect, x: rect.x + dx, y: rect.y + dy };
}

export function widened({ x, y, width, height }: Rect, by: bigint): Rect {
  return { x: x - by, y: y - by, width: width + 2n * by, height: height + 2n * by };
}

const least = (one: bigint, other: bigint): bigint => (one < other ? one : other);
const most = (one: bigint, other: bigint): bigint => (one > other ? one : other);

function between([x, y]: Cell, last: Cell): Rect {
  return { x, y, width: last[0] - x + 1n, height: last[1] - y + 1n };
}

/** The smallest rectangle that holds both. */
export function around(one: Rect, other: Rect): Rect {
  return between(
    each((axis) => least(firstOf(one)[axis], firstOf(other)[axis])),
    each((axis) => most(lastOf(one)[axis], lastOf(other)[axis])),
  );
}

export function overlap(one: Rect, other: Rect): Rect | null {
  const both = between(
    each((axis) => most(firstOf(one)[axis], firstOf(other)[axis])),
    each((axis) => least(lastOf(one)[axis], lastOf(other)[axis])),
  );
  return both.width > 0n && both.height > 0n ? both : null;
}

export function holds(outer: Rect, inner: Rect): boolean {
  const { width, height } = around(outer, inner);
  return width === outer.width && height === outer.height;
}
