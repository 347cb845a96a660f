// Large numbers as text and as fractions.

import type { Rect } from "../src/index.js";

export function exact(number: bigint | number): string {
  return number.toLocaleString("en-US");
}

/** With more than `digits`, three of them and a power of ten. "≈" marks what that has cut. */
export function short(number: bigint, digits = 12): string {
  const text = number.toString();
  if (text.length <= digits) return exact(number);
  const power = `10${raised(text.length - 1)}`;
  if (/^10*$/.test(text)) return power;
  const mark = /^\d{3}0*$/.test(text) ? "" : "≈";
  return `${mark}${text.charAt(0)}.${text.slice(1, 3)}×${power}`;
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

export function place(x: bigint, y: bigint): string {
  return `x ${exact(x)}\u2003y ${exact(y)}`;
}

export function size({ width, height }: Rect): string {
  return `${exact(width)} × ${exact(height)}`;
}
