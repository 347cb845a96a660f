// Reading version 1 of the storage, which had only the start.

import { createStore, del, get, keys, set } from "idb-keyval";

import type { Kept } from "./kept.js";

interface Value {
  version: 1;
  source: string;
  macrocell: string;
}

const store = createStore("hashlife", "patterns");

/** The oldest first. */
export function firstKeys(): Promise<string[]> {
  return keys<string>(store);
}

/** When the page that wrote under `key` was loaded. */
export function timeOf(key: string): number {
  return Date.parse(key.split(" ")[0] ?? "");
}

/** What this tab kept last. */
export async function readOwnFirst(source: string): Promise<Kept | undefined> {
  const key = sessionStorage.getItem("hashlife");
  return key === null ? undefined : readFirst(key, source);
}

export async function readFirst(key: string, source: string): Promise<Kept | undefined> {
  const value = await get<Value>(key, store);
  if (value?.source !== source) return undefined;
  const changed = timeOf(key);
  const label = { version: 2, key, source, edition: key, changed, hasSpare: false } as const;
  return { label, start: value.macrocell };
}

/** Gives what puts it back. */
export async function removeFirst(key: string): Promise<() => Promise<void>> {
  const value = await get<Value>(key, store);
  await del(key, store);
  return () => set(key, value, store);
}
