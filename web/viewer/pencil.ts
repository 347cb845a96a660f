// Drawing and erasing.

import type { Point } from "./camera.js";
import { find, leave, make } from "./dom.js";
import type { Cell } from "./geometry.js";
import { attempt, say } from "./messages.js";
import type { Grip, Workshop } from "./tools.js";
import type { Status } from "./worker/status.js";
import type { Remotes } from "./workers.js";

export class Pencil implements Grip {
  erases = false;
  readonly #workshop: Workshop;
  readonly #state = find("state", HTMLSelectElement);
  /** Where the stroke in hand has come to, and whether it has left its first cell. */
  #last: Cell | undefined;
  #isLine = false;
  /** Its cells that wait for the worker to draw the earlier ones. */
  readonly #waiting: Cell[] = [];
  #partsUnderWay = 0;

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
    workshop.player.on("about", () => this.#listStates());
    // A list that was opened by a click is done with after one choice. Arrows may go on choosing.
    let isClicked = false;
    this.#state.addEventListener("pointerdown", () => (isClicked = true));
    this.#state.addEventListener("blur", () => (isClicked = false));
    this.#state.addEventListener("change", () => {
      this.#showColour();
      if (isClicked) leave(this.#state);
    });
  }

  /** The one that is chosen for drawing. */
  get state(): number {
    return Number(this.#state.value);
  }

  begin(point: Point): void {
    const { camera } = this.#workshop.stage;
    this.interrupt();
    if (camera.zoom < 0) {
      say("note", "Zoom in to draw: a pixel covers many cells.");
      return;
    }
    [this.#last, this.#isLine] = [camera.cellAt(point), false];
    this.#draw([this.#last], true);
  }

  extend(point: Point): void {
    const { camera } = this.#workshop.stage;
    if (!this.#last || camera.zoom < 0) {
      this.interrupt();
      return;
    }
    const cell = camera.cellAt(point);
    const cells = line(this.#last, cell);
    this.#waiting.push(...cells);
    [this.#last, this.#isLine] = [cell, this.#isLine || cells.length > 0];
    if (this.#partsUnderWay === 0) this.#flush();
  }

  /** A click on a cell that has the state already erases it. A line never does. */
  end(): void {
    const cell = this.#isLine ? undefined : this.#last;
    this.interrupt();
    if (cell) this.#send(({ strokes }) => strokes.click(cell));
  }

  /** Nothing is left waiting, since an undo or a step would overtake it. */
  interrupt(): void {
    this.#last = undefined;
    this.#flush();
  }

  #flush(): void {
    if (this.#waiting.length > 0) this.#draw(this.#waiting.splice(0), false);
  }

  #draw(cells: Cell[], begins: boolean): void {
    const state = this.erases ? 0 : this.state;
    this.#send(({ strokes }) => strokes.draw(cells, state, begins));
  }

  #send(call: (remote: Remotes) => Promise<Status>): void {
    this.#partsUnderWay += 1;
    attempt(() =>
      this.#workshop.edit(call).finally(() => {
        if (--this.#partsUnderWay === 0) this.#flush();
      }),
    );
  }

  #listStates(): void {
    const [states, chosen] = [this.#workshop.player.about?.states ?? [], this.#state.selectedIndex];
    const options = states.map(({ name, colour }, below) => {
      const option = make("option", `${below + 1}${name ? ` ${name}` : ""}`);
      option.value = String(below + 1);
      option.dataset.colour = `rgb(${colour.join()})`;
      return option;
    });
    this.#state.replaceChildren(...options);
    this.#state.selectedIndex = chosen > 0 && chosen < states.length ? chosen : 0;
    this.#state.hidden = states.length < 2;
    this.#showColour();
  }

  #showColour(): void {
    this.#state.style.borderLeftColor = this.#state.selectedOptions[0]?.dataset.colour ?? "";
  }
}

/** A stroke that leaps further than any screen is wide has been moved by the camera. */
const LONGEST_LINE = 10_000;

/** The cells after `from`, up to `to`. */
function line(from: Cell, to: Cell): Cell[] {
  const [dx, dy] = [Number(to[0] - from[0]), Number(to[1] - from[1])];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  if (length > LONGEST_LINE) return [to];
  const part = (whole: number, step: number): bigint =>
    BigInt(Math.round((whole * (step + 1)) / length));
  return Array.from({ length }, (_, step) => [from[0] + part(dx, step), from[1] + part(dy, step)]);
}
