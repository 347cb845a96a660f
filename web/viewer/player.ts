// Time: what is shown, what is being worked towards, and whether play goes on.

import { proxy } from "comlink";

import { attempt, say } from "./messages.js";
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

  /** Stops, and shows what `call` leads to. */
  async change(call: (remote: Remotes) => Promise<Status>): Promise<void> {
    this.stop();
    this.#show(await call(this.remote));
  }

  /** The same for a call that shows its progress, and gives null if it is stopped. */
  async run(call: Journey): Promise<void> {
    if (this.isPlaying) this.stop();
    await this.#reach(call, ++this.#turn);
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

  play(): void {
    this.stop();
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

  stop(): void {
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
      if (turn === this.#turn) this.stop();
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
