// Answers with many fields. docs/analysis.md says what each means.

import type { Rect } from "./values.js";

/** How far something moves in one period, right and down. */
export type Displacement = [dx: bigint, dy: bigint];

/** The cycle that a pattern falls into, or how it grows. */
export interface Identity {
  kind: "empty" | "still-life" | "oscillator" | "spaceship" | "unknown";
  period: bigint | null;
  displacement: Displacement | null;
  /** The first generation of the cycle. */
  onset: bigint | null;
  apgcode: string | null;
  /** How many generations were looked at. */
  searched: bigint;
  growth: Grower | null;
  stats?: Stats;
}

export interface Grower {
  kind: "gun" | "puffer" | "rake" | "other";
  period: bigint | null;
  displacement: Displacement | null;
  /** How many of each apgcode it makes in one period. */
  emits: Record<string, number>;
  /** An estimate of the exponent of the population against time. */
  exponent: number;
}

export interface Stats {
  minPopulation: bigint;
  maxPopulation: bigint;
  heat: number;
  rotor: bigint | null;
  stator: bigint | null;
  volatility: number | null;
  minRule: string | null;
  maxRule: string | null;
  minIsotropicRule: string | null;
  maxIsotropicRule: string | null;
}

/** What a pattern settles into. */
export interface Census {
  fate: "settled" | "growing" | "unsettled";
  settledAt: bigint | null;
  /** How many there are of each apgcode. */
  objects: Record<string, number>;
  generation: bigint;
  population: bigint;
  parts?: Part[];
}

/** One object of a census, and where it is. */
export interface Part {
  apgcode: string;
  name: string | null;
  boundingBox: Rect;
  displacement: Displacement;
  period: bigint;
  /** Only a glider has these two. */
  lane?: bigint;
  timing?: bigint;
}

/** What a file says about its pattern. */
export interface Notes {
  name: string | null;
  author: string | null;
  comments: string[];
}

/** A pattern that `Pattern.named` knows. */
export interface NamedPattern {
  name: string;
  title: string;
  about: string;
  credit: string;
  apgcode: string | null;
}

/** @internal The command's JSON, with BigInts and under Rust's names in camel case. */
export function report(json: string): unknown {
  return JSON.parse(json, (key, value: unknown) => {
    if (typeof value === "string") return /^-?\d+$/.test(value) ? BigInt(value) : value;
    const isKeyedByApgcode = key === "objects" || key === "emits";
    if (typeof value !== "object" || !value || Array.isArray(value) || isKeyedByApgcode)
      return value;
    const { dx, dy, ...fields } = value as Record<string, unknown>;
    if (dx !== undefined) fields.displacement = dx === null ? null : [dx, dy];
    return Object.fromEntries(Object.entries(fields).map(([name, field]) => [camel(name), field]));
  });
}

function camel(name: string): string {
  if (name === "bbox") return "boundingBox";
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}
