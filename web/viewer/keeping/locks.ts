// Knowing which tabs are open. Each holds a lock on its key for as long as its page lives.

import type { Label } from "./kept.js";

/** A page from plain HTTP has none, unless it is from this machine. */
const locks = (navigator as Partial<Navigator>).locks;

/** Takes `key` for this page. Gives false if another may have it, as a tab's duplicate would find. */
export function claim(key: string): Promise<boolean> {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReload = load?.type === "reload";
  if (!locks) return Promise.resolve(isReload);
  return new Promise((resolve) => {
    const hold = (lock: Lock | null): Promise<never> | undefined => {
      resolve(lock !== null);
      return lock ? new Promise(() => undefined) : undefined;
    };
    locks.request(`hashlife ${key}`, { ifAvailable: true }, hold).catch(() => resolve(isReload));
  });
}

/** Those of `labels` whose tabs are closed or asleep. Without locks, those that have a spare. */
export async function unclaimed(labels: Label[]): Promise<Label[]> {
  const state = await locks?.query().catch(() => undefined);
  if (!state) return labels.filter(({ hasSpare }) => hasSpare);
  const names = new Set(state.held?.map(({ name }) => name));
  return labels.filter(({ key }) => !names.has(`hashlife ${key}`));
}
