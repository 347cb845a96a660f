import type { Pattern, Watch } from "./pattern.js";
import { type Integer, type Rect, decimal, invalid, rectOf, sidesOf, upTo } from "./values.js";
import type * as wasm from "./wasm.js";

/** @internal The ways into and out of a `Pattern`, whose handle is private. */
export interface Patterns {
  open(pattern: Pattern): wasm.Pattern;
  wrap(raw: wasm.Pattern): Pattern;
}

/**
 * A pattern that changes as it is stepped, for work that looks at every generation.
 * `Pattern.simulation` makes one. A long step leaps as far as `Pattern.advance` does.
 */
export class Simulation {
  #held: wasm.Simulation | undefined;
  #isStepping = false;
  readonly #patterns: Patterns;

  /** @internal */
  constructor(raw: wasm.Simulation, patterns: Patterns) {
    this.#held = raw;
    this.#patterns = patterns;
  }

  get #raw(): wasm.Simulation {
    if (!this.#held) throw invalid("the simulation has been freed");
    if (this.#isStepping) throw invalid("the simulation is in the middle of a step");
    return this.#held;
  }

  /** Moves on by `generations`. If that is stopped, it is at a whole generation on the way. */
  step(generations: Integer = 1, { onProgress }: Watch = {}): void {
    const [raw, count] = [this.#raw, decimal(generations)];
    this.#isStepping = true;
    try {
      raw.step(count, onProgress);
    } finally {
      this.#isStepping = false;
    }
  }

  get generation(): bigint {
    return BigInt(this.#raw.generation());
  }

  /** The number of cells that are not in state 0. */
  get population(): bigint {
    return BigInt(this.#raw.population());
  }

  /** The smallest rectangle around the live cells, if there are any. */
  get boundingBox(): Rect | null {
    const sides = this.#raw.boundingBox();
    return sides ? rectOf(sides) : null;
  }

  state(x: Integer, y: Integer): number {
    return this.#raw.state(decimal(x), decimal(y));
  }

  /** The state of each cell of `window`, row by row, in `out` if that is given. */
  toDense(window: Rect<Integer>, out?: Uint8Array): Uint8Array {
    const states = this.#raw.toDense(sidesOf(window));
    if (out === undefined) return states;
    if (!(out instanceof Uint8Array) || out.length !== states.length) {
      throw invalid(`out must be a Uint8Array of ${states.length} bytes, one for each cell`);
    }
    out.set(states);
    return out;
  }

  /** Whether these cells are there, and all others within `margin` columns and rows are dead. */
  contains(cells: Pattern, margin = 1): boolean {
    return this.#raw.contains(this.#patterns.open(cells), upTo(2 ** 32 - 1, margin, "a margin"));
  }

  /** The cells as they are now. */
  toPattern(): Pattern {
    return this.#patterns.wrap(this.#raw.toPattern());
  }

  /** Gives up the simulation now. Otherwise JavaScript does, but only after the task has ended. */
  free(): void {
    if (this.#held) this.#raw.free();
    this.#held = undefined;
  }
}
