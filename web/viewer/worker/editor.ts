// Selecting, and changing the selection or what is in the hand. The hand comes first.

import type { Format, Pattern, Rect, Symmetry } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { type Cell, overlap, rectOf, widened } from "../geometry.js";
import type { Selection } from "./history.js";
import * as pieces from "./pieces.js";
import { type Piece, joined, loose, scoped } from "./pieces.js";
import type { Session, Source } from "./session.js";
import { type Status, gridOf } from "./status.js";

/** Cells that share a neighbour belong to one object. */
const REACH = 2;

/** More cells are copied as macrocell, since their RLE would take many seconds. */
const MAX_COPIED_CELLS = 20_000_000n;

export class Editor {
  readonly #session: Session;
  /** The revision that the last move of the selection made. */
  #moved: number | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Selects as much of `wanted` as is on the grid, or nothing. */
  select(wanted: Rect | null): Status {
    const { history } = this.#session;
    const grid = gridOf(history.now.current);
    const box = wanted && grid ? overlap(wanted, grid) : wanted;
    history.select(box ? { box, isObject: false } : undefined);
    return this.#session.status();
  }

  /** Selects the object that is nearest to `cell` and within `slack` of it, or nothing. */
  pick(cell: Cell, slack: bigint): Status {
    const { history } = this.#session;
    const { current } = history.now;
    for (const radius of [0n, slack / 4n, slack / 2n, slack]) {
      const [found] = current.cellsIn(widened(rectOf(cell), radius));
      if (!found) continue;
      borrow(current.component(...found, REACH), (object) => {
        const split = { cells: loose(object, current), rest: current.difference(object) };
        history.select({ box: object.boundingBox ?? rectOf(found), isObject: true, split });
      });
      return this.#session.status();
    }
    return this.select(null);
  }

  /** If it `goesOn` from the last move, one undo takes back both. */
  move(by: Cell, goesOn = false): Status {
    const { history } = this.#session;
    const amends = goesOn && this.#moved === history.now.revision;
    const before = history.now.revision;
    const status = this.#reshape((piece) => pieces.moved(piece, by), amends);
    if (status.revision !== before) this.#moved = status.revision;
    return status;
  }

  turn(symmetry: Symmetry): Status {
    return this.#reshape((piece) => pieces.turned(piece, symmetry));
  }

  /** Runs the piece as if nothing else were there. Gives null if it is stopped. */
  async advance(generations: bigint): Promise<Status | null> {
    const session = this.#session;
    const cells = (session.hand ?? session.lift()?.piece)?.cells;
    const { current, selection } = session.history.now;
    const later = cells && (await session.travel(cells, generations, current.generation));
    if (!later) return null;
    const isRoomy = !session.hand && !selection?.isObject;
    return borrow(later, () => this.#reshape((piece) => pieces.aged(piece, later, isRoomy)));
  }

  delete(): Status {
    const rest = this.#session.lift()?.rest;
    if (rest) this.#change(rest.union(rest), undefined);
    return this.#session.status();
  }

  /** Replaces all that is in the selection's box. */
  fill(state: number): Status {
    const { current, selection } = this.#session.history.now;
    const grid = gridOf(current);
    const box = selection && (grid ? overlap(selection.box, grid) : selection.box);
    if (!box) return this.#session.status();
    return scoped((brief) => {
      const [rest, cells] = [
        brief(current.withRect(box, false)),
        brief(pieces.randomCells(box, state)),
      ];
      this.#change(joined(rest, cells), { box, isObject: false });
      return this.#session.status();
    });
  }

  /** The selection as a pattern of its own, by default in RLE unless it is huge. */
  text(format?: Format): string {
    const cells = this.#session.lift()?.piece.cells;
    if (!cells) throw new Error("Nothing is selected.");
    return cells.toText(format ?? (cells.population > MAX_COPIED_CELLS ? "mc" : "rle"));
  }

  /** Takes a pattern into the hand, with its middle at the origin. */
  take(source: Source): Status {
    const [session, warnings] = [this.#session, [] as string[]];
    const { current } = session.history.now;
    session.hand = scoped((brief) => {
      const given = brief(session.read(source, warnings));
      const bounds = given.boundingBox;
      if (!bounds) throw new Error("it has no live cells");
      const rule = pieces.gridless(given.rule);
      if (rule !== pieces.gridless(current.rule)) {
        warnings.push(`It was made for ${rule}, and will follow this pattern's rule.`);
      }
      const piece = { cells: brief(loose(given, current)), box: bounds };
      return pieces.moved(piece, [-bounds.x - bounds.width / 2n, -bounds.y - bounds.height / 2n]);
    });
    return { ...this.select(null), warnings };
  }

  /** Puts the hand down at `offset`, where it is then selected. If that fails, it stays in the hand. */
  putDown(offset: Cell): Status {
    const { hand, history } = this.#session;
    if (hand) {
      const { current } = history.now;
      this.#settle(pieces.moved(hand, offset), current, true);
    }
    return this.letGo();
  }

  letGo(): Status {
    this.#session.hand = undefined;
    return this.#session.status();
  }

  #reshape(reshape: (piece: Piece) => Piece, amends = false): Status {
    const session = this.#session;
    const lifted = session.hand ? undefined : session.lift();
    if (session.hand) session.hand = reshape(session.hand);
    if (lifted) {
      const isObject = session.history.now.selection?.isObject ?? false;
      this.#settle(reshape(lifted.piece), lifted.rest, isObject, amends);
    }
    return session.status();
  }

  /** Lays `piece` over `rest`, and selects it. */
  #settle({ cells, box }: Piece, rest: Pattern, isObject: boolean, amends = false): void {
    let pattern: Pattern;
    try {
      pattern = joined(rest, cells);
    } catch (error) {
      cells.free();
      throw error;
    }
    this.#change(pattern, { box, isObject, split: { cells, rest } }, amends);
  }

  /** What leaves all cells as they were is no step to undo, and does not move the start. */
  #change(pattern: Pattern, selection: Selection | undefined, amends = false): void {
    const { history } = this.#session;
    if (pattern.equals(history.now.current)) {
      pattern.free();
      history.select(selection);
    } else {
      history.change(pattern, selection, amends);
    }
  }
}
