// Time: what is shown, what is being worked towards, and whether play goes on.

import { proxy } from "comlink";

import { attempt, say } from "./messages.js";
import { Order } from "./order.js";
import type { Goal } from "./worker/session.js";
import type { About, Status } from "./worker/status.js";
import type { Remotes } from "./workers.js";

/** The least time from one step to the next in play. */
const PACE_MILLISECONDS = 33;

/** The engine refuses about as much in WebAssembly. */
export const MAX_STEP_LOG2 = 500;

type Journey = (remote: Remotes) => Promise<Status | null>;

/**
 * Sends "pattern" for each new status, "about" for each new description, "change" for a new start,
 * and "work" for the rest.
 */
export class Player extends EventTarget {
  readonly remote: Remotes;
  status: Status | undefined;
  about: About | undefined;
  isPlaying = false;
  stepLog2 = 0;
  /** The part of a step that is done, while one is being taken. */
  progress: number | undefined;
  /** The milliseconds that all finished steps have taken. */
  effort = 0;
  /** Counts the calls to go somewhere or to stop. Only the last is still wanted. */
  #turn = 0;
  /** Counts the calls to stop, which also give up the steps that wait. */
  #stops = 0;
  readonly #order = new Order();

  constructor(remote: Remotes) {
    super();
    this.remote = remote;
    void remote.session.watch(
      proxy((fraction: number) => {
        if (this.progress !== undefined) this.#work(fraction);
      }),
    );
  }

  on(type: "pattern" | "about" | "change" | "work", listener: () => void): void {
    this.addEventListener(type, listener);
  }

  /** The generations of one step. */
  get stride(): bigint {
    return 1n << BigInt(this.stepLog2);
  }

  /** Makes `call` after all that has been asked for so far. Play goes on. */
  ask<T>(call: (remote: Remotes) => T | Promise<T>): Promise<T> {
    return this.#order.next(() => call(this.remote));
  }

  /** The same, but play and any long step end first. */
  pauseFor<T>(call: (remote: Remotes) => T | Promise<T>): Promise<T> {
    return this.ask((remote) => {
      this.#halt();
      return call(remote);
    });
  }

  pause(): Promise<void> {
    return this.pauseFor(() => undefined);
  }

  /** Pauses, and shows what `call` leads to. */
  async change(call: (remote: Remotes) => Promise<Status>): Promise<void> {
    this.#show(await this.pauseFor(call));
  }

  /** The same for a call that shows its progress, and gives null if it is stopped. */
  run(call: Journey): Promise<void> {
    const stops = this.#stops;
    return this.#order.step(async () => {
      if (stops !== this.#stops) return;
      if (this.isPlaying) this.#halt();
      await this.#reach(call, ++this.#turn);
    });
  }

  setStep(log2: number): void {
    this.stepLog2 = Math.min(MAX_STEP_LOG2, Math.max(0, Math.round(log2)));
    this.#work(this.progress);
  }

  async step(direction: 1n | -1n): Promise<void> {
    await this.go({ by: direction * this.stride });
  }

  async go(goal: Goal): Promise<void> {
    await this.run(({ session }) => session.go(goal));
  }

  playOrPause(): Promise<void> {
    const stops = this.#stops;
    return this.ask(() => {
      const plays = !this.isPlaying && stops === this.#stops;
      this.#halt();
      if (plays) this.#play();
    });
  }

  /** At once, however short the step is. */
  stop(): void {
    this.#stops += 1;
    this.#halt();
  }

  #play(): void {
    this.isPlaying = true;
    const turn = this.#turn;
    attempt(async () => {
      while (turn === this.#turn) {
        const pace = new Promise((resolve) => setTimeout(resolve, PACE_MILLISECONDS));
        await this.#reach(({ session }) => session.go({ by: this.stride }), turn);
        await pace;
      }
    });
  }

  #halt(): void {
    this.#turn += 1;
    this.isPlaying = false;
    void this.remote.session.stop();
    this.#work(undefined);
  }

  async #reach(call: Journey, turn: number): Promise<void> {
    this.#work(0);
    try {
      const began = performance.now();
      const status = await call(this.remote);
      if (status) {
        this.effort += performance.now() - began;
        this.#show(status);
      }
      if (turn === this.#turn) this.#work(undefined);
    } catch (error) {
      if (turn === this.#turn) this.#halt();
      throw error;
    }
  }

  #work(progress: number | undefined): void {
    this.progress = progress;
    this.dispatchEvent(new Event("work"));
  }

  #show(status: Status): void {
    const isChange = status.revision !== this.status?.revision;
    [this.status, this.about] = [status, status.about ?? this.about];
    if (status.warnings.length > 0) say("warning", status.warnings.join("\n"));
    if (status.about) this.dispatchEvent(new Event("about"));
    this.dispatchEvent(new Event("pattern"));
    if (isChange) this.dispatchEvent(new Event("change"));
  }
}
