// Which tool the pointer and the keys work, and undoing what they did.

import { listenToBench } from "./bench.js";
import type { Point } from "./camera.js";
import { button, element } from "./dom.js";
import { each } from "./geometry.js";
import { Hand } from "./hand.js";
import type { Shelf } from "./keeping/shelf.js";
import { attempt, onClick } from "./messages.js";
import { Pencil } from "./pencil.js";
import type { Player } from "./player.js";
import { Selector } from "./selector.js";
import type { Stage } from "./stage.js";
import type { Status } from "./worker/status.js";
import type { Remotes } from "./workers.js";

const NAMES = ["move", "select", "draw", "erase"] as const;
type Name = (typeof NAMES)[number];

/** How many pixels an arrow pans by, where it does not go a cell at a time. */
const STRIDE = 64;

/** What a drag on the canvas does. */
export interface Grip {
  begin(point: Point, isFinger: boolean): void;
  extend(point: Point): void;
  end(): void;
  /** The drag has been taken over, as by a second finger. */
  interrupt(): void;
}

/** What every tool works with. */
export class Workshop {
  constructor(
    readonly player: Player,
    readonly stage: Stage,
    readonly shelf: Shelf,
  ) {}

  /** Shows what `call` leads to, and keeps it for a reload. */
  edit(call: (remote: Remotes) => Promise<Status>): Promise<void> {
    return this.shelf.keepAfter(this.player.change(call));
  }
}

export class Tools {
  name: Name = "move";
  readonly hand: Hand;
  readonly #workshop: Workshop;
  readonly #pencil: Pencil;
  readonly #selector: Selector;

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
    this.#pencil = new Pencil(workshop);
    this.#selector = new Selector(workshop);
    this.hand = new Hand(workshop, () => this.#choose("select"));
    for (const name of NAMES) {
      onClick(name, () => {
        this.cancel();
        this.#choose(name);
      });
    }
    element("state").addEventListener("change", () => {
      if (!this.#selector.hasSelection) this.#choose("draw");
    });
    for (const way of ["undo", "redo"] as const) {
      onClick(way, () => {
        if (this.cancel()) return;
        return workshop.stage.revealAfter(workshop.edit(({ session }) => session[way]()));
      });
    }
    onClick("dismiss-piece", () => this.cancel() || this.deselect());
    listenToBench(workshop, this.#pencil);
  }

  /** Nothing if a drag pans. */
  get grip(): Grip | undefined {
    if (this.hand.isFull) return this.hand;
    return this.name === "move"
      ? undefined
      : this.name === "select"
        ? this.#selector
        : this.#pencil;
  }

  /** Whether a key may press `control`. Keys can be quicker than the worker that makes a selection. */
  allows(control: HTMLElement): boolean {
    const hidden = control.closest("[hidden]");
    return !hidden || (hidden.id === "bench" && this.#selector.hasSelection);
  }

  /** The pointer is here, with no button down. */
  hover(point: Point): void {
    this.hand.follow(point);
    const isOver = this.grip === this.#selector && this.#selector.wouldDrag(point);
    element("stage").classList.toggle("over-selection", isOver);
  }

  /** Enter. */
  press(): void {
    const { grip } = this;
    if (grip === this.hand) {
      this.hand.putDown();
    } else if (grip === this.#selector) {
      this.#selector.press();
    } else {
      grip?.begin(this.#workshop.stage.camera.middle, false);
      grip?.end();
    }
  }

  /** An arrow, which may be `held` down. It moves what can be moved by cells, or else the view. */
  nudge(way: Point, held: boolean): void {
    const [{ player, stage }, { grip }] = [this.#workshop, this];
    const { zoom, level } = stage.camera;
    const cells = each((axis) => BigInt(way[axis]) << BigInt(level));
    if (grip === this.hand) {
      this.hand.nudge(cells);
    } else if (grip === this.#selector && this.#selector.hasSelection) {
      attempt(async () => {
        await this.#workshop.edit(({ editor }) => editor.move(cells, held));
        stage.keepInView(player.status?.selection);
      });
    } else {
      const stride = !grip || zoom < 0 ? STRIDE : 2 ** zoom;
      stage.move((camera) => camera.pan(each((axis) => way[axis] * stride)));
    }
  }

  selectAll(): void {
    const bounds = this.#workshop.player.status?.bounds;
    if (!bounds) return;
    this.cancel();
    this.#choose("select");
    this.#selector.select(bounds);
  }

  deselect(): void {
    if (this.#selector.hasSelection) this.#selector.select(null);
  }

  /** Gives up what is being placed, dragged or marked out, and tells whether there was any. */
  cancel(): boolean {
    return this.hand.letGo() || this.#selector.interrupt();
  }

  #choose(chosen: Name): void {
    this.name = element("stage").dataset.tool = chosen;
    this.#pencil.erases = chosen === "erase";
    for (const name of NAMES) button(name).ariaPressed = String(name === chosen);
    if (chosen === "draw" || chosen === "erase") this.deselect();
  }
}
