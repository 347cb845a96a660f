// Questions about a pattern, given as text. They cannot pause, so each has a worker to itself, which
// the page ends to stop it.

import { type Census, type Identity, Pattern, type Watch } from "../../src/index.js";

type Listener = Watch["onProgress"];

export interface Sample {
  generation: bigint;
  population: bigint;
}

const MAX_SAMPLES = 256n;

function read(text: string): Pattern {
  return Pattern.parse(text, { allStates: true });
}

export function identify(text: string, onProgress: Listener): Identity {
  return read(text).identify({ onProgress });
}

export function census(text: string, onProgress: Listener): Census {
  return read(text).census({ onProgress });
}

/** Samples up to generation `last`. They are a power of two apart, which is the cheapest step. */
export function growth(text: string, last: bigint, onSample: (sample: Sample) => void): Sample[] {
  const samples = [];
  let [pattern, stride] = [read(text), 1n];
  while (pattern.generation + stride * MAX_SAMPLES < last) stride *= 2n;
  for (;;) {
    const { generation, population } = pattern;
    samples.push({ generation, population });
    onSample({ generation, population });
    if (generation >= last) return samples;
    const next = pattern.advance(last - generation < stride ? last - generation : stride);
    pattern.free();
    pattern = next;
  }
}
