// The patterns that the viewer can go back to.

import type { Pattern } from "../../src/index.js";

const MAX_UNDONE = 200;
const MAX_TRAIL = 32;

interface Moment {
  /** As it was opened or last changed. */
  start: Pattern;
  /** That, or a later generation of it. */
  current: Pattern;
}

/** Owns each pattern that it is given, and frees it once nothing leads back to it. */
export class History {
  #now: Moment | undefined;
  #before: Moment[] = [];
  #after: Moment[] = [];
  /** The generations of `start` that were shown last. */
  #trail: Pattern[] = [];
  #owned = new Set<Pattern>();

  get now(): Readonly<Moment> {
    if (!this.#now) throw new Error("no pattern is open");
    return this.#now;
  }

  get canUndo(): boolean {
    return this.#before.length > 0;
  }

  get canRedo(): boolean {
    return this.#after.length > 0;
  }

  /** If it `amends` the last change, one undo takes back both. */
  change(pattern: Pattern, amends = false): void {
    if (this.#now && !amends) this.#before = [...this.#before, this.#now].slice(-MAX_UNDONE);
    this.#after = [];
    this.#settle({ start: pattern, current: pattern }, []);
  }

  visit(current: Pattern): void {
    this.#settle({ ...this.now, current }, [...this.#trail, current].slice(-MAX_TRAIL));
  }

  /** The latest pattern that is known and not after `generation`. */
  nearest(generation: bigint): Pattern {
    const isNearer = (one: Pattern, best: Pattern): boolean =>
      one.generation <= generation && one.generation > best.generation;
    const known = [...this.#trail, this.now.current];
    return known.reduce((best, one) => (isNearer(one, best) ? one : best), this.now.start);
  }

  /** Gives up what can be computed again, and tells whether there was any. */
  dropTrail(): boolean {
    const count = this.#owned.size;
    this.#settle(this.now, []);
    return this.#owned.size < count;
  }

  undo(): void {
    this.#shift(this.#before, this.#after);
  }

  redo(): void {
    this.#shift(this.#after, this.#before);
  }

  #shift(from: Moment[], to: Moment[]): void {
    const moment = from.pop();
    if (!moment) return;
    to.push(this.now);
    this.#settle(moment, []);
  }

  #settle(now: Moment, trail: Pattern[]): void {
    [this.#now, this.#trail] = [now, trail];
    const moments = [now, ...this.#before, ...this.#after];
    const needed = new Set([
      ...trail,
      ...moments.flatMap(({ start, current }) => [start, current]),
    ]);
    for (const pattern of this.#owned) if (!needed.has(pattern)) pattern.free();
    this.#owned = needed;
  }
}
