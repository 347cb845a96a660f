import { type Content, borrow, bytesOf, textOf, upTo } from "./values.js";
import * as wasm from "./wasm.js";

export interface EngineOptions {
  /** The most bytes to take. The default is 1 GiB, and all engines together have under 4 GiB. */
  memoryLimit?: number;
  /** When steps keep opposing streams of spaceships apart. Results do not depend on it. */
  layers?: "auto" | "on" | "off";
  /** When cells are stepped in place, without the memo. Results do not depend on it. */
  direct?: "auto" | "on" | "off";
  /** Where the memo meets the pattern, such as "30,15". Results do not depend on it. */
  lattice?: "auto" | `${number},${number}`;
}

/** Holds patterns and all that has been worked out about them. Make one only to set limits. */
export class Engine {
  /** @internal */
  readonly raw: wasm.Engine;

  constructor({
    memoryLimit,
    layers = "auto",
    direct = "auto",
    lattice = "auto",
  }: EngineOptions = {}) {
    if (memoryLimit !== undefined) upTo(2 ** 32 - 1, memoryLimit, "the memory limit");
    this.raw = new wasm.Engine(
      memoryLimit,
      textOf(layers, "layers"),
      textOf(direct, "direct"),
      textOf(lattice, "lattice"),
    );
  }

  get memoryLimit(): number {
    return this.raw.memoryLimit();
  }

  /** The bytes that the engine's store has now. */
  get memoryUsed(): number {
    return this.raw.memoryUsed();
  }

  /** Forgets all that no pattern needs. The engine does this by itself when it has to. */
  collectGarbage(): void {
    this.raw.collectGarbage();
  }
}

// JavaScript frees nothing until a task ends, so an engine for each pattern would fill the memory.
const shared = new Engine();

export interface RuleOptions {
  /** The contents of `.rule`, `.table` and `.tree` files, by the names of the files. */
  rules?: Readonly<Record<string, Content>>;
  /** Is told what the user should know about how the input was read. */
  onWarning?: (warning: string) => void;
}

export interface LoadOptions extends RuleOptions {
  /** Takes the place of the file's rule. A two-state rule drops the marks of a History file. */
  rule?: string;
  /** In place of the engine that all other patterns share. */
  engine?: Engine;
}

/** @internal */
export function load(
  { engine = shared, rule, rules = {}, onWarning }: LoadOptions,
  read: (loader: wasm.Loader) => wasm.Pattern,
): wasm.Pattern {
  if (rule !== undefined) textOf(rule, "a rule");
  return borrow(new wasm.Loader(engine.raw, rule), (loader) => {
    for (const [name, file] of Object.entries(rules)) loader.addRuleFile(name, bytesOf(file));
    const pattern = read(loader);
    for (const warning of loader.warnings()) onWarning?.(warning);
    return pattern;
  });
}
