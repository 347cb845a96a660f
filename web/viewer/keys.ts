// The keyboard. A button's keys are those of its `aria-keyshortcuts`.

import type { Point } from "./camera.js";
import { element, facts, input } from "./dom.js";
import type { Pencil } from "./pencil.js";
import type { Stage } from "./stage.js";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How many pixels an arrow pans by, but for a cell at a time while drawing. */
const STRIDE = 64;
const SHIFT_FACTOR = 8;

export function listenToKeys(stage: Stage, pencil: Pencil, escape: () => void): void {
  const controls = new Map<string, HTMLElement>();
  for (const control of document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")) {
    const keys = control.ariaKeyShortcuts?.split(" ") ?? [];
    for (const key of keys) controls.set(key, control);
    const [label, key] = [
      control.ariaLabel ?? control.textContent.trim(),
      keys[0]?.replace("Control", "Ctrl").replace("Plus", "+"),
    ];
    control.title = `${label} (${key ?? ""})`;
    element("shortcuts").append(...facts({ [key ?? ""]: label }));
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      escape();
      return;
    }
    const target = event.target instanceof Element ? event.target : document.body;
    if (target.closest("input, textarea, select")) return;
    if (["Enter", " "].includes(event.key) && target.closest("button, a, aside")) return;
    const name = nameOf(event);
    const [arrow, control] = [ARROWS[name], controls.get(name)];
    if (arrow && !target.closest("aside")) {
      const stride =
        pencil.tool === "move" || stage.camera.zoom < 0 ? STRIDE : 2 ** stage.camera.zoom;
      const length = event.shiftKey ? SHIFT_FACTOR * stride : stride;
      stage.canvas.focus();
      stage.move((camera) => camera.pan([arrow[0] * length, arrow[1] * length]));
    } else if (name === "Enter" && pencil.tool !== "move") {
      pencil.begin(stage.camera.middle);
      pencil.end();
    } else if (control === input("goal")) {
      input("goal").select();
    } else if (control) {
      control.click();
      if (control.matches("[data-tool]")) stage.canvas.focus();
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** As `aria-keyshortcuts` spells it. */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = { " ": "Space", "+": "Plus" }[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  // Many keyboards need Alt, or Ctrl and Alt, for a bracket.
  if (altKey) return /^[[\]]$/.test(name) ? name : "";
  return ctrlKey || metaKey ? `Control+${shiftKey ? "Shift+" : ""}${name}` : name;
}
