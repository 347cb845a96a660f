// Questions about a pattern, given as text. They cannot pause, so each has a worker to itself, which
// the page ends to stop it.

import { type Census, type Identity, Pattern, type Watch } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { type Growth, measure } from "./growth.js";

type Listener = Watch["onProgress"];

export function identify(text: string, onProgress: Listener): Identity {
  return Pattern.parse(text).identify({ onProgress });
}

export function census(text: string, onProgress: Listener): Census {
  return Pattern.parse(text).census({ onProgress });
}

export function growth(
  text: string,
  last: bigint,
  onGrowth: (growth: Growth) => void,
  onProgress: Listener,
): Growth {
  return borrow(Pattern.parse(text), (start) => measure(start, last, onGrowth, onProgress));
}
