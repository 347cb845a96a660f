// Keeping the pattern, as it was opened or last changed, for the next load of the page.
//
// Each load writes under a key of its own, so tabs do not overwrite each other. A tab remembers its
// last key, and a new tab takes the newest.

import { createStore, delMany, get, keys, set } from "idb-keyval";

import { causeOf, say } from "./messages.js";
import type { Player } from "./player.js";

interface Kept {
  version: 1;
  /** The file that the page was served with, or "". */
  source: string;
  macrocell: string;
}

const MAX_KEPT = 20;
const TAB_KEY = "hashlife";

export class Shelf {
  readonly #player: Player;
  readonly #source: string;
  readonly #store = createStore("hashlife", "patterns");
  readonly #key = `${new Date().toISOString()} ${Math.random()}`;
  #isDue = false;
  #isWriting = false;

  constructor(player: Player, source: string) {
    [this.#player, this.#source] = [player, source];
    addEventListener("beforeunload", (event) => {
      if (this.#isWriting) event.preventDefault();
    });
  }

  /** Gives nothing if the browser allows no storage; writing then tells the user. */
  async read(): Promise<string | undefined> {
    try {
      const own = sessionStorage.getItem(TAB_KEY);
      const key = own ?? (this.#source ? undefined : (await keys(this.#store)).at(-1));
      const kept = key === undefined ? key : await get<Kept>(key, this.#store);
      return kept?.source === this.#source ? kept.macrocell : undefined;
    } catch {
      return undefined;
    }
  }

  async keepAfter(change: Promise<void>): Promise<void> {
    await change;
    this.#isDue = true;
    if (!this.#isWriting) void this.#write();
  }

  async #write(): Promise<void> {
    this.#isWriting = true;
    document.body.dataset.kept = "false";
    try {
      while (this.#isDue) {
        this.#isDue = false;
        const macrocell = await this.#player.session.text("start", "mc");
        await set(
          this.#key,
          { version: 1, source: this.#source, macrocell } satisfies Kept,
          this.#store,
        );
        sessionStorage.setItem(TAB_KEY, this.#key);
        const others = (await keys(this.#store)).filter((key) => key !== this.#key);
        await delMany(others.slice(0, 1 - MAX_KEPT), this.#store);
      }
      document.body.dataset.kept = "true";
    } catch (error) {
      say("warning", `A reload will lose this pattern, so save it as a file. ${causeOf(error)}`);
    } finally {
      this.#isWriting = false;
    }
  }
}
