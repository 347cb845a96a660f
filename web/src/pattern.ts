import { type Engine, type LoadOptions, type RuleOptions, load } from "./engine.js";
import { Heat } from "./heat.js";
import { type Colour, type PictureOptions, type Pixels, draw } from "./picture.js";
import type { Census, Identity, Matches, Notes } from "./reports.js";
import { Simulation } from "./simulation.js";
import {
  type Content,
  type Integer,
  type Rect,
  borrow,
  bytesOf,
  decimal,
  invalid,
  rectOf,
  sidesOf,
  stateOf,
  textOf,
  upTo,
} from "./values.js";
import * as wasm from "./wasm.js";

export type Format = "rle" | "mc" | "cells" | "lif" | "csv" | "mcl";

/** A turn clockwise or a reflection, about cell (0, 0). */
export type Symmetry =
  | "identity"
  | "rotate90"
  | "rotate180"
  | "rotate270"
  | "flip_x"
  | "flip_y"
  | "transpose"
  | "anti_transpose";

export interface Watch {
  /** Is told the part that is done, from 0 to 1, some tens of times a second. To stop, throw. */
  onProgress?: (fraction: number) => void;
}

export interface Inquiry extends Watch {
  /** The most generations to look at. */
  budget?: Integer;
}

/** What counts as a match of a template. */
export interface Likeness extends Watch {
  /** All other cells within so many of its own must be dead. The default is 1. */
  margin?: number;
  /** It may be turned and flipped. */
  anyOrientation?: boolean;
  /** It may be in any phase of its cycle. */
  anyPhase?: boolean;
}

/** The pattern when a cell came alive in a box or, unless `reached`, at the limit. */
export interface Arrival {
  reached: boolean;
  pattern: Pattern;
}

/**
 * Live cells, with their rule and generation. A pattern never changes: each operation gives a new
 * one, and fails by throwing a `HashlifeError`. x grows right and y grows down.
 */
export class Pattern {
  #held: wasm.Pattern | undefined;

  private constructor(raw: wasm.Pattern) {
    this.#held = raw;
  }

  get #raw(): wasm.Pattern {
    if (!this.#held) throw invalid("the pattern has been freed");
    return this.#held;
  }

  /** Reads text or the bytes of a file, gzipped or not, in any format that the command reads. */
  static parse(content: Content, options: LoadOptions = {}): Pattern {
    return new Pattern(load(options, (loader) => loader.parse(bytesOf(content))));
  }

  /** One of the patterns that `names` lists, such as `"gosper-gun"`. */
  static named(name: string, options: LoadOptions = {}): Pattern {
    return new Pattern(load(options, (loader) => loader.named(textOf(name, "a name"))));
  }

  /** A Life pattern with these live cells, each `[x, y]`. */
  static fromCells(
    cells: Iterable<readonly Integer[]>,
    options: { engine?: Engine } = {},
  ): Pattern {
    const [near, far]: [number[], string[]] = [[], []];
    const isNear = (at: Integer): at is number => typeof at === "number" && (at | 0) === at;
    for (const cell of cells) {
      if (typeof cell !== "object" || !(cell as unknown) || cell.length !== 2)
        throw invalid("a cell must be [x, y]");
      if (cell.every(isNear)) near.push(...cell);
      else far.push(...Array.from(cell, decimal));
    }
    return new Pattern(load(options, (loader) => loader.cells(Int32Array.from(near), far)));
  }

  /** A pattern from the state of each cell of `window`, row by row. */
  static fromStates(
    window: Rect<Integer>,
    states: Uint8Array,
    rule: string,
    options: Pick<LoadOptions, "engine" | "rules"> = {},
  ): Pattern {
    const given = [sidesOf(window), bytesOf(states), textOf(rule, "a rule")] as const;
    return new Pattern(load(options, (loader) => loader.states(...given)));
  }

  /** The pattern `generations` later. */
  advance(generations: Integer, watch: Watch = {}): Pattern {
    const slices = this.#slices(generations, watch);
    for (;;) {
      const { done, value } = slices.next();
      if (done) return value;
    }
  }

