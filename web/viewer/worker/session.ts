// The open pattern: opening it, and moving through its generations and its history.

import {
  type Content,
  type Format,
  HashlifeError,
  Pattern,
  type RuleOptions,
} from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { exact } from "../numbers.js";
import { loose } from "./grids.js";
import { History } from "./history.js";
import type { Piece } from "./pieces.js";
import { type Status, describe } from "./status.js";

/** A generation, or a number of them after the one that is shown or being worked towards. */
export type Goal = { to: bigint } | { by: bigint };

/** The content of a file, or a well-known pattern. */
export type Source = { content: Content; fileName?: string } | { name: string };

export class Session {
  readonly history = new History();
  #hand: Piece | undefined;
  /** The rule files that the user has given. */
  #rules: Record<string, Content> = {};
  #journey: { generation: bigint; control: AbortController } | undefined;
  #onProgress: ((fraction: number) => void) | undefined;

  /** `onProgress` is told how far each step has come. */
  watch(onProgress: (fraction: number) => void): void {
    this.#onProgress = onProgress;
  }

  /** What is about to be put down. The session owns it. */
  get hand(): Piece | undefined {
    return this.#hand;
  }

  set hand(piece: Piece | undefined) {
    this.#hand?.cells.free();
    this.#hand = piece;
  }

  /** The selection as a piece, and the pattern without it. The history owns both. */
  lift(): { piece: Piece; rest: Pattern } | undefined {
    const { current, selection } = this.history.now;
    if (!selection) return undefined;
    let { split } = selection;
    if (!split) {
      split = borrow(current.crop(selection.box), (inside) => ({
        cells: loose(inside, current),
        rest: current.difference(inside),
      }));
      this.history.select({ ...selection, split });
    }
    return { piece: { cells: split.cells, box: selection.box }, rest: split.rest };
  }

  /** A pattern with no name takes that of its file. */
  read(source: Source, warnings: string[]): Pattern {
    if ("name" in source) return Pattern.named(source.name);
    return borrow(Pattern.parse(source.content, this.#options(warnings)), (pattern) => {
      const { notes } = pattern;
      return pattern.withNotes({ ...notes, name: notes.name ?? source.fileName });
    });
  }

  open(source: Source): Status {
    const warnings: string[] = [];
    const pattern = this.read(source, warnings);
    return { ...this.#jump(() => this.history.change(pattern)), warnings };
  }

  /** Opens `start`, and shows `later`, a generation of it, unless that is after `generation`. */
  resume(start: string, later: string | undefined, generation: bigint): Status {
    const status = this.open({ content: start });
    try {
      if (later === undefined) return status;
      const pattern = Pattern.parse(later);
      if (pattern.generation <= generation) this.history.visit(pattern);
      else pattern.free();
    } catch {
      // Stepping from the start gives the same.
    }
    return { ...status, ...this.status() };
  }

  /** An empty pattern under the same rule. */
  clear(): Status {
    const { current } = this.history.now;
    const blank = borrow(current.difference(current), (empty) =>
      borrow(empty.withGeneration(0), (first) => first.withNotes({})),
    );
    return this.#jump(() => this.history.change(blank));
  }

  /** Fails if the file of a `rule` is at fault. */
  checkRuleFile(rule: string, fileName: string, content: Content): void {
    const rules = { [fileName]: content };
    borrow(Pattern.fromCells([]), (blank) => blank.withRule(`${rule}:T1,1`, { rules }).free());
  }

  /** Sets the files, by their names, in which the rules of patterns are looked up. */
  useRuleFiles(rules: Record<string, Content>): void {
    this.#rules = rules;
  }

  /** The rule that the pattern has already changes nothing. */
  setRule(rule: string): Status {
    const [{ current }, warnings] = [this.history.now, [] as string[]];
    const pattern = current.withRule(rule, this.#options(warnings));
    const looks = (one: Pattern): string => JSON.stringify({ ...describe(one), grid: null });
    const isSame = pattern.equals(current) && looks(pattern) === looks(current);
    const status = this.#jump(() => (isSame ? pattern.free() : this.history.change(pattern)));
    return { ...status, warnings };
  }

  undo(): Status {
    return this.#jump(() => this.history.undo());
  }

  redo(): Status {
    return this.#jump(() => this.history.redo());
  }

  reset(): Status {
    return this.#jump(() => this.history.visit(this.history.now.start));
  }

  /** Gives null if it is stopped, by `stop` or by any other change. */
  async go(goal: Goal): Promise<Status | null> {
    const { start, current } = this.history.now;
    let generation = "to" in goal ? goal.to : (this.#journey ?? current).generation + goal.by;
    if (generation < start.generation) {
      if ("to" in goal) {
        throw new Error(
          `The pattern starts at generation ${exact(start.generation)}, where it was opened or last changed.`,
        );
      }
      generation = start.generation;
    }
    try {
      const from = this.history.nearest(generation);
      const later = await this.travel(from, generation - from.generation, generation);
      if (later) this.history.visit(later);
      return later && this.status();
    } catch (error) {
      const isFull = error instanceof HashlifeError && error.kind === "out-of-memory";
      if (isFull && this.history.dropTrail()) return this.go({ to: generation });
      throw error;
    }
  }

  /** Advances `from`, unless it is stopped. The open pattern is then to be at `generation`. */
  async travel(from: Pattern, by: bigint, generation: bigint): Promise<Pattern | null> {
    this.stop();
    const journey = (this.#journey = { generation, control: new AbortController() });
    const [{ signal }, onProgress] = [journey.control, this.#onProgress];
    try {
      return await from.advanceAsync(by, { signal, onProgress });
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      if (this.#journey === journey) this.#journey = undefined;
    }
  }

  stop(): void {
    this.#journey?.control.abort();
    this.#journey = undefined;
  }

  text(which: "start" | "current", format: Format): string {
    return this.history.now[which].toText(format);
  }

  status(): Status {
    const { now, canUndo, canRedo } = this.history;
    const { generation, population, boundingBox: bounds } = now.current;
    return {
      ...{ generation, population, bounds, canUndo, canRedo },
      firstGeneration: now.start.generation,
      revision: now.revision,
      selection: now.selection?.box ?? null,
      hand: this.#hand?.box ?? null,
      warnings: [],
    };
  }

  #options(warnings: string[]): RuleOptions {
    return { rules: this.#rules, onWarning: (text) => warnings.push(text) };
  }

  /** The rule may be another after `move`, and what is in the hand may not suit that. */
  #jump(move: () => void): Status {
    this.stop();
    this.hand = undefined;
    move();
    return { ...this.status(), about: describe(this.history.now.current) };
  }
}
