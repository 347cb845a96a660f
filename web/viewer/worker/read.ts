// Reading a pattern's file whole.

import { type Content, type LoadOptions, Pattern } from "../../src/index.js";

export function read(content: Content, options: LoadOptions = {}): Pattern {
  return Pattern.parse(content, { ...options, allStates: true });
}
