// The population over a span of generations.

import type { Pattern, Watch } from "../../src/index.js";
import { share } from "../numbers.js";

export interface Sample {
  generation: bigint;
  population: bigint;
}

export interface Growth {
  /** The generations from one that was counted to the next. */
  stride: bigint;
  /** In order. They include the first, the last, the least and the most of all that were counted. */
  samples: Sample[];
}

/** A chart is about so many pixels wide. */
const COLUMNS = 256n;

/** Each generation of so long a span is counted, whatever the pattern. */
const SHORT_SPAN = 10_000n;
/** So is each of a span up to this, if the span times the population is at most `CHEAP_WORK`. */
const CHEAP_SPAN = 100_000n;
const CHEAP_WORK = 200_000_000n;

/**
 * Takes samples up to generation `last`, and tells `onGrowth` after each. Then, if the span is short,
 * it counts every generation.
 */
export function measure(
  start: Pattern,
  last: bigint,
  onGrowth: (growth: Growth) => void,
  onProgress: Watch["onProgress"],
): Growth {
  const [first, span] = [start.generation, last - start.generation];
  const rough: Growth = { stride: 1n, samples: [] };
  // A power of two is the cheapest step.
  while (rough.stride * COLUMNS < span) rough.stride *= 2n;
  for (const sample of walk(start, last, rough.stride)) {
    rough.samples.push(sample);
    onGrowth(rough);
    onProgress?.(share(sample.generation - first, span));
  }
  const isCheap = rough.samples.every(({ population }) => span * population <= CHEAP_WORK);
  if (rough.stride === 1n || span > (isCheap ? CHEAP_SPAN : SHORT_SPAN)) return rough;

  const [samples, column]: [Sample[], Sample[]] = [[], []];
  for (const sample of walk(start, last, 1n)) {
    column.push(sample);
    const { generation } = sample;
    if ((generation - first) % rough.stride !== 0n && generation < last) continue;
    const wanted = [...extremes(column), ...(generation === last ? [sample] : [])];
    samples.push(...column.splice(0).filter((one) => wanted.includes(one)));
    onProgress?.(share(generation - first, span));
  }
  return { stride: 1n, samples };
}

/** The earliest sample of the least population, and that of the most. Nothing if there are none. */
export function extremes(samples: Sample[]): [least: Sample, most: Sample] | [] {
  if (samples.length === 0) return [];
  return [
    samples.reduce((least, one) => (one.population < least.population ? one : least)),
    samples.reduce((most, one) => (one.population > most.population ? one : most)),
  ];
}

function* walk(start: Pattern, last: bigint, stride: bigint): Generator<Sample> {
  const run = start.simulation();
  try {
    for (;;) {
      const { generation, population } = run;
      yield { generation, population };
      const rest = last - generation;
      if (rest <= 0n) return;
      run.step(rest < stride ? rest : stride);
    }
  } finally {
    run.free();
  }
}
