// The database that all tabs share. It takes patterns of any size, and outlasts the tabs.

import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";

import { firstKeys, readFirst, removeFirst, timeOf } from "./first-version.js";
import type { Kept, Label } from "./kept.js";
import { unclaimed } from "./locks.js";

/** Each is under `[key, part]`, so that a label is read and written without the patterns. */
const PARTS = ["label", "start", "later"] as const;

/** Of tabs that are not open, so many with a spare are kept, and so many without. */
const MAX_UNCLAIMED = 20;

const store = createStore("hashlife 2", "tabs");

const partsOf = (key: string): string[][] => PARTS.map((part) => [key, part]);

export function readLabel(key: string): Promise<Label | undefined> {
  return get([key, "label"], store);
}

export async function read(key: string): Promise<Kept | undefined> {
  const parts: unknown[] = await getMany(partsOf(key), store);
  const [label, start, later] = parts as [Label?, string?, string?];
  return label && start !== undefined ? { label, start, later } : undefined;
}

/** What a user last opened or changed, in any tab. */
export async function readNewest(source: string): Promise<Kept | undefined> {
  const label = (await labels()).findLast((one) => one.source === source && one.changed > 0);
  for (const key of (await firstKeys()).reverse()) {
    if (label && timeOf(key) <= label.changed) break;
    const first = await readFirst(key, source);
    if (first) return first;
  }
  return label && read(label.key);
}

/**
 * Writes the parts that are given, all or none. If the store is full, it removes what tabs that are
 * not open have left, and puts that back if it does not help.
 */
export async function write(parts: Partial<Kept> & { label: Label }): Promise<void> {
  const removals = makeRoom(parts.start !== undefined);
  const restorations: (() => Promise<void>)[] = [];
  for (;;) {
    try {
      await put(parts);
      return;
    } catch (error) {
      const removal = isFull(error) ? await removals.next() : undefined;
      if (removal?.value) {
        restorations.unshift(removal.value);
        continue;
      }
      for (const restore of restorations) await restore().catch(() => undefined);
      throw error;
    }
  }
}

export function isFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/** Removes the oldest of what tabs that are not open have left. */
export async function prune(): Promise<void> {
  const left = await unclaimed(await labels());
  const old = [true, false].flatMap((hasSpare) =>
    left.filter((label) => label.hasSpare === hasSpare).slice(0, -MAX_UNCLAIMED),
  );
  await delMany(
    old.flatMap(({ key }) => partsOf(key)),
    store,
  );
}

function put(parts: Partial<Kept> & { label: Label }): Promise<void> {
  const given = PARTS.filter((part) => part in parts);
  return setMany(
    given.map((part) => [[parts.label.key, part], parts[part]]),
    store,
  );
}

/**
 * Removes one tab's patterns at a time, and gives what puts them back. A tab that is asleep looks
 * closed, so a start that has no spare goes last, and only `forStart` of another.
 */
async function* makeRoom(forStart: boolean): AsyncGenerator<() => Promise<void>, undefined> {
  const left = await unclaimed(await labels());
  for (const { key, hasSpare } of left) if (hasSpare) yield await remove(key);
  if (!forStart) return;
  for (const key of await firstKeys()) yield await removeFirst(key);
  for (const { key, hasSpare } of left) if (!hasSpare) yield await remove(key);
}

async function remove(key: string): Promise<() => Promise<void>> {
  const kept = await read(key);
  await delMany(partsOf(key), store);
  return async () => kept && put(kept);
}

/** The oldest first. */
async function labels(): Promise<Label[]> {
  const names = (await keys<string[]>(store)).filter(([, part]) => part === "label");
  const found = await getMany<Label | undefined>(names, store);
  return found.filter((label) => !!label).sort((one, other) => one.changed - other.changed);
}
