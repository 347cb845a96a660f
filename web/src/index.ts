/**
 * Conway's Game of Life and its relatives, exactly, at any size and any generation.
 *
 * ```js
 * import { Pattern } from "hashlife-engine";
 * Pattern.parse("b2o$2o$bo!").advance(10n ** 9n).population; // 116n
 * ```
 * @module
 */

import { HashlifeError } from "./error.js";
import { Pattern } from "./pattern.js";
import type { NamedPattern } from "./reports.js";
import { type Integer, borrow, textOf } from "./values.js";
import * as wasm from "./wasm.js";

export { Engine, type EngineOptions, type LoadOptions, type RuleOptions } from "./engine.js";
export { type ErrorKind, HashlifeError } from "./error.js";
export { Heat } from "./heat.js";
export {
  type Arrival,
  type Format,
  type Inquiry,
  type Likeness,
  Pattern,
  type Symmetry,
  type Watch,
} from "./pattern.js";
export type { Colour, PictureOptions, Pixels } from "./picture.js";
export type {
  Census,
  Displacement,
  Grower,
  Identity,
  Match,
  Matches,
  NamedPattern,
  Notes,
  Part,
  Stats,
} from "./reports.js";
export { Simulation } from "./simulation.js";
export type { Content, Integer, Rect } from "./values.js";

/** An array of more would fill JavaScript's heap, which ends the program. */
const MAX_LISTED = 10_000_000n;

/**
 * The live cells after `generations` of Life, in the type that they were given in.
 * It fails if a cell does not fit that type, or there are over 10 million. A `Pattern` has neither limit.
 */
export function life(cells: Iterable<readonly number[]>, generations: Integer): [number, number][];
export function life(cells: Iterable<readonly bigint[]>, generations: Integer): [bigint, bigint][];
export function life(cells: Iterable<readonly Integer[]>, generations: Integer): Integer[][] {
  const given = Array.from(cells);
  const later = borrow(Pattern.fromCells(given), (first) => first.advance(generations));
  return borrow(later, () => {
    if (later.population > MAX_LISTED) {
      throw new HashlifeError("limit", `there are over ${MAX_LISTED} cells: use a Pattern`);
    }
    const areNumbers = given.every((cell) => cell.every((at) => typeof at === "number"));
    return Array.from(later.cells(), (cell) => (areNumbers ? cell.map(exactNumber) : cell));
  });
}

function exactNumber(coordinate: bigint): number {
  if (Number.isSafeInteger(Number(coordinate))) return Number(coordinate);
  throw new HashlifeError("limit", "a coordinate has reached 2^53: give the cells as BigInts");
}

/** The well-known patterns, with their credits. */
export function names(): NamedPattern[] {
  return wasm.names() as NamedPattern[];
}

/** What people call the object that has this apgcode, such as `"block"`. */
export function commonName(apgcode: string): string | null {
  return wasm.commonName(textOf(apgcode, "an apgcode")) ?? null;
}

/** Reads a count exactly: `1000000`, `1,000,000`, `1e6`, `2.5e6`, `10^6` or `2^20`. */
export function parseCount(text: string): bigint {
  return BigInt(wasm.parseCount(textOf(text, "a count")));
}
