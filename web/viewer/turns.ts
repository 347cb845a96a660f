// Opening one thing at a time, and knowing what has been overtaken.

export class Turns {
  readonly #onBusy: (isBusy: boolean) => void;
  #queue: Promise<unknown> = Promise.resolve();
  /** Each turn has a number. These are not over, and this is the latest of the user's to go well. */
  readonly #pending = new Set<number>();
  #latest = 0;
  #count = 0;

  constructor(onBusy: (isBusy: boolean) => void) {
    this.#onBusy = onBusy;
  }

  take(work: () => Promise<void>): Promise<void> {
    return this.takeAfter(undefined, work);
  }

  /**
   * Others go ahead while `input` is on its way. `work` is told if it has been overtaken by one that
   * was asked for later, and `isUsers`.
   */
  async takeAfter<T>(
    input: T | Promise<T>,
    work: (input: T, isOvertaken: boolean) => Promise<void>,
    isUsers = true,
  ): Promise<void> {
    const number = ++this.#count;
    this.#pending.add(number);
    this.#onBusy(true);
    try {
      const given = await input;
      const turn = this.#queue.then(async () => {
        await work(given, number < this.#latest);
        if (isUsers) this.#latest = Math.max(this.#latest, number);
      });
      this.#queue = turn.catch(() => undefined);
      await turn;
    } finally {
      this.#pending.delete(number);
      this.#onBusy([...this.#pending].some((other) => other > this.#latest));
    }
  }
}
