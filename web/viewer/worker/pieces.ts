// Parts of a pattern, on their own: a selection, or what is about to be put down.

import { Pattern, type Rect, type Symmetry } from "../../src/index.js";
import { type Cell, around, firstOf, lastOf, shifted } from "../geometry.js";

/** The cells are on the unbounded plane, where they can be moved and turned freely. */
export interface Piece {
  cells: Pattern;
  box: Rect;
}

/** Random cells have no repeats for the tree to share. */
const MAX_RANDOM_CELLS = 25_000_000n;

/** Another hold on the same cells, which is freed on its own. */
export function copyOf(pattern: Pattern): Pattern {
  return pattern.union(pattern);
}

/** Frees each pattern that `work` has passed through `brief`, once it is over. */
export function scoped<T>(work: (brief: (pattern: Pattern) => Pattern) => T): T {
  const patterns: Pattern[] = [];
  try {
    return work((pattern) => (patterns.push(pattern), pattern));
  } finally {
    for (const pattern of patterns) pattern.free();
  }
}

export function moved({ cells, box }: Piece, by: Cell): Piece {
  return { cells: cells.translate(...by), box: shifted(box, by) };
}

/** With its middle at the origin. */
export function centred(piece: Piece): Piece {
  const { x, y, width, height } = piece.box;
  return moved(piece, [-x - width / 2n, -y - height / 2n]);
}

/** About the middle of its box. Four quarter turns bring it back to where it was. */
export function turned({ cells, box }: Piece, symmetry: Symmetry): Piece {
  return scoped((brief) => {
    const corners = brief(Pattern.fromCells([firstOf(box), lastOf(box)]));
    const image = brief(corners.transform(symmetry)).boundingBox ?? box;
    const by = [
      box.x + (box.width - image.width) / 2n - image.x,
      box.y + (box.height - image.height) / 2n - image.y,
    ] as const;
    return moved({ cells: brief(cells.transform(symmetry)), box: image }, by);
  });
}

/** With the cells of a `later` generation. The box follows them, or if it is `roomy` only grows. */
export function aged({ cells, box }: Piece, later: Pattern, roomy: boolean): Piece {
  if (later.isBackgroundAlive !== cells.isBackgroundAlive) {
    throw new Error("Under this rule empty space blinks, so a part needs a step of 2 or more.");
  }
  const bounds = later.boundingBox ?? box;
  return {
    cells: later.withGeneration(cells.generation),
    box: roomy ? around(box, bounds) : bounds,
  };
}

/** Half of the cells of `box`, at random, in `state`. */
export function randomCells(box: Rect, state: number): Pattern {
  if (box.width * box.height > MAX_RANDOM_CELLS) {
    throw new Error("A random fill takes up to 25 million cells, such as 5,000 × 5,000.");
  }
  const states = new Uint8Array(Number(box.width * box.height));
  for (let at = 0; at < states.length; at += 1) if (Math.random() < 0.5) states[at] = state;
  return Pattern.fromStates(box, states, state > 1 ? "/2/256" : "B3/S23");
}
