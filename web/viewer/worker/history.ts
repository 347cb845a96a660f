// The patterns that the viewer can go back to.

import type { Pattern, Rect } from "../../src/index.js";

const MAX_UNDONE = 200;
const MAX_TRAIL = 32;

/** What is selected. */
export interface Selection {
  box: Rect;
  /** An object is not there at another generation, but a rectangle is. */
  isObject: boolean;
  /**
   * The selected cells and the others, unless the first are simply all that are in the box. So a
   * selection that is moved across other cells leaves them as they were.
   */
  split?: Split;
}

export interface Split {
  cells: Pattern;
  rest: Pattern;
}

interface Moment {
  /** As it was opened or last changed. */
  start: Pattern;
  /** Stands for `start`. */
  revision: number;
  /** That, or a later generation of it. */
  current: Pattern;
  selection: Selection | undefined;
}

/** Owns each pattern that it is given, and frees it once nothing leads back to it. */
export class History {
  #now: Moment | undefined;
  #before: Moment[] = [];
  #after: Moment[] = [];
  /** The generations of `start` that were shown last. */
  #trail: Pattern[] = [];
  #owned = new Set<Pattern>();
  #revisions = 0;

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

  /** What is left of the selection when cells change that were not selected. */
  get rectangle(): Selection | undefined {
    const { box, isObject } = this.#now?.selection ?? {};
    return box && !isObject ? { box, isObject: false } : undefined;
  }

  /** If it `amends` the last change, one undo takes back both. */
  change(pattern: Pattern, selection?: Selection, amends = false): void {
    if (this.#now && !amends) this.#before = [...this.#before, this.#now].slice(-MAX_UNDONE);
    this.#after = [];
    this.#settle({ start: pattern, revision: ++this.#revisions, current: pattern, selection }, []);
  }

  /** This is no change to undo. */
  select(selection: Selection | undefined): void {
    this.#settle({ ...this.now, selection }, this.#trail);
  }

  visit(current: Pattern): void {
    const { now } = this;
    const selection =
      current.generation === now.current.generation ? now.selection : this.rectangle;
    this.#settle({ ...now, current, selection }, [...this.#trail, current].slice(-MAX_TRAIL));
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
    const needed = new Set([...trail, ...[now, ...this.#before, ...this.#after].flatMap(heldBy)]);
    for (const pattern of this.#owned) if (!needed.has(pattern)) pattern.free();
    this.#owned = needed;
  }
}

function heldBy({ start, current, selection }: Moment): Pattern[] {
  const split = selection?.split;
  return split ? [start, current, split.cells, split.rest] : [start, current];
}
