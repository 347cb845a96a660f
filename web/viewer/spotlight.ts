// Showing where the objects of one row of a census are.

import type { Census } from "../src/index.js";
import { around } from "./geometry.js";
import { attempt } from "./messages.js";
import type { Player } from "./player.js";
import type { Stage } from "./stage.js";

interface Row {
  census: Census;
  apgcode: string;
  /** Is pressed while the row is shown. */
  control: HTMLElement;
  /** What was counted, unless that was the whole pattern. */
  selection: { text: string; generation: bigint } | undefined;
}

export class Spotlight {
  readonly #player: Player;
  readonly #stage: Stage;
  #row: Row | undefined;
  /** The generation in view for which the boxes are true, once they are shown. */
  #generation: bigint | undefined;

  constructor(player: Player, stage: Stage) {
    [this.#player, this.#stage] = [player, stage];
    player.on("pattern", () => {
      const shown = this.#generation;
      if (shown !== undefined && shown !== player.status?.generation) this.clear();
    });
  }

  toggle(row: Row): void {
    const isShown = this.#row?.control === row.control;
    this.clear();
    if (isShown) return;
    [this.#row, row.control.ariaPressed] = [row, "true"];
    attempt(() => this.#show(row));
  }

  clear(): void {
    if (!this.#row) return;
    this.#row.control.ariaPressed = "false";
    this.#row = this.#generation = undefined;
    this.#stage.marks = [];
    this.#stage.overlays.counted.hide();
    void this.#player.remote.counted.clear();
  }

  /** The whole pattern goes to the census's generation. A selection is shown faintly as it is then. */
  async #show(row: Row): Promise<void> {
    const [player, stage, { census, apgcode, selection }] = [this.#player, this.#stage, row];
    const { scenery, counted } = player.remote;
    let hasArrived = false;
    try {
      if (selection) {
        await player.pause();
        hasArrived = await scenery.lookAtCensus(
          selection.text,
          census.generation - selection.generation,
        );
      } else {
        await player.go({ to: census.generation });
        hasArrived = player.status?.generation === census.generation;
      }
    } finally {
      if (!hasArrived && this.#row === row) this.clear();
    }
    if (this.#row !== row) return;
    if (selection) stage.overlays.counted.show((shot) => counted.frame(shot));
    const boxes = (census.parts ?? [])
      .filter((part) => part.apgcode === apgcode)
      .map((part) => part.boundingBox);
    [stage.marks, this.#generation] = [boxes, player.status?.generation];
    if (boxes.length > 0) stage.move((camera) => camera.fit(boxes.reduce(around)));
  }
}
