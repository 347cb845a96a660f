// Numbers, rectangles and bytes on their way to the engine and back. WebAssembly would take any
// value for a number and cut it to size, so each is checked first.

import { HashlifeError } from "./error.js";

/** A `number` must be whole and below 2^53. A string may be such as `"1e30"` or `"2^100"`. */
export type Integer = bigint | number | string;

/** A rectangle of cells. x grows right and y grows down. */
export interface Rect<T = bigint> {
  x: T;
  y: T;
  width: T;
  height: T;
}

export function invalid(message: string): HashlifeError {
  return new HashlifeError("invalid-input", message);
}

export function decimal(value: Integer): string {
  if (typeof value === "bigint" || typeof value === "string" || Number.isSafeInteger(value)) {
    return value.toString();
  }
  const advice = Number.isInteger(value) ? ": from 2^53 on, use a BigInt or a string" : "";
  throw invalid(`${String(value)} is not an exact whole number${advice}`);
}

export function upTo(most: number, value: number, what: string): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw invalid(`${what} must be a whole number from 0 to ${most}, not ${String(value)}`);
}

export function stateOf(value: number): number {
  return upTo(255, value, "a state");
}

export function textOf(value: string, what: string): string {
  if (typeof value === "string") return value;
  throw invalid(`${what} must be a string`);
}

export function sidesOf({ x, y, width, height }: Rect<Integer>): string[] {
  return [x, y, width, height].map(decimal);
}

export function rectOf(sides: string[]): Rect {
  const [x = 0n, y = 0n, width = 0n, height = 0n] = sides.map(BigInt);
  return { x, y, width, height };
}

/** Text, or the bytes of a file. */
export type Content = string | Uint8Array | ArrayBuffer;

export function bytesOf(content: Content): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (content instanceof Uint8Array) return content;
  throw invalid("expected a string, a Uint8Array or an ArrayBuffer");
}

/** Lends `work` something of the engine's, and then frees it. */
export function borrow<T extends { free(): void }, R>(value: T, work: (value: T) => R): R {
  try {
    return work(value);
  } finally {
    value.free();
  }
}
