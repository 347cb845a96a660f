// Large numbers as text and as fractions.

import type { Rect } from "../src/index.js";

export function exact(number: bigint | number): string {
  return number.toLocaleString("en-US");
}

/** With more than `digits`, three of them and a power of ten. "≈" marks what that has rounded. */
export function short(number: bigint, digits = 12): string {
  const text = number.toString();
  if (text.length <= digits) return exact(number);
  if (/^10*$/.test(text)) return `10${raised(text.length - 1)}`;
  const mark = /^\d{3}0*$/.test(text) ? "" : "≈";
  const rounded = String(number + 5n * 10n ** BigInt(text.length - 4));
  return `${mark}${rounded.charAt(0)}.${rounded.slice(1, 3)}×10${raised(rounded.length - 1)}`;
}

/** `part / whole`, of numbers that may be too large for a float. */
export function share(part: bigint, whole: bigint): number {
  return whole > 0n ? Number((part * 10_000n) / whole) / 10_000 : 0;
}

function raised(exponent: number): string {
  return String(exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
}

function powerOfTwo(exponent: number): string {
  return exponent <= 13 ? exact(2 ** exponent) : `2${raised(exponent)}`;
}

/** Pixels to cells, at 2^`zoom` pixels a cell. */
export function scale(zoom: number): string {
  return zoom >= 0 ? `${powerOfTwo(zoom)} : 1` : `1 : ${powerOfTwo(-zoom)}`;
}

export function exactScale(zoom: number): string {
  if (zoom === 0) return "1 pixel a cell";
  return zoom > 0 ? `${2 ** zoom} pixels a cell` : `${exact(1n << BigInt(-zoom))} cells a pixel`;
}

/** Long ones have a line each, where there is room. */
export function place(x: bigint, y: bigint): string {
  const parts = [`x ${exact(x)}`, `y ${exact(y)}`];
  return parts.join(parts.join().length > 30 ? "\n" : "\u2003");
}

/** The same, but only the end of a number that would fill the view. */
export function briefPlace(x: bigint, y: bigint): string {
  return place(x, y)
    .replace("\n", "\u2003")
    .replace(/[\d,]{32,}(\d{3}(,\d{3}){2})/g, "…$1");
}

export function size({ width, height }: Rect): string {
  return `${exact(width)} × ${exact(height)}`;
}
