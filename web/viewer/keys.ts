// The keyboard. A button's keys are those of its `aria-keyshortcuts`.

import type { Point } from "./camera.js";
import { element, facts, input, isField, leave } from "./dom.js";
import { dismiss, moveOn } from "./messages.js";
import { closePanel } from "./panels.js";
import type { Tools, Workshop } from "./tools.js";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const SHIFT_FACTOR = 8;

export function listenToKeys({ player, stage }: Workshop, tools: Tools): void {
  const controls = new Map<string, HTMLElement>();
  for (const control of document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")) {
    const keys = control.ariaKeyShortcuts?.split(" ") ?? [];
    for (const key of keys) controls.set(key, control);
    const [label, key] = [
      control.ariaLabel ?? control.textContent.trim(),
      keys[0]?.replace("Control", "Ctrl").replace("Plus", "+"),
    ];
    control.title = `${label} (${key ?? ""})`;
    element(control.closest("#bench") ? "bench-shortcuts" : "shortcuts").append(
      ...facts({ [key ?? ""]: label }),
    );
  }

  // A button or a panel has keys of its own if Tab has led to it, and not if it was clicked.
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true), true);

  const isInPanel = (target: Element): boolean => !isPointing && target.closest("aside") !== null;

  function escape(target: Element): void {
    player.stop();
    dismiss();
    if (isField(target)) leave(target);
    else if (!tools.cancel() && !closePanel()) tools.deselect();
  }

  /** What a key does, if anything. */
  function actionOf(event: KeyboardEvent, target: Element): (() => void) | undefined {
    const name = nameOf(event);
    const [arrow, control] = [ARROWS[name], controls.get(name)];
    if (["Enter", "Space"].includes(name) && target.closest("button, a") && !isPointing) return;
    if (name === "Control+C" && getSelection()?.isCollapsed === false) return;
    if (arrow && !isInPanel(target)) {
      const factor = event.shiftKey ? SHIFT_FACTOR : 1;
      return () => tools.nudge([arrow[0] * factor, arrow[1] * factor], event.repeat);
    }
    if (name === "Enter" && tools.grip) return () => tools.press();
    if (name === "Control+A" && !isInPanel(target)) return () => tools.selectAll();
    if (control === input("goal")) return () => input("goal").select();
    return control && tools.allows(control) ? () => control.click() : undefined;
  }

  addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.key === "Tab") isPointing = false;
    if (event.key === "Escape") escape(target);
    const action = isField(target) ? undefined : actionOf(event, target);
    if (!action) return;
    event.preventDefault();
    moveOn();
    if (!isInPanel(target) || controls.get(nameOf(event))?.matches("[data-tool]")) {
      stage.canvas.focus();
    }
    action();
  });
}

/** As `aria-keyshortcuts` spells it. */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = { " ": "Space", "+": "Plus" }[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  // Many keyboards need Alt, or Ctrl and Alt, for a bracket.
  if (altKey) return /^[[\]]$/.test(name) ? name : "";
  return ctrlKey || metaKey ? `Control+${shiftKey ? "Shift+" : ""}${name}` : name;
}