  /** Like `advance`, but lets other tasks run some tens of times a second. `signal` stops it. */
  async advanceAsync(
    generations: Integer,
    { signal, onProgress }: Watch & { signal?: AbortSignal } = {},
  ): Promise<Pattern> {
    const slices = this.#slices(generations, { signal, onProgress });
    for (;;) {
      const { done, value } = slices.next();
      if (done) return value;
      await nextTask();
    }
  }

  /** Advances to the first generation with a live cell in `rect`, but by `limit` at most. */
  untilAlive(rect: Rect<Integer>, limit: Integer, { onProgress }: Watch = {}): Arrival {
    return borrow(this.#raw.untilAlive(sidesOf(rect), decimal(limit), onProgress), (arrival) => ({
      reached: arrival.reached(),
      pattern: new Pattern(arrival.pattern()),
    }));
  }

  /** The pattern `generations` earlier, with each spaceship and oscillator moved back on its own. */
  rewind(generations: Integer, { onProgress }: Watch = {}): Pattern {
    return new Pattern(this.#raw.rewind(decimal(generations), onProgress));
  }

  /** A `Simulation` that starts from this pattern, which stays as it is. */
  simulation(): Simulation {
    return new Simulation(new wasm.Simulation(this.#raw), {
      open: (pattern) => pattern.#raw,
      wrap: (raw) => new Pattern(raw),
    });
  }

  *#slices(
    generations: Integer,
    { signal, onProgress }: Watch & { signal?: AbortSignal },
  ): Generator<undefined, Pattern> {
    const advance = this.#raw.beginAdvance(decimal(generations));
    try {
      let [reached, due] = [0, 0];
      for (;;) {
        signal?.throwIfAborted();
        if (performance.now() >= due) {
          onProgress?.((reached = Math.max(reached, advance.fraction())));
          due = performance.now() + SLICE_MILLISECONDS;
        }
        const later = advance.slice();
        if (later) {
          onProgress?.(1);
          return new Pattern(later);
        }
        if (performance.now() >= due) yield;
      }
    } finally {
      advance.free();
    }
  }

  /** The number of cells that are not in state 0. */
  get population(): bigint {
    return BigInt(this.#raw.population());
  }

  get generation(): bigint {
    return BigInt(this.#raw.generation());
  }

  /** Whether a B0 rule has brought empty space to life, so that the pattern lists the dead cells. */
  get isBackgroundAlive(): boolean {
    return this.#raw.isBackgroundAlive();
  }

  get isEmpty(): boolean {
    return this.#raw.isEmpty();
  }

  /** The smallest rectangle around the live cells, if there are any. */
  get boundingBox(): Rect | null {
    const sides = this.#raw.boundingBox();
    return sides ? rectOf(sides) : null;
  }

  /** The rule and its grid, in the canonical spelling. */
  get rule(): string {
    return this.#raw.rule();
  }

  /** The size of the rule's bounded grid, if it has one. A side that has no end is null. */
  get grid(): { width: bigint | null; height: bigint | null } | null {
    const sides = this.#raw.grid();
    const [width = null, height = null] = Array.from(sides ?? [], (side) => side || null);
    return sides ? { width, height } : null;
  }

  get notes(): Notes {
    return this.#raw.notes() as Notes;
  }

  /** How many states the rule has. */
  get states(): number {
    return this.#raw.states();
  }

  /** The colour that the rule gives a state. */
  colour(state: number): Colour {
    const [red = 0, green = 0, blue = 0] = this.#raw.colour(stateOf(state));
    return [red, green, blue];
  }

  /** The name that the rule gives a state, if any. */
  stateName(state: number): string | null {
    return this.#raw.stateName(stateOf(state)) ?? null;
  }

  state(x: Integer, y: Integer): number {
    return this.#raw.state(decimal(x), decimal(y));
  }

  contains(x: Integer, y: Integer): boolean {
    return this.state(x, y) !== 0;
  }

  /** The population of each state but 0 that has any. */
  populationByState(): Map<number, bigint> {
    const counts = pairs(this.#raw.populationByState());
    return new Map(Array.from(counts, ([state, count]) => [Number(state), count]));
  }

  /** The live cells in no particular order, found as they are asked for. */
  cells(): IterableIterator<[x: bigint, y: bigint]> {
    return list(this.#raw.cells());
  }

  cellsIn(rect: Rect<Integer>): IterableIterator<[x: bigint, y: bigint]> {
    return list(this.#raw.cells(sidesOf(rect)));
  }

  /** The state of each cell of `window`, row by row. Under a B0 rule these are true states. */
  toDense(window: Rect<Integer>): Uint8Array {
    return this.#raw.toDense(sidesOf(window));
  }

  /** The cells in any of these states, as a pattern of two. */
  select(states: Iterable<number>): Pattern {
    return new Pattern(this.#raw.select(Uint8Array.from(states, stateOf)));
  }

  withState(x: Integer, y: Integer, state: number): Pattern {
    return new Pattern(this.#raw.withState(decimal(x), decimal(y), stateOf(state)));
  }

  withCell(x: Integer, y: Integer, alive: boolean): Pattern {
    return this.withState(x, y, alive ? 1 : 0);
  }

  withRect(rect: Rect<Integer>, alive: boolean): Pattern {
    return new Pattern(this.#raw.withRect(sidesOf(rect), alive));
  }

  /** The same cells under another rule. If some are outside its grid, the pattern is centred on that. */
  withRule(rule: string, options: RuleOptions = {}): Pattern {
    const text = textOf(rule, "a rule");
    return new Pattern(load(options, (loader) => loader.withRule(this.#raw, text)));
  }

  withGeneration(generation: Integer): Pattern {
    return new Pattern(this.#raw.withGeneration(decimal(generation)));
  }

  withNotes({ name = null, author = null, comments = [] }: Partial<Notes>): Pattern {
    const [title, credit] = [name, author].map((note) =>
      note === null ? note : textOf(note, "a note"),
    );
    const lines = comments.map((line) => textOf(line, "a comment"));
    return new Pattern(this.#raw.withNotes(title, credit, lines));
  }

  translate(dx: Integer, dy: Integer): Pattern {
    return new Pattern(this.#raw.translate(decimal(dx), decimal(dy)));
  }

  transform(symmetry: Symmetry): Pattern {
    return new Pattern(this.#raw.transform(textOf(symmetry, "a symmetry")));
  }

  crop(rect: Rect<Integer>): Pattern {
    return new Pattern(this.#raw.crop(sidesOf(rect)));
  }

  /** The cells of either. As in each set operation, the rule and generation are this pattern's. */
  union(other: Pattern): Pattern {
    return new Pattern(this.#raw.union(other.#raw));
  }

  intersection(other: Pattern): Pattern {
    return new Pattern(this.#raw.intersection(other.#raw));
  }

  difference(other: Pattern): Pattern {
    return new Pattern(this.#raw.difference(other.#raw));
  }

  symmetricDifference(other: Pattern): Pattern {
    return new Pattern(this.#raw.symmetricDifference(other.#raw));
  }

  isSubset(other: Pattern): boolean {
    return this.#raw.isSubset(other.#raw);
  }

  /** Whether the cells and the rule are the same. */
  equals(other: Pattern): boolean {
    return this.#raw.equals(other.#raw);
  }

  /** Every offset at which `template` occurs with a dead `margin`, as the cells of a pattern. */
  find(template: Pattern, margin: number): Pattern;
  /** Counts the matches of `template`, and lists the first 10,000, or `limit`. */
  find(template: Pattern, options?: Likeness & { limit?: number }): Matches;
  find(
    template: Pattern,
    options: number | (Likeness & { limit?: number }) = {},
  ): Pattern | Matches {
    if (typeof options !== "object") {
      return new Pattern(this.#raw.find(template.#raw, countOf(options, "a margin")));
    }
    const limit = options.limit === undefined ? undefined : countOf(options.limit, "a limit");
    return borrow(
      template.#like(options),
      (sought) => sought.find(this.#raw, limit, options.onProgress) as Matches,
    );
  }

  /** Puts `replacement` in place of each match, advanced, turned and moved as `template` was. */
  replace(
    template: Pattern,
    replacement: Pattern,
    marginOrOptions: number | Likeness = {},
  ): Pattern {
    const options =
      typeof marginOrOptions === "object" ? marginOrOptions : { margin: marginOrOptions };
    return borrow(
      template.#like(options),
      (sought) => new Pattern(sought.replace(this.#raw, replacement.#raw, options.onProgress)),
    );
  }

  #like({ margin = 1, anyOrientation = false, anyPhase = false }: Likeness): wasm.Template {
    return new wasm.Template(this.#raw, countOf(margin, "a margin"), anyOrientation, anyPhase);
  }

  /** The parts whose cells are within `reach` of each other, found as they are asked for. */
  *components(reach = 1): IterableIterator<Pattern> {
    const parts = this.#raw.components(countOf(reach, "a reach"));
    try {
      for (let part; (part = parts.take());) yield new Pattern(part);
    } finally {
      parts.free();
    }
  }

  /** The one of the `components` that has this cell. It is empty if the cell is dead. */
  component(x: Integer, y: Integer, reach = 1): Pattern {
    return new Pattern(this.#raw.component(decimal(x), decimal(y), countOf(reach, "a reach")));
  }

  /** 64 hexadecimal digits that stand for the cells, the same in every release and language. */
  digest(): string {
    return this.#raw.digest();
  }

  /** The cycle that the pattern falls into, or how it grows. `period` tests one by a single leap. */
  identify(options: Inquiry & { period?: Integer; stats?: boolean } = {}): Identity {
    const { budget, period, stats = false, onProgress } = options;
    return this.#raw.identify(optional(budget), optional(period), stats, onProgress) as Identity;
  }

  /** Runs the pattern until it has settled, and counts the objects. `parts` adds their places. */
  census({ budget, parts = false, onProgress }: Inquiry & { parts?: boolean } = {}): Census {
    return this.#raw.census(optional(budget), parts, onProgress) as Census;
  }

  /** Counts how often each cell is alive in so many generations, of which this one is the first. */
  heat(generations: Integer, { onProgress }: Watch = {}): Heat {
    return new Heat(this.#raw.heat(decimal(generations), onProgress));
  }

  /** The text of a file. Only `"mc"` is short for a huge pattern. */
  toText(format: Format = "rle"): string {
    return new TextDecoder().decode(this.#raw.toText(textOf(format, "a format")));
  }

  /** A picture, shaded by density where a pixel covers many cells. */
  toPixels(options: PictureOptions = {}): Pixels {
    return draw(this.#raw, options);
  }

  /** Gives up the pattern now. Otherwise JavaScript does, but only after the task has ended. */
  free(): void {
    this.#held?.free();
    this.#held = undefined;
  }
}

/** The engine's slices may be much shorter, and each pause has its cost. */
const SLICE_MILLISECONDS = 15;

/** A timer would wait 4 ms. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

function countOf(value: number, what: string): number {
  return upTo(2 ** 32 - 1, value, what);
}

function optional(count: Integer | undefined): string | undefined {
  return count === undefined ? count : decimal(count);
}

function* pairs(numbers: string[]): Generator<[bigint, bigint]> {
  for (let at = 0; at + 1 < numbers.length; at += 2) {
    yield [BigInt(numbers[at] ?? 0), BigInt(numbers[at + 1] ?? 0)];
  }
}

function* list(cells: wasm.Cells): Generator<[bigint, bigint]> {
  try {
    for (let some; (some = cells.take());) yield* pairs(some.split(" "));
  } finally {
    cells.free();
  }
}
