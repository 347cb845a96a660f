// The files of rules that the user has given, which all tabs share: version 1 of their storage.

import { createStore, del, entries, set } from "idb-keyval";

import type { Content } from "../../src/index.js";

/** Each is under the name of its file. */
interface Value {
  version: 1;
  content: Content;
}

const store = createStore("hashlife rules", "files");

export async function readRuleFiles(): Promise<[name: string, content: Content][]> {
  const all = await entries<string, Value | { version: unknown }>(store);
  return all.flatMap(([name, value]) =>
    value.version === 1 ? [[name, (value as Value).content]] : [],
  );
}

export function keepRuleFile(name: string, content: Content): Promise<void> {
  return set(name, { version: 1, content } satisfies Value, store);
}

export function forgetRuleFile(name: string): Promise<void> {
  return del(name, store);
}
