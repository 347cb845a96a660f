// Selecting, and changing the selection or what is in the hand. The hand comes first.

import { HashlifeError, type Pattern, type Rect, type Symmetry } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { type Cell, holds, rectOf, widened } from "../geometry.js";
import { gathered, gridless, joined, landed, loose, onGrid, settled } from "./grids.js";
import type { Selection } from "./history.js";
import * as pieces from "./pieces.js";
import { type Piece, scoped } from "./pieces.js";
import type { Session, Source } from "./session.js";
import type { Status } from "./status.js";

/** Cells that share a neighbour belong to one object. */
const REACH = 2;

/** What is in the hand may go so many cells from the pointer as it is advanced. */
const LEASH = 8n;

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
    const box = wanted && onGrid(wanted, history.now.current);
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
        const piece = gathered(object);
        const split = piece && { cells: piece.cells, rest: current.difference(object) };
        history.select(piece && { box: piece.box, isObject: true, split });
      });
      return this.#session.status();
    }
    return this.select(null);
  }

  /** If it `goesOn` from the last move, one undo takes back both. */
  move(by: Cell, goesOn = false): Status {
    const { history } = this.#session;
    const before = history.now.revision;
    const amends = goesOn && this.#moved === before;
    const status = this.#reshape((piece) => pieces.moved(piece, by), amends);
    if (status.revision !== before) this.#moved = status.revision;
    return status;
  }

  turn(symmetry: Symmetry): Status {
    return this.#reshape((piece) => pieces.turned(piece, symmetry));
  }

  /** Runs the piece as if nothing else were there, a selection on its grid. Gives null if it is stopped. */
  async advance(generations: bigint): Promise<Status | null> {
    const session = this.#session;
    const { hand } = session;
    const { current, selection } = session.history.now;
    if (!hand && !selection) return null;
    const alone = hand ? loose(hand.cells, current) : this.#alone();
    const later = await session
      .travel(alone, generations, current.generation)
      .finally(() => alone.free());
    if (!later) return null;
    const age = (piece: Piece): Piece => {
      const aged = pieces.aged(piece, later, !hand && !selection?.isObject);
      const hasStrayed = hand && !holds(widened(aged.box, LEASH), rectOf([0n, 0n]));
      return hasStrayed ? borrow(aged.cells, () => pieces.centred(aged)) : aged;
    };
    return borrow(later, () => this.#reshape(age));
  }

  delete(): Status {
    const rest = this.#session.lift()?.rest;
    if (rest) this.#change(pieces.copyOf(rest), undefined);
    return this.#session.status();
  }

  /** Replaces all that is in the selection's box. */
  fill(state: number): Status {
    const { current, selection } = this.#session.history.now;
    const box = selection && onGrid(selection.box, current);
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

  /** The selection for the clipboard: RLE, unless it is huge. */
  copy(): string {
    const cells = this.#session.lift()?.piece.cells;
    if (!cells || cells.isEmpty) throw new Error("No live cell is selected.");
    return cells.toText(cells.population > MAX_COPIED_CELLS ? "mc" : "rle");
  }

  /** The macrocell of the pattern as it would be with nothing but the selection. */
  text(): string {
    return borrow(this.#alone(), (alone) => alone.toText("mc"));
  }

  /** Takes a pattern into the hand, with its middle at the origin. */
  take(source: Source): Status {
    const [session, warnings] = [this.#session, [] as string[]];
    const { current } = session.history.now;
    session.hand = scoped((brief) => {
      const given = brief(session.read(source, warnings));
      const bounds = given.boundingBox;
      if (!bounds) throw new Error("it has no live cells");
      const rule = gridless(given.rule);
      if (rule !== gridless(current.rule)) {
        warnings.push(`It was made for ${rule}, and will follow this pattern's rule.`);
      }
      return pieces.centred({ cells: brief(loose(given, current)), box: bounds });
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

  #alone(): Pattern {
    const lifted = this.#session.lift();
    if (!lifted) throw new Error("Nothing is selected.");
    return landed(lifted.piece.cells, lifted.rest);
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

  /** Lays `piece` over `rest` and selects it. The piece is used up. */
  #settle(piece: Piece, rest: Pattern, wasObject: boolean, amends = false): void {
    try {
      const pattern = joined(rest, piece.cells);
      const { cells, box, isObject } = settled(piece, rest, wasObject);
      this.#change(pattern, { box, isObject, split: { cells, rest } }, amends);
    } catch (error) {
      const isMisfit =
        rest.grid && error instanceof HashlifeError && error.kind === "invalid-input";
      throw isMisfit ? new Error("It does not fit on the grid there.", { cause: error }) : error;
    } finally {
      piece.cells.free();
    }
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
