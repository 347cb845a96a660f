// What is kept of a tab: version 2 of the storage.

import type { View } from "../stage.js";

/** Where the user is, in time and on the plane. */
export interface Place {
  /** In decimal. */
  generation: string;
  stepLog2: number;
  view: View;
}

/** All that is small. */
export interface Label {
  version: 2;
  /** Stands for the tab. */
  key: string;
  /** The file that the page was served with, or "". */
  source: string;
  /** Stands for the start, and is new with each change to that. */
  edition: string;
  /** When a user opened or changed the start, as `Date.now` has it. 0 if the page chose it. */
  changed: number;
  /** Whether the tab has a copy of the start in its own storage. */
  hasSpare: boolean;
  /** Version 1 had none. */
  place?: Place;
}

export interface Kept {
  label: Label;
  /** The macrocell of the pattern as it was opened or last changed. */
  start: string;
  /** That of a later generation, which saves stepping to the one of `place` from the start. */
  later?: string;
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
