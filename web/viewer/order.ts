// Doing things in the order in which the user has asked for them.

/** A step that was asked for so long ago no longer holds anything up. */
const PATIENCE_MILLISECONDS = 1000;

/**
 * The worker gives up a step for the next call that comes. So that quick keys lose no step, calls
 * wait here for it, unless it is a long one.
 */
export class Order {
  /** Settles when the last step is over or has had its time. */
  #hold: Promise<void> | undefined;

  /** Does `work` at once, unless a step holds it up. */
  async next<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.#hold) await this.#hold;
    return work();
  }

  /** The same for a step, which holds up what comes after it. */
  step(work: () => Promise<void>): Promise<void> {
    const done = this.next(work);
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
    const hold = Promise.race([done.catch(() => undefined), patience]).then(() => {
      if (this.#hold === hold) this.#hold = undefined;
    });
    this.#hold = hold;
    return done;
  }
}
