// What the page is told about a pattern.

import type { Colour, Notes, Pattern, Rect } from "../../src/index.js";
import { borrow } from "../../src/values.js";

export interface Status {
  generation: bigint;
  /** That of the pattern as it was opened or last changed. */
  firstGeneration: bigint;
  population: bigint;
  bounds: Rect | null;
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
  /** The cells of a bounded grid. An unbounded side reaches very far. */
  grid: Rect | null;
}

const FAR = 1n << 80n;

export function describe(pattern: Pattern): About {
  const { rule, notes } = pattern;
  const states = Array.from({ length: pattern.states - 1 }, (_, below) => ({
    name: pattern.stateName(below + 1),
    colour: pattern.colour(below + 1),
  }));
  const dead = borrow(pattern.difference(pattern), (empty) => empty.toPixels({ size: [1, 1] }));
  const [red = 0, green = 0, blue = 0] = dead.data;
  return { rule, notes, states, background: [red, green, blue], grid: gridOf(pattern) };
}

export function gridOf({ grid }: Pattern): Rect | null {
  if (!grid) return null;
  const [width, height] = [grid.width ?? 2n * FAR, grid.height ?? 2n * FAR];
  return { x: -(width / 2n), y: -(height / 2n), width, height };
}
