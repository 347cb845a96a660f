// Telling the user what happened.

import { button, element } from "./dom.js";

const NOTE_MILLISECONDS = 5000;

let timer: ReturnType<typeof setTimeout> | undefined;

/** A note goes away by itself. */
export function say(kind: "note" | "warning" | "error", text: string): void {
  clearTimeout(timer);
  element("message").className = kind;
  element("message-text").textContent = text;
  element("message").hidden = false;
  if (kind === "note") timer = setTimeout(dismiss, NOTE_MILLISECONDS);
}

export function dismiss(): void {
  element("message").hidden = true;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Starts `work`, and shows its failure. */
export function attempt(work: () => unknown): void {
  (async () => await work())().catch((error: unknown) => say("error", causeOf(error)));
}

export function onClick(id: string, work: () => unknown): void {
  button(id).addEventListener("click", () => attempt(work));
}

export function onSubmit(id: string, work: () => unknown): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    dismiss();
    attempt(work);
  });
}
