// Selecting a rectangle or an object, and dragging it elsewhere.

import type { Rect } from "../src/index.js";
import type { Point } from "./camera.js";
import { around, each, firstOf, holds, widened } from "./geometry.js";
import { attempt } from "./messages.js";
import type { Grip, Workshop } from "./tools.js";
import type { Carry } from "./worker/scenery.js";
import type { Status } from "./worker/status.js";
import type { Remotes } from "./workers.js";

/** A pointer that has moved less than this many pixels has clicked. */
const TREMOR = 4;
/** A click picks an object that is so many pixels away, or one cell. */
const NEAR = 8;

interface Drag {
  point: Point;
  /** The cells under that point. */
  anchor: Rect;
  /** Whether it moves the selection, and does not mark out a new one. */
  moves: boolean;
  /** One of these, once it is no longer a click. */
  carry?: Carry;
  band?: Rect;
}

export class Selector implements Grip {
  readonly #workshop: Workshop;
  #drag: Drag | undefined;
  /** Whether the view's centre is what drags. */
  #isByKeys = false;
  /** How many selections the worker has yet to make. */
  #awaited = 0;

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
    const { player, stage } = workshop;
    stage.addEventListener("view", () => this.#isByKeys && this.#stretch(stage.camera.middle));
    player.on("about", () => this.interrupt());
  }

  /** Whether something is selected, or may be by the time that the worker comes to the next call. */
  get hasSelection(): boolean {
    return this.#awaited > 0 || !!this.#workshop.player.status?.selection;
  }

  /** Whether a drag from here would move the selection. */
  wouldDrag(point: Point): boolean {
    const [{ camera }, box] = [this.#workshop.stage, this.#workshop.player.status?.selection];
    return !!box && holds(widened(box, camera.cellsAcross(TREMOR)), camera.cellsAt(point));
  }

  begin(point: Point): void {
    this.interrupt();
    void this.#workshop.player.pause();
    const anchor = this.#workshop.stage.camera.cellsAt(point);
    this.#drag = { point, anchor, moves: this.wouldDrag(point) };
  }

  extend(point: Point): void {
    const drag = this.#drag;
    if (!drag) return;
    const distance = Math.hypot(...each((axis) => point[axis] - drag.point[axis]));
    if (drag.carry || drag.band || distance >= TREMOR) this.#stretch(point);
  }

  end(): void {
    const [drag, { stage }] = [this.#drag, this.#workshop];
    [this.#drag, this.#isByKeys] = [undefined, false];
    if (!drag) return;
    const { carry, band, anchor } = drag;
    if (carry) {
      stage.setDown();
      const moving = this.#workshop.edit(({ editor }) => editor.move(carry.offset));
      const putBack = (error: unknown): never => {
        stage.refresh();
        throw error;
      };
      attempt(() => moving.catch(putBack));
    } else if (band) {
      this.select(band);
    } else {
      const slack = stage.camera.cellsAcross(NEAR) || 1n;
      attempt(() => this.#ask(({ editor }) => editor.pick(firstOf(anchor), slack), true));
    }
  }

  /** Tells whether there was a drag. */
  interrupt(): boolean {
    const [drag, { stage }] = [this.#drag, this.#workshop];
    [this.#drag, this.#isByKeys] = [undefined, false];
    if (drag?.carry) stage.carry = undefined;
    if (drag?.band) stage.band = undefined;
    return drag !== undefined;
  }

  /** Enter ends a rectangle or a selection. Otherwise it picks the object at the centre, or starts a rectangle. */
  press(): void {
    const { player, stage } = this.#workshop;
    if (this.#drag) {
      this.end();
    } else if (player.status?.selection) {
      this.select(null);
    } else {
      const { middle } = stage.camera;
      const anchor = stage.camera.cellsAt(middle);
      const drag = (this.#drag = { point: middle, anchor, moves: false });
      this.#isByKeys = true;
      this.#stretch(middle);
      attempt(async () => {
        await this.#ask(({ editor }) => editor.pick(firstOf(anchor), anchor.width - 1n), false);
        if (player.status?.selection && this.#drag === drag) this.interrupt();
      });
    }
  }

  select(box: Rect | null): void {
    const selecting = this.#ask(({ editor }) => editor.select(box), box !== null);
    attempt(() => selecting.finally(() => (this.#workshop.stage.band = this.#drag?.band)));
  }

  async #ask(call: (remote: Remotes) => Promise<Status>, isAwaited: boolean): Promise<void> {
    this.#awaited += Number(isAwaited);
    await this.#workshop.player.change(call).finally(() => (this.#awaited -= Number(isAwaited)));
  }

  #stretch(point: Point): void {
    const [drag, { stage }] = [this.#drag, this.#workshop];
    if (!drag) return;
    const here = stage.camera.cellsAt(point);
    if (!drag.moves) {
      stage.band = drag.band = around(drag.anchor, here);
      return;
    }
    const offset = [here.x - drag.anchor.x, here.y - drag.anchor.y] as const;
    if (drag.carry?.offset.join() === offset.join()) return;
    stage.carry = drag.carry = Object.assign(drag.carry ?? { what: "selection" as const }, {
      offset,
    });
  }
}
