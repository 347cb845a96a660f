// Questions about a pattern, given as text. They cannot pause, so each has a worker to itself, which
// the page ends to stop it.

import { type Census, type Heat, type Identity, Pattern, type Watch } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { type Growth, measure } from "./growth.js";
import { type Frame, type Shot, backgroundOf, frameOf, spriteOf } from "./sprites.js";

type Listener = Watch["onProgress"];

export class Questions {
  #heat: Heat | undefined;

  identify(text: string, onProgress: Listener): Identity {
    return Pattern.parse(text).identify({ onProgress });
  }

  census(text: string, onProgress: Listener): Census {
    return Pattern.parse(text).census({ parts: true, onProgress });
  }

  growth(
    text: string,
    last: bigint,
    onGrowth: (growth: Growth) => void,
    onProgress: Listener,
  ): Growth {
    return borrow(Pattern.parse(text), (start) => measure(start, last, onGrowth, onProgress));
  }

  /** The worker keeps the counts, to draw them. */
  countHeat(text: string, generations: bigint, onProgress: Listener): void {
    this.#heat = Pattern.parse(text).heat(generations, { onProgress });
  }

  heatFrame(shot: Shot): Promise<Frame> {
    const heat = this.#heat;
    return frameOf(heat ? [spriteOf(heat, shot, { clear: backgroundOf(heat), opacity: 0.7 })] : []);
  }
}
