import { type PictureOptions, type Pixels, draw } from "./picture.js";
import { type Integer, type Rect, decimal, invalid, rectOf } from "./values.js";
import type * as wasm from "./wasm.js";

/** In how many generations of a run each cell was alive. `Pattern.heat` makes one. */
export class Heat {
  #held: wasm.Heat | undefined;

  /** @internal */
  constructor(raw: wasm.Heat) {
    this.#held = raw;
  }

  get #raw(): wasm.Heat {
    if (!this.#held) throw invalid("the heat has been freed");
    return this.#held;
  }

  /** How many were counted, which is the highest count that there can be. */
  get generations(): number {
    return this.#raw.generations();
  }

  /** The smallest rectangle around the cells that were ever alive, if any was. */
  get boundingBox(): Rect | null {
    const sides = this.#raw.boundingBox();
    return sides ? rectOf(sides) : null;
  }

  count(x: Integer, y: Integer): number {
    return this.#raw.count(decimal(x), decimal(y));
  }

  /** A picture, from dark red for seldom to white for always. */
  toPixels(options: PictureOptions = {}): Pixels {
    return draw(this.#raw, options);
  }

  /** Gives up the counts now. Otherwise JavaScript does, but only after the task has ended. */
  free(): void {
    this.#held?.free();
    this.#held = undefined;
  }
}
