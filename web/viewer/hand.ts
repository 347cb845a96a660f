// Placing a pattern: it follows the pointer until it is put down.

import type { Point } from "./camera.js";
import { element } from "./dom.js";
import { type Cell, each, rectOf, shifted } from "./geometry.js";
import { attempt, onClick } from "./messages.js";
import type { Grip, Workshop } from "./tools.js";
import type { Carry } from "./worker/scenery.js";
import type { Source } from "./worker/session.js";

export class Hand implements Grip {
  /** What is in it. */
  source: Source | undefined;
  readonly #workshop: Workshop;
  readonly #onPutDown: () => void;
  #carry: Carry | undefined;
  /** Where the mouse is on the canvas. */
  #pointer: Point | undefined;
  /** The drag in hand. A finger would hide the pattern, so it pushes that from where it has touched. */
  #drag: { lead: Cell; isFinger: boolean } | undefined;

  constructor(workshop: Workshop, onPutDown: () => void) {
    [this.#workshop, this.#onPutDown] = [workshop, onPutDown];
    const { player, stage } = workshop;
    player.on("pattern", () => player.status?.hand ?? this.#empty());
    stage.canvas.addEventListener("pointerleave", () => (this.#pointer = undefined));
    onClick("put-down", () => this.putDown());
  }

  get isFull(): boolean {
    return this.#carry !== undefined;
  }

  async take(source: Source): Promise<void> {
    const { player, stage } = this.#workshop;
    await player.change(({ editor }) => editor.take(source));
    const [{ camera }, box] = [stage, player.status?.hand];
    if (!box) return;
    if (!camera.hasRoomFor(box)) stage.move(() => camera.fit(shifted(box, camera.centreCell)));
    this.source = source;
    stage.carry = this.#carry = {
      what: "hand",
      offset: camera.cellAt(this.#pointer ?? camera.middle),
    };
    element("stage").classList.add("placing");
    stage.canvas.focus();
  }

  follow(point: Point): void {
    this.#pointer = point;
    this.#moveTo(this.#workshop.stage.camera.cellAt(point));
  }

  begin(point: Point, isFinger: boolean): void {
    const [cell, offset] = [this.#workshop.stage.camera.cellAt(point), this.#carry?.offset];
    const lead = each((axis) => (isFinger && offset ? offset[axis] - cell[axis] : 0n));
    this.#drag = { lead, isFinger };
  }

  extend(point: Point): void {
    const [cell, lead] = [this.#workshop.stage.camera.cellAt(point), this.#drag?.lead];
    if (lead) this.#moveTo(each((axis) => cell[axis] + lead[axis]));
  }

  /** A finger may need several drags, so it has a button to end with. */
  end(): void {
    if (this.#drag?.isFinger === false) this.putDown();
    this.interrupt();
  }

  interrupt(): void {
    this.#drag = undefined;
  }

  /** The view goes along once the pattern's middle has left it. */
  nudge(by: Cell): void {
    const [{ stage }, from] = [this.#workshop, this.#carry?.offset];
    if (!from) return;
    const to = each((axis) => from[axis] + by[axis]);
    this.#moveTo(to);
    stage.keepInView(rectOf(to));
  }

  putDown(): void {
    const offset = this.#carry?.offset;
    if (!offset) return;
    attempt(async () => {
      await this.#workshop.edit(({ editor }) => editor.putDown(offset));
      this.#onPutDown();
    });
  }

  /** Tells whether there was anything in it. */
  letGo(): boolean {
    if (!this.isFull) return false;
    this.#empty();
    attempt(() => this.#workshop.player.change(({ editor }) => editor.letGo()));
    return true;
  }

  #moveTo(offset: Cell): void {
    const carry = this.#carry;
    if (!carry || carry.offset.join() === offset.join()) return;
    this.#workshop.stage.carry = Object.assign(carry, { offset });
  }

  #empty(): void {
    if (!this.isFull) return;
    this.#carry = this.source = this.#drag = undefined;
    this.#workshop.stage.carry = undefined;
    element("stage").classList.remove("placing");
  }
}
