// Telling the user what happened, for as long as it is true.

import { button, element, isField, leave, write } from "./dom.js";

const NOTE_MILLISECONDS = 5000;

interface Message {
  kind: "note" | "warning" | "error";
  text: string;
}

/** About the last thing that the user did. */
let passing: Message | undefined;
/** About something that is still wrong. */
let standing: Message | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function show(): void {
  const message = passing ?? standing;
  element("message").hidden = !message;
  element("message").className = message?.kind ?? "";
  const text = message?.text ?? "";
  if (element("message-text").textContent !== text) write("message-text", text);
}

/** It stays until the user does something else. A note also goes away by itself. */
export function say(kind: Message["kind"], text: string): void {
  clearTimeout(timer);
  passing = { kind, text };
  if (kind === "note") timer = setTimeout(moveOn, NOTE_MILLISECONDS);
  show();
}

/** It stays until it is dismissed, or withdrawn by a call without a text. */
export function warnUntilMended(text: string | undefined): void {
  standing = text === undefined ? text : { kind: "warning", text };
  show();
}

export function dismiss(): void {
  if (passing) passing = undefined;
  else standing = undefined;
  show();
}

/** The user has gone on to something else. */
export function moveOn(): void {
  passing = undefined;
  show();
}

/** Typing keeps a message, since it may be about what is being corrected. */
export function listenToMessages(): void {
  onClick("dismiss", dismiss);
  const onEvent = ({ target }: Event): void => {
    const isOwn = target instanceof Element && target.closest("#message");
    if (!isOwn && !isField(target)) moveOn();
  };
  for (const type of ["submit", "paste", "drop"]) addEventListener(type, onEvent, true);
  for (const type of ["pointerdown", "wheel"]) element("canvas").addEventListener(type, moveOn);
  // The click that ends a stroke comes after what the stroke has said.
  addEventListener("click", (event) => event.target === element("canvas") || onEvent(event), true);
}

/** The engine's advice to call one of its functions is of no use on the page. */
export function causeOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(
    /[;:,] (?:and |or |use )?`(?:select|crop|load|identify|Pattern\.named)`.*/,
    "",
  );
}

/** Puts `what` before the cause of a failure. */
export async function naming<T>(what: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`${what}: ${causeOf(error)}`, { cause: error });
  }
}

/** Starts `work`, and shows its failure. */
export function attempt(work: () => unknown): void {
  (async () => await work())().catch((error: unknown) => say("error", causeOf(error)));
}

export function onClick(id: string, work: () => unknown): void {
  button(id).addEventListener("click", () => attempt(work));
}

/** The keys then work on the pattern again. */
export function onSubmit(id: string, work: (submitter: HTMLElement | null) => unknown): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    leave(element(id));
    attempt(() => work(event.submitter));
  });
}
