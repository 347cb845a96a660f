// The bar of tools that appears with a selection, or with a pattern that is being placed.

import { element } from "./dom.js";
import { listenToLookingAhead } from "./look-ahead.js";
import { onClick } from "./messages.js";
import type { Pencil } from "./pencil.js";
import type { Workshop } from "./tools.js";

const TURNS = { turn: "rotate90", "flip-x": "flip_x", "flip-y": "flip_y" } as const;

export function listenToBench(workshop: Workshop, pencil: Pencil): void {
  const { player, stage, shelf } = workshop;
  for (const [id, symmetry] of Object.entries(TURNS)) {
    onClick(id, () => workshop.edit(({ editor }) => editor.turn(symmetry)));
  }
  onClick("advance", async () => {
    const { stride } = player;
    await shelf.keepAfter(player.run(({ editor }) => editor.advance(stride)));
    stage.keepInView(player.status?.selection);
  });
  onClick("delete", () => workshop.edit(({ editor }) => editor.delete()));
  onClick("fill", () => workshop.edit(({ editor }) => editor.fill(pencil.state)));
  listenToLookingAhead(workshop);

  player.on("pattern", () => {
    const { hand, selection } = player.status ?? {};
    const bench = element("bench");
    // A button that goes away would take the keys with it.
    if (!hand && !selection && bench.contains(document.activeElement)) element("canvas").focus();
    bench.hidden = !hand && !selection;
    element("for-hand").hidden = !hand;
    element("for-selection").hidden = !!hand;
    element("dismiss-piece").ariaLabel = hand ? "Do not place it" : "Deselect";
  });
}
