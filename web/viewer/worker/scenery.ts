// What the page shows of a session: its cells, what is carried over them, and previews.

import { type Colour, HashlifeError, Pattern, type Rect } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { type Cell, each, overlap, shifted } from "../geometry.js";
import { joined } from "./grids.js";
import { type Piece, copyOf, moved, scoped } from "./pieces.js";
import { Preview } from "./preview.js";
import type { Session } from "./session.js";
import { type Frame, type Shot, type Sprite, backgroundOf, frameOf, spriteOf } from "./sprites.js";

/** How far something has been carried. The page moves its picture by that at once. */
export interface Carry {
  what: "hand" | "selection";
  offset: Cell;
}

const SELECTED: Colour = [255, 194, 102];

export class Scenery {
  /** The whole pattern as it will be, and a selection as its census found it. */
  readonly ahead = new Preview();
  readonly counted = new Preview();
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  frame(shot: Shot, carry?: Carry): Promise<Frame> {
    const { current, selection } = this.#session.history.now;
    const carried = carry && this.#carried(carry);
    if (carried) {
      const { rest, piece } = carried;
      const sprites = [spriteOf(rest, shot), ...carriedSprites(piece, shot, carry.offset)];
      return frameOf(sprites, { box: piece.box, isCarried: true });
    }
    const sprites = [spriteOf(current, shot)];
    if (selection) {
      const { box, split } = selection;
      const selected = split ? current.intersection(split.cells) : current.crop(box);
      const look = { tint: SELECTED, opacity: 0.4 };
      sprites.push(borrow(selected, () => spriteOf(selected, shot, look)));
    }
    return frameOf(sprites, { box: selection?.box });
  }

  /** Previews the pattern as if what is carried were put down where it is. */
  lookAhead(generations: bigint, carry?: Carry): Promise<boolean> {
    return this.ahead.aim(() => {
      const { current } = this.#session.history.now;
      const carried = carry && this.#carried(carry);
      if (!carried) return copyOf(current);
      try {
        return scoped((brief) =>
          joined(carried.rest, brief(moved(carried.piece, carry.offset).cells)),
        );
      } catch (error) {
        // It cannot be put down there, as beyond the border of a grid.
        if (error instanceof HashlifeError && error.kind === "invalid-input") return undefined;
        throw error;
      }
    }, generations);
  }

  lookAtCensus(text: string, generations: bigint): Promise<boolean> {
    return this.counted.aim(() => Pattern.parse(text), generations);
  }

  hasCellsIn(region: Rect): boolean {
    return borrow(this.#session.history.now.current.crop(region), (cells) => !cells.isEmpty);
  }

  #carried({ what }: Carry): { piece: Piece; rest: Pattern } | undefined {
    const { hand, history } = this.#session;
    if (what === "selection") return this.#session.lift();
    return hand && { piece: hand, rest: history.now.current };
  }
}

/** As much of `piece` as is in the shot when it is moved by `offset`. */
function carriedSprites({ cells, box }: Piece, shot: Shot, offset: Cell): Promise<Sprite>[] {
  const back = each((axis) => -offset[axis]);
  const region = overlap(box, shifted(shot.region, back));
  const look = { clear: backgroundOf(cells), opacity: 0.85 };
  return region ? [spriteOf(cells, { ...shot, region }, look)] : [];
}
