// What the pencil and the eraser do to the pattern.

import { type Cell, holds, rectOf } from "../geometry.js";
import type { Session } from "./session.js";
import { type Status, gridOf } from "./status.js";

export class Strokes {
  readonly #session: Session;
  /** The revision that the stroke in hand has made, if it has changed anything yet. */
  #revision: number | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Gives `cells` a state. One undo takes back a whole stroke. */
  draw(cells: Cell[], state: number, begins: boolean): Status {
    const { history } = this.#session;
    const { current, revision } = history.now;
    if (begins) this.#revision = undefined;
    // A stroke ends at the edge of a grid, and does not come back at the other side.
    const grid = gridOf(current);
    let pattern = current;
    for (const cell of cells.filter((cell) => !grid || holds(grid, rectOf(cell)))) {
      const next = pattern.withState(...cell, state);
      if (pattern !== current) pattern.free();
      pattern = next;
    }
    if (!pattern.equals(current)) {
      history.change(pattern, history.rectangle, this.#revision === revision);
      this.#revision = history.now.revision;
    } else if (pattern !== current) {
      pattern.free();
    }
    return this.#session.status();
  }

  /** Ends a stroke that never left `cell`. If that had the state already, it is erased. */
  click(cell: Cell): Status {
    return this.draw(this.#revision === undefined ? [cell] : [], 0, true);
  }
}
