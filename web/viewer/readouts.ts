// The figures and notes that the page shows.

import type { Point } from "./camera.js";
import { button, element, facts, find, input, write } from "./dom.js";
import { firstOf, lastOf } from "./geometry.js";
import { pointOf } from "./gestures.js";
import { briefPlace, exact, exactScale, place, scale, short, size } from "./numbers.js";
import type { Player } from "./player.js";
import type { Stage } from "./stage.js";

/** Laying out megabytes of comments would stall the page. */
const MAX_NOTE_LENGTH = 50_000;

function cut(note: string): string {
  return note.length > MAX_NOTE_LENGTH ? `${note.slice(0, MAX_NOTE_LENGTH)}…` : note;
}

function showFigure(id: string, value: bigint | number, text: string, whole: string): void {
  Object.assign(find(id, HTMLDataElement), {
    value: String(value),
    textContent: text,
    title: whole,
  });
  write(`exact-${id}`, whole);
}

export function showReadouts(player: Player, stage: Stage): void {
  player.on("pattern", () => {
    if (!player.status) return;
    const { bounds, selection, canUndo, canRedo } = player.status;
    for (const id of ["generation", "population"] as const) {
      showFigure(id, player.status[id], short(player.status[id]), exact(player.status[id]));
    }
    write("exact-size", bounds ? size(bounds) : "empty");
    write("exact-corner", bounds ? place(...firstOf(bounds)) : "none");
    write("exact-far-corner", bounds ? place(...lastOf(bounds)) : "none");
    write(
      "exact-selection",
      selection ? `${size(selection)} from ${place(...firstOf(selection))}` : "",
    );
    element("selection-facts").hidden = !selection;
    button("undo").ariaDisabled = String(!canUndo);
    button("redo").ariaDisabled = String(!canRedo);
  });

  player.on("about", () => {
    if (!player.about) return;
    const { rule, notes } = player.about;
    const name = notes.name?.slice(0, 200) ?? "Untitled";
    document.title = `${name} · hashlife`;
    element("name").textContent = name;
    element("rule-name").textContent = input("rule").value = rule;
    element("notes").replaceChildren(
      ...facts({ Name: cut(notes.name ?? ""), Author: cut(notes.author ?? "") }),
    );
    element("comments").textContent = cut(notes.comments.join("\n"));
  });

  let pointer: Point | undefined;
  function showView(): void {
    const { camera } = stage;
    showFigure("zoom", camera.zoom, scale(camera.zoom), exactScale(camera.zoom));
    write("exact-centre", place(...camera.centreCell));
    write("position", briefPlace(...(pointer ? camera.cellAt(pointer) : camera.centreCell)));
    const [left, top] = camera.pointOf(camera.centreCell);
    const side = `${2 ** Math.max(0, camera.zoom)}px`;
    Object.assign(element("cursor").style, {
      left: `${left}px`,
      top: `${top}px`,
      width: side,
      height: side,
    });
  }
  function track(point?: Point): void {
    pointer = point;
    showView();
  }
  stage.addEventListener("view", showView);
  stage.canvas.addEventListener("pointermove", (event) => track(pointOf(event)));
  stage.canvas.addEventListener("pointerleave", () => track());
  stage.canvas.addEventListener("keydown", () => track());
}
