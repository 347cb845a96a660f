// What the page is told about a pattern.

import type { Colour, Notes, Pattern, Rect } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { ENDLESS } from "../geometry.js";
import { backgroundOf } from "./sprites.js";

export interface Status {
  generation: bigint;
  /** That of the pattern as it was opened or last changed, and a number that stands for that. */
  firstGeneration: bigint;
  revision: number;
  population: bigint;
  bounds: Rect | null;
  selection: Rect | null;
  /** The box of what is about to be put down, around the origin. */
  hand: Rect | null;
  canUndo: boolean;
  canRedo: boolean;
  warnings: string[];
  /** Left out where it cannot have changed. */
  about?: About;
}

export interface About {
  rule: string;
  notes: Notes;
  /** From state 1 on. */
  states: { name: string | null; colour: Colour }[];
  background: Colour;
  /** The cells of a bounded grid. An unbounded side is `ENDLESS`. */
  grid: Rect | null;
}

export function describe(pattern: Pattern): About {
  const { rule, notes } = pattern;
  const states = Array.from({ length: pattern.states - 1 }, (_, below) => ({
    name: pattern.stateName(below + 1),
    colour: pattern.colour(below + 1),
  }));
  const background = borrow(pattern.difference(pattern), backgroundOf);
  return { rule, notes, states, background, grid: gridOf(pattern) };
}

export function gridOf({ grid }: Pattern): Rect | null {
  if (!grid) return null;
  const [width, height] = [grid.width ?? ENDLESS, grid.height ?? ENDLESS];
  return { x: -(width / 2n), y: -(height / 2n), width, height };
}
