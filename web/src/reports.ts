// Answers with many fields. docs/analysis.md says what each means.

import type { Rect } from "./values.js";

/** How far something moves in one period, right and down. */
export type Displacement = [dx: bigint, dy: bigint];

// Generated from the Rust structs by tests/suite/declarations. Do not edit from here on.

/**
 * The cycle that a pattern falls into. If its kind is unknown, there was no repeat in `searched`
 * generations, and all that is optional but `growth` is `null`.
 */
export interface Identity {
  /** What the pattern turns into. */
  kind: "empty" | "still-life" | "oscillator" | "spaceship" | "unknown";
  /**
   * The fewest generations after which it repeats: 1 if it is empty, and otherwise even under a B0
   * rule whose background blinks.
   */
  period: bigint | null;
  /** How far it moves right and down in one period. */
  displacement: Displacement | null;
  /** The first generation that is in the cycle, and not before the pattern's own. */
  onset: bigint | null;
  /**
   * Its apgcode, such as `xq4_153`, or `ov_q270` if it is too large to spell out. Catagolue's
   * census has the same codes, but turns to `ov_` names at a smaller size. On a bounded grid there
   * is none unless the same cells cycle alike on the plane. Nor is there one under a rule that
   * allows no census.
   */
  apgcode: string | null;
  /** How many generations the search has covered. */
  searched: bigint;
  /** How it grows, if the kind is unknown and the population was seen to rise. */
  growth: Grower | null;
  /** The figures of its cycle, if it has one and they were asked for. */
  stats?: Stats;
}

/**
 * How a pattern grows.
 *
 * For a gun, a puffer or a rake, cells were compared to prove this: a part of the pattern, run
 * alone for `period` generations, gives itself moved by `displacement` and the objects in `emits`.
 * That is all that the pattern gains, and the part was still there when the search ended.
 */
export interface Grower {
  /** What sort of thing it is. */
  kind: "gun" | "puffer" | "rake" | "other";
  /**
   * The fewest generations after which its source repeats. `null` if no source was found, which is
   * the kind `other`.
   */
  period: bigint | null;
  /** How far the source moves right and down in one period. */
  displacement: Displacement | null;
  /** How many of each object it emits in one period, by apgcode. */
  emits: Record<string, number>;
  /**
   * The power of time that the population rises with: 1 if there is a period, and otherwise an
   * estimate from the end of the search, such as 2.01 for a breeder.
   */
  exponent: number;
}

/**
 * The figures of a still life, an oscillator or a spaceship, as LifeWiki defines them. They are
 * there if they were asked for.
 *
 * The rules are `null` on a bounded grid, under a rule with B0 or a longer range, and for more than
 * 2^22 cells.
 */
export interface Stats {
  /** The fewest live cells in a phase. */
  minPopulation: bigint;
  /** The most live cells in a phase. */
  maxPopulation: bigint;
  /** The cells that change in a generation, on average. */
  heat: number;
  /** The cells that change at some time. This and the next two are `null` for a spaceship. */
  rotor: bigint | null;
  /** The cells that are always alive. */
  stator: bigint | null;
  /** The rotor's share of the rotor and the stator together. */
  volatility: number | null;
  /**
   * The rule with the fewest births and survivals in which it runs the same. This is a rule of
   * plain counts if the pattern's own is, or else an isotropic one if that is, or else a MAP.
   */
  minRule: string | null;
  /** The one with the most. It runs the same in every rule between the two. */
  maxRule: string | null;
  /** As `minRule`, among isotropic rules. `null` if the pattern's own is not one. */
  minIsotropicRule: string | null;
  /** As `maxRule`, among isotropic rules. */
  maxIsotropicRule: string | null;
}

/** The objects that a pattern settles into. */
export interface Census {
  /** Whether the pattern settled. */
  fate: "settled" | "growing" | "unsettled";
  /**
   * If it did, the first generation from which it is nothing but the objects, each running as it
   * would alone. This is not before the pattern's own generation.
   */
  settledAt: bigint | null;
  /** How many there are of each object, by apgcode. Empty unless the pattern settled. */
  objects: Record<string, number>;
  /** The generation at which the census stopped. */
  generation: bigint;
  /** The population at that generation. */
  population: bigint;
  /**
   * Each object at that generation, from the top down, if they were asked for. Empty unless the
   * pattern settled.
   */
  parts?: Part[];
}

/** An object of a `Census`, at the census's generation. */
export interface Part {
  /** Its apgcode. */
  apgcode: string;
  /** Its common name, such as `block`, if it has one. */
  name: string | null;
  /** The box around its cells. */
  boundingBox: Rect;
  /** The fewest generations after which it repeats. */
  period: bigint;
  /** How far it moves right and down in one period. */
  displacement: Displacement;
  /**
   * For a glider, the diagonal that it flies along: x − y if it goes south-east or north-west, and
   * otherwise x + y. (x, y) is the middle of its box in the phase `bo$2bo$3o!`, flipped to face its
   * way.
   */
  lane?: bigint;
  /** For a glider, the generation at which it has that phase with x = 0, or would have had. */
  timing?: bigint;
}

/** Where a template occurs in a pattern. */
export interface Matches {
  /** How many matches there are in all. */
  count: bigint;
  /** The first of them by y and then by x, up to the limit. */
  matches: Match[];
}

/**
 * A place where a template occurs: advanced by `phase`, then transformed by `symmetry`, and then
 * translated by (`x`, `y`).
 */
export interface Match {
  /** How far the template is moved to the right. */
  x: bigint;
  /** How far it is moved down. */
  y: bigint;
  /** How it is turned or flipped about (0, 0). Of several that fit, this is the first. */
  symmetry: "identity" | "rotate90" | "rotate180" | "rotate270" | "flip_x" | "flip_y" | "transpose" | "anti_transpose";
  /** By how many generations it is advanced. */
  phase: bigint;
}

/** What a file says about its pattern. Notes pass on to all that is made from the pattern. */
export interface Notes {
  /** What the pattern is called. */
  name: string | null;
  /** Who found or built it. */
  author: string | null;
  /** Any other text, a line each. */
  comments: string[];
}

/** A well-known pattern of Life, which `Pattern.named` makes. */
export interface NamedPattern {
  /** One word for it, such as `lwss`. */
  name: string;
  /** What people call it, such as `lightweight spaceship`. */
  title: string;
  /** What it does. */
  about: string;
  /** Who found it and when, or `finder unrecorded`. */
  credit: string;
  /** What a census or a soup search calls it. */
  apgcode: string | null;
}

// The generated part ends here.
