// Copying the selection, and placing that again by a button.

import { button } from "./dom.js";
import { onClick, say } from "./messages.js";
import type { Workshop } from "./tools.js";

export class Copier {
  readonly #workshop: Workshop;
  readonly #place: (text: string) => Promise<void>;
  /** What was copied last. A phone has no key to paste it, and a browser may refuse to take it. */
  #text = "";
  /** The copy that is on its way to the clipboard. */
  #copying: Promise<string> | undefined;

  constructor(workshop: Workshop, place: (text: string) => Promise<void>) {
    [this.#workshop, this.#place] = [workshop, place];
    onClick("copy", () => this.#copy(false));
    onClick("cut", () => this.#copy(true));
    onClick("paste", () => this.paste());
  }

  get isCopying(): boolean {
    return this.#copying !== undefined;
  }

  /** Whether `text` was copied here. A clipboard may change the ends of its lines. */
  isOwn(text: string): boolean {
    return text.replaceAll("\r", "").trim() === this.#text.trim();
  }

  async paste(): Promise<void> {
    await this.#place((await this.#copying) ?? this.#text);
  }

  async #copy(cuts: boolean): Promise<void> {
    const { player } = this.#workshop;
    const text = (this.#copying = player.pauseFor(({ editor }) => editor.copy()));
    const cutting = cuts && this.#workshop.edit(({ editor }) => editor.delete());
    const isTaken = toClipboard(text);
    try {
      [this.#text] = await Promise.all([text, cutting]);
      button("paste").hidden = false;
      if (!(await isTaken))
        say("note", "The browser would not take the copy. The Paste button has it.");
      else if (!cuts) say("note", "The selection is copied.");
    } finally {
      if (this.#copying === text) this.#copying = undefined;
    }
  }
}

/** Some browsers allow this only at once after a click, so the text is given as a promise. */
async function toClipboard(text: Promise<string>): Promise<boolean> {
  try {
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}
