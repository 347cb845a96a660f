// Keeping what the tab shows for the next load of the page, and coming back to it.
//
// The place goes into the tab's own storage as it changes. The start follows each change as soon as
// the worker gives its text, and the generation that is shown follows at leisure, since it can be
// worked out again.

import { attempt, causeOf, say, warnUntilMended } from "../messages.js";
import type { Player } from "../player.js";
import type { Stage } from "../stage.js";
import { readOwnFirst } from "./first-version.js";
import { type Kept, type Label, type Place, newId } from "./kept.js";
import { claim } from "./locks.js";
import * as store from "./store.js";
import { readTab, writeLabel, writeSpare } from "./tab.js";

/** After a write, the next that can wait does so for this many times as long as that one took. */
const REST_FACTOR = 10;
const MIN_REST_MILLISECONDS = 500;
/** Stepping that took longer is kept at once, and the page asks before it is left without. */
const LONG_MILLISECONDS = 2000;

type Show = (kept: Kept) => Promise<void>;

export class Shelf {
  /** The write that is under way, if any. It does not fail. */
  writing: Promise<void> | undefined;
  readonly #player: Player;
  readonly #stage: Stage;
  #label: Label;
  /** The changes that the worker has yet to make. */
  #changes = 0;
  /** The time of a change that the label does not have yet. */
  #changed: number | undefined;
  /** Whether a reload would lose the start. */
  #isAtRisk = false;
  /** Whether the store is behind. */
  #isDue = false;
  /** The generation that the store has, and the player's effort when it was last written. */
  #stored: { generation?: bigint; effort: number } = { effort: 0 };
  /** The generation that was shown before the reload, until the player reaches it or stops. */
  #goal: string | undefined;
  #restsUntil = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasPruned = false;
  /** What the user was told of the last write. */
  #failure: string | undefined;

