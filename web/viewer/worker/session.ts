// The open pattern, and all that the page can do with it.

import { transfer } from "comlink";

import { type Content, type Format, HashlifeError, Pattern, type Rect } from "../../src/index.js";
import { borrow } from "../../src/values.js";
import { History } from "./history.js";
import { type Status, describe, gridOf } from "./status.js";

export type Cell = readonly [x: bigint, y: bigint];

/** A generation, or a number of them after the one that is shown or being worked towards. */
export type Goal = { to: bigint } | { by: bigint };

export class Session {
  readonly #history = new History();
  /** The rule files that the user has given. */
  #rules: Record<string, Content> = {};
  #journey: { generation: bigint; control: AbortController } | undefined;
  /** The state that the stroke in hand draws, and whether it has changed anything yet. */
  #stroke = { state: 0, hasChanged: false };
  #onProgress: ((fraction: number) => void) | undefined;

  /** `onProgress` is told how far each step has come. */
  watch(onProgress: (fraction: number) => void): void {
    this.#onProgress = onProgress;
  }

  /** A pattern with no name takes that of its file. */
  open(content: Content, fileName: string | null = null): Status {
    return this.#change((options) =>
      borrow(Pattern.parse(content, options), (pattern) => {
        const { notes } = pattern;
        return pattern.withNotes({ ...notes, name: notes.name ?? fileName });
      }),
    );
  }

  /** Opens `start`, and shows `later`, a generation of it, unless that is after `generation`. */
  resume(start: string, later: string | undefined, generation: bigint): Status {
    const status = this.open(start);
    try {
      if (later === undefined) return status;
      const pattern = Pattern.parse(later);
      if (pattern.generation <= generation) this.#history.visit(pattern);
      else pattern.free();
    } catch {
      // Stepping from the start gives the same.
    }
    return { ...status, ...this.#status() };
  }

  openNamed(name: string): Status {
    return this.#change(() => Pattern.named(name));
  }

  /** An empty pattern under the same rule. */
  clear(): Status {
    const { current } = this.#history.now;
    return this.#change(() =>
      borrow(current.difference(current), (empty) =>
        borrow(empty.withGeneration(0), (first) => first.withNotes({})),
      ),
    );
  }

  /** Keeps a rule's file for the patterns that name it, unless it is at fault. Gives its name. */
  addRule(fileName: string, content: Content): string {
    const [rule, rules] = [fileName.replace(/\.\w+$/, ""), { ...this.#rules, [fileName]: content }];
    borrow(Pattern.fromCells([]), (blank) => blank.withRule(`${rule}:T1,1`, { rules }).free());
    this.#rules = rules;
    return rule;
  }

  setRule(rule: string): Status {
    return this.#change((options) => this.#history.now.current.withRule(rule, options));
  }

  /** Gives `cells` a state. A stroke that `begins` on a cell of that state erases instead. */
  draw(cells: Cell[], state: number, begins: boolean): Status {
    this.stop();
    const { current } = this.#history.now;
    if (begins && cells[0]) {
      this.#stroke = { state: current.state(...cells[0]) === state ? 0 : state, hasChanged: false };
    }
    // A stroke ends at the edge of a grid, and does not come back at the other side.
    const grid = gridOf(current);
    const isOnGrid = ([x, y]: Cell) =>
      !grid || (x >= grid.x && x < grid.x + grid.width && y >= grid.y && y < grid.y + grid.height);
    let pattern = current;
    for (const cell of cells.filter(isOnGrid)) {
      const next = pattern.withState(...cell, this.#stroke.state);
      if (pattern !== current) pattern.free();
      pattern = next;
    }
    if (!pattern.equals(current)) {
      this.#history.change(pattern, this.#stroke.hasChanged);
      this.#stroke.hasChanged = true;
    } else if (pattern !== current) {
      pattern.free();
    }
    return this.#status();
  }

  undo(): Status {
    return this.#jump(() => this.#history.undo());
  }

  redo(): Status {
    return this.#jump(() => this.#history.redo());
  }

  reset(): Status {
    return this.#jump(() => this.#history.visit(this.#history.now.start));
  }

  /** Gives null if it is stopped, by `stop` or by any other change. */
  async go(goal: Goal): Promise<Status | null> {
    const { start, current } = this.#history.now;
    let generation = "to" in goal ? goal.to : (this.#journey ?? current).generation + goal.by;
    if (generation < start.generation) {
      if ("to" in goal) {
        throw new Error(
          `The pattern starts at generation ${start.generation}, where it was opened or last changed.`,
        );
      }
      generation = start.generation;
    }
    this.stop();
    const journey = (this.#journey = { generation, control: new AbortController() });
    const [{ signal }, onProgress] = [journey.control, this.#onProgress];
    try {
      const from = this.#history.nearest(generation);
      this.#history.visit(
        await from.advanceAsync(generation - from.generation, { signal, onProgress }),
      );
      return this.#status();
    } catch (error) {
      if (signal.aborted) return null;
      const isFull = error instanceof HashlifeError && error.kind === "out-of-memory";
      if (isFull && this.#history.dropTrail()) return await this.go({ to: generation });
      throw error;
    } finally {
      if (this.#journey === journey) this.#journey = undefined;
    }
  }

  stop(): void {
    this.#journey?.control.abort();
    this.#journey = undefined;
  }

  /** A pixel for each square of 2^`level` cells a side. */
  async frame(region: Rect, level: number): Promise<ImageBitmap> {
    const { data, width } = this.#history.now.current.toPixels({ region, zoom: `1/2^${level}` });
    const bitmap = await createImageBitmap(new ImageData(data, width));
    return transfer(bitmap, [bitmap]);
  }

  text(which: "start" | "current", format: Format): string {
    return this.#history.now[which].toText(format);
  }

  #change(
    make: (options: {
      rules: Record<string, Content>;
      onWarning: (text: string) => void;
    }) => Pattern,
  ): Status {
    const warnings: string[] = [];
    const pattern = make({ rules: this.#rules, onWarning: (text) => warnings.push(text) });
    return { ...this.#jump(() => this.#history.change(pattern)), warnings };
  }

  #jump(move: () => void): Status {
    this.stop();
    move();
    this.#stroke.hasChanged = false;
    return { ...this.#status(), about: describe(this.#history.now.current) };
  }

  #status(): Status {
    const { now, canUndo, canRedo } = this.#history;
    const { generation, population, boundingBox: bounds } = now.current;
    const firstGeneration = now.start.generation;
    return { generation, firstGeneration, population, bounds, canUndo, canRedo, warnings: [] };
  }
}
