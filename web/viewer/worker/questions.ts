// Questions about a pattern, given as text. They cannot pause, so each has a worker to itself, which
// the page ends to stop it.

import type { Census, Identity, Watch } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { type Growth, measure } from "./growth.js";
import { read } from "./read.js";

type Listener = Watch["onProgress"];

export function identify(text: string, onProgress: Listener): Identity {
  return read(text).identify({ onProgress });
}

export function census(text: string, onProgress: Listener): Census {
  return read(text).census({ onProgress });
}

export function growth(
  text: string,
  last: bigint,
  onGrowth: (growth: Growth) => void,
  onProgress: Listener,
): Growth {
  return borrow(read(text), (start) => measure(start, last, onGrowth, onProgress));
}
