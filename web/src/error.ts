/** The sorts of error that a caller may want to treat differently. More may be added. */
export type ErrorKind = "invalid-input" | "limit" | "out-of-memory";

/** Why a call failed. A failed call leaves its inputs, and the module, as they were. */
export class HashlifeError extends Error {
  override readonly name = "HashlifeError";
  readonly kind: ErrorKind;
  /** The line of the input that is at fault, counted from 1, if there is one. */
  readonly line: number | undefined;

  constructor(kind: ErrorKind, message: string, line?: number) {
    super(message);
    this.kind = kind;
    this.line = line;
  }
}
