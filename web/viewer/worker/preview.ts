// A later generation that is shown faintly over the one in view.

import type { Colour, Pattern } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { gridless } from "./grids.js";
import { copyOf } from "./pieces.js";
import { type Frame, type Shot, frameOf, spriteOf } from "./sprites.js";

/** Few rules have this colour. */
const TINT: Colour = [200, 130, 255];
const OPACITY = 0.5;

export class Preview {
  #pattern: Pattern | undefined;
  #control = new AbortController();

  /** Works out what `start` gives, so many `generations` on. Tells whether no later call has come. */
  async aim(start: () => Pattern | undefined, generations: bigint): Promise<boolean> {
    this.#control.abort();
    const { signal } = (this.#control = new AbortController());
    // The calls that a drag has queued up then come first, and only the last does any work.
    await new Promise((resolve) => setTimeout(resolve));
    let first: Pattern | undefined;
    try {
      signal.throwIfAborted();
      first = start();
      const later = await first?.advanceAsync(generations, { signal });
      this.#pattern?.free();
      this.#pattern = later && borrow(later, living);
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    } finally {
      first?.free();
    }
  }

  clear(): void {
    this.#control.abort();
    this.#pattern?.free();
    this.#pattern = undefined;
  }

  frame(shot: Shot): Promise<Frame> {
    const look = { tint: TINT, opacity: OPACITY };
    return frameOf(this.#pattern ? [spriteOf(this.#pattern, shot, look)] : []);
  }
}

/** Without the trail that a History or Super rule leaves, which would hide what made it. */
function living(pattern: Pattern): Pattern {
  if (!/(History|Super)$/.test(gridless(pattern.rule))) return copyOf(pattern);
  return pattern.select(Array.from({ length: pattern.states >> 1 }, (_, at) => 2 * at + 1));
}
