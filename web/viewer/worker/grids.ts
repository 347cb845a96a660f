// Taking cells off a pattern's bounded grid, and putting them back on it.

import type { Pattern, Rect } from "../../src/index.js";
import { type Cell, each, holds, overlap } from "../geometry.js";
import { type Piece, copyOf, scoped } from "./pieces.js";
import { gridOf } from "./status.js";

export function gridless(rule: string): string {
  return rule.replace(/:[^:]*$/, "");
}

/** As much of `box` as is on the grid of `pattern`. */
export function onGrid(box: Rect, pattern: Pattern): Rect | null {
  const grid = gridOf(pattern);
  return grid ? overlap(box, grid) : box;
}

/** `cells` under the rule and generation of `pattern`, without its grid and its notes. */
export function loose(cells: Pattern, pattern: Pattern): Pattern {
  return scoped((brief) => {
    let blank = brief(brief(pattern.difference(pattern)).withNotes({}));
    try {
      if (blank.grid) blank = brief(blank.withRule(gridless(blank.rule)));
    } catch {
      // A table that brings empty space to life needs its grid.
    }
    return blank.union(cells);
  });
}

/** `cells` alone in the place of `pattern`. They wrap round the joined edges of its grid. */
export function landed(cells: Pattern, pattern: Pattern): Pattern {
  return scoped((brief) => brief(pattern.difference(pattern)).union(cells));
}

/** `cells` laid over `rest`. */
export function joined(rest: Pattern, cells: Pattern): Pattern {
  return scoped((brief) => brief(landed(cells, rest)).union(rest));
}

/** An `object` as a piece. One that lies across a joined edge is made whole, and sticks out there. */
export function gathered(object: Pattern): Piece | undefined {
  const [box, { grid }] = [object.boundingBox, object];
  if (!box) return undefined;
  let best: Piece = { cells: loose(object, object), box };
  if (!grid) return best;
  const [across, down] = [(grid.width ?? 0n) / 2n, (grid.height ?? 0n) / 2n];
  const shifts: Cell[] = [
    [across, 0n],
    [0n, down],
    [across, down],
  ];
  for (const by of shifts) {
    const other = rewrapped(object, by);
    const isBetter = other && area(other.box) < area(best.box);
    (isBetter ? best : other)?.cells.free();
    if (isBetter) best = other;
  }
  return best;
}

/** `object` as it would be cut if the grid's edges lay further back, unless that is another object. */
function rewrapped(object: Pattern, by: Cell): Piece | undefined {
  try {
    return scoped((brief) => {
      const cut = brief(loose(brief(object.translate(...by)), object));
      const cells = brief(cut.translate(...each((axis) => -by[axis])));
      const box = brief(landed(cells, object)).equals(object) && cells.boundingBox;
      return box ? { cells: copyOf(cells), box } : undefined;
    });
  } catch {
    // Those edges are not joined.
    return undefined;
  }
}

/** A selection that has been changed, as it is to be held. Its box goes where its cells have gone. */
export function settled(
  { cells, box }: Piece,
  pattern: Pattern,
  isObject: boolean,
): Piece & { isObject: boolean } {
  const [grid, bounds] = [gridOf(pattern), cells.boundingBox];
  const isGathered = grid && bounds && (isObject || !holds(grid, bounds));
  const object = isGathered && scoped((brief) => gathered(brief(landed(cells, pattern))));
  if (object) return { ...object, isObject: true };
  return { cells: loose(cells, pattern), box: onGrid(box, pattern) ?? box, isObject };
}

function area({ width, height }: Rect): bigint {
  return width * height;
}