  constructor(player: Player, stage: Stage, source: string) {
    [this.#player, this.#stage] = [player, stage];
    this.#label = { version: 2, key: newId(), source, edition: "", changed: 0, hasSpare: false };
    void claim(this.#label.key);
    player.on("pattern", () => this.#keepPlace());
    player.on("work", () => {
      // The page has stopped, though the worker may take a while to follow.
      if (player.progress === undefined) this.#goal = undefined;
      this.#keepPlace();
    });
    stage.addEventListener("view", () => this.#keepPlace());
    document.addEventListener("visibilitychange", () => this.#schedule(true));
    addEventListener("beforeunload", (event) => {
      const isAtRisk = this.#isChanging || (this.#isAtRisk && this.#label.changed > 0);
      if (isAtRisk || this.#hasLongWork) event.preventDefault();
    });
  }

  /** Has `show` open what this tab showed before, if anything. */
  async resumeOwn(show: Show): Promise<void> {
    const { source } = this.#label;
    const { label, spare } = readTab(source);
    const readFirst = (): Promise<Kept | undefined> => readOwnFirst(source).catch(() => undefined);
    if (!label) return this.#resume(await readFirst(), show);
    const key = (await claim(label.key)) ? label.key : undefined;
    const stored = await store.read(label.key).catch(() => undefined);
    const copies = [stored, spare === undefined ? await readFirst() : { label, start: spare }];
    const kept = copies.find((copy) => copy?.label.edition === label.edition);
    await this.#resume(kept ? { ...kept, label } : stored, show, key);
    if (!kept) say("warning", "The browser did not keep the pattern that this tab showed last.");
  }

  /** Has `show` open what was last changed in any tab, if anything. */
  async resumeNewest(show: Show): Promise<void> {
    await this.#resume(await store.readNewest(this.#label.source).catch(() => undefined), show);
  }

  /** Keeps any new start that `change` leads to. New tabs open with it if it is the user's. */
  async keepAfter(change: Promise<void>, isUsers = true): Promise<void> {
    const revision = this.#player.status?.revision;
    this.#changes += 1;
    this.#schedule();
    try {
      await change;
      if (this.#player.status?.revision === revision) return;
      [this.#changed, this.#goal] = [isUsers ? Date.now() : 0, undefined];
      this.#isDue = true;
    } finally {
      this.#changes -= 1;
      this.#keepPlace();
      this.#schedule();
    }
  }

  get #isChanging(): boolean {
    return this.#changes > 0 || this.#changed !== undefined;
  }

  get #hasLongWork(): boolean {
    return this.#player.effort - this.#stored.effort > LONG_MILLISECONDS;
  }

  get #place(): Place {
    const { status, stepLog2 } = this.#player;
    const generation = this.#goal ?? String(status?.generation ?? 0n);
    return { generation, stepLog2, view: this.#stage.view };
  }

  /** The tab takes `key` only if `kept` opens, so that nothing else is written over that. */
  async #resume(kept: Kept | undefined, show: Show, key = this.#label.key): Promise<void> {
    if (!kept) return;
    await show(kept);
    const [player, { source }, { place }] = [this.#player, kept.label, kept.label];
    if (place) player.setStep(place.stepLog2);
    const to = BigInt(place?.generation ?? -1);
    const isBehind = player.status !== undefined && to > player.status.generation;
    if (isBehind) this.#goal = String(to);
    const hasSpare = writeSpare(source, kept.start);
    this.#label = { ...kept.label, key, hasSpare, place: this.#place };
    this.#isAtRisk = !(writeLabel(this.#label) && (hasSpare || key === kept.label.key));
    if (kept.later !== undefined) this.#stored.generation = player.status?.generation;
    this.#isDue = true;
    this.#schedule();
    if (isBehind) attempt(() => player.go({ to }));
  }

  #keepPlace(): void {
    // The place would be that of a pattern which the label does not stand for.
    if (!this.#label.edition || this.#changed !== undefined) return;
    const place = this.#place;
    if (JSON.stringify(place) === JSON.stringify(this.#label.place)) return;
    this.#label = { ...this.#label, place };
    writeLabel(this.#label);
    this.#isDue = true;
    this.#schedule();
  }

  #schedule(isUrgent = false): void {
    const isBusy = this.#changes > 0 || this.#isDue || this.writing !== undefined;
    document.body.dataset.kept = String(!isBusy && this.#failure === undefined);
    if (this.writing || !this.#isDue) return;
    clearTimeout(this.#timer);
    const rest = this.#restsUntil - performance.now();
    const isWanted = this.#changed !== undefined || (this.#hasLongWork && !this.#player.isPlaying);
    if (rest > 0 && !isUrgent && !isWanted) {
      this.#timer = setTimeout(() => this.#schedule(), rest);
      return;
    }
    const began = performance.now();
    this.#isDue = false;
    this.writing = this.#write().finally(() => {
      const now = performance.now();
      this.#restsUntil = now + Math.max(MIN_REST_MILLISECONDS, REST_FACTOR * (now - began));
      this.writing = undefined;
      this.#schedule();
    });
  }

  /** Tells the user what a failure puts at stake, once for each change. */
  async #write(): Promise<void> {
    let stake = "A reload will lose this pattern, so save it as a file.";
    try {
      const start = this.#changed === undefined ? undefined : await this.#takeStart();
      const isFound = writeLabel(this.#label);
      if (isFound && this.#label.hasSpare) {
        stake = "This pattern is kept only until the tab is closed, so save it as a file.";
      }
      await this.#storeStart(start);
      if (!isFound) throw new Error("The browser gives this tab no storage of its own.");
      this.#isAtRisk = false;
      stake = "A reload will have to work out this generation again.";
      await this.#storePlace();
      this.#failure = undefined;
      warnUntilMended(undefined);
    } catch (error) {
      const cause = store.isFull(error) ? "The browser's storage is full." : causeOf(error);
      if (stake !== this.#failure) warnUntilMended(`${stake} ${cause}`);
      [this.#failure, this.#stored.effort] = [stake, this.#player.effort];
    }
  }

  /** Makes a label for the start that the worker has, and gives that start. */
  async #takeStart(): Promise<string> {
    let start: string | undefined;
    try {
      return (start = await this.#player.remote.session.text("start", "mc"));
    } finally {
      // The worker answers in order, so this start has every change that has been shown.
      const hasSpare = start !== undefined && writeSpare(this.#label.source, start);
      const [edition, changed] = [newId(), this.#changed ?? 0];
      this.#label = { ...this.#label, edition, changed, hasSpare, place: this.#place };
      this.#isAtRisk = !(writeLabel(this.#label) && hasSpare);
      this.#changed = this.#failure = undefined;
    }
  }

  /** Also mends a store that has lost the start, or had no room for it. */
  async #storeStart(start: string | undefined): Promise<void> {
    const label = this.#label;
    if (start === undefined) {
      if ((await store.readLabel(label.key))?.edition === label.edition) return;
      start = await this.#player.remote.session.text("start", "mc");
      if (this.#changed !== undefined) return;
    }
    await store.write({ label, start, later: undefined });
    this.#stored.generation = undefined;
    if (!this.#hasPruned) await store.prune();
    this.#hasPruned = true;
  }

  async #storePlace(): Promise<void> {
    const player = this.#player;
    const { generation, firstGeneration } = player.status ?? {};
    const isStored = generation === (this.#stored.generation ?? firstGeneration);
    const later = isStored ? undefined : await player.remote.session.text("current", "mc");
    // A change has come meanwhile, and its own write follows.
    if (this.#changed !== undefined) return;
    const [label, effort] = [this.#label, player.effort];
    const written = player.status?.generation;
    await store.write(isStored ? { label } : { label, later });
    this.#stored = { generation: written, effort };
  }
}
