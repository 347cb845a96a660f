// Drawing and erasing.

import type { Point } from "./camera.js";
import { button, element, find, make } from "./dom.js";
import type { Shelf } from "./keeping/shelf.js";
import { attempt, onClick, say } from "./messages.js";
import type { Player } from "./player.js";
import type { Stage } from "./stage.js";
import type { Cell } from "./worker/session.js";

const TOOLS = ["move", "draw", "erase"] as const;

export class Pencil {
  tool: (typeof TOOLS)[number] = "move";
  readonly #player: Player;
  readonly #stage: Stage;
  readonly #shelf: Shelf;
  readonly #state = find("state", HTMLSelectElement);
  /** Where the stroke in hand has come to. */
  #last: Cell | undefined;
  /** Its cells that wait for the worker to draw the earlier ones. */
  readonly #waiting: Cell[] = [];
  #partsUnderWay = 0;

  constructor(player: Player, stage: Stage, shelf: Shelf) {
    [this.#player, this.#stage, this.#shelf] = [player, stage, shelf];
    for (const tool of TOOLS) onClick(tool, () => this.#choose(tool));
    onClick("undo", () => shelf.keepAfter(player.change((session) => session.undo())));
    onClick("redo", () => shelf.keepAfter(player.change((session) => session.redo())));
    player.on("about", () => this.#listStates());
    this.#state.addEventListener("change", () => {
      this.#choose("draw");
      this.#showColour();
    });
  }

  begin(point: Point): void {
    this.end();
    if (this.#stage.camera.zoom < 0) {
      say("note", "Zoom in to draw: a pixel covers many cells.");
      return;
    }
    this.#last = this.#stage.camera.cellAt(point);
    this.#send([this.#last], true);
  }

  extend(point: Point): void {
    const cell = this.#stage.camera.cellAt(point);
    if (!this.#last || this.#stage.camera.zoom < 0) {
      this.end();
      return;
    }
    this.#waiting.push(...line(this.#last, cell));
    this.#last = cell;
    if (this.#partsUnderWay === 0) this.#flush();
  }

  /** Nothing is left waiting, since an undo or a step would overtake it. */
  end(): void {
    this.#last = undefined;
    this.#flush();
  }

  #flush(): void {
    if (this.#waiting.length > 0) this.#send(this.#waiting.splice(0), false);
  }

  #send(cells: Cell[], begins: boolean): void {
    const state = this.tool === "erase" ? 0 : Number(this.#state.value);
    this.#partsUnderWay += 1;
    const drawing = this.#player.change((session) => session.draw(cells, state, begins));
    attempt(() =>
      this.#shelf.keepAfter(drawing).finally(() => {
        if (--this.#partsUnderWay === 0) this.#flush();
      }),
    );
  }

  #choose(chosen: typeof this.tool): void {
    this.tool = element("stage").dataset.tool = chosen;
    for (const tool of TOOLS) button(tool).ariaPressed = String(tool === chosen);
  }

  #listStates(): void {
    const [states, chosen] = [this.#player.about?.states ?? [], this.#state.selectedIndex];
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
