// The tab's own storage. No other tab can touch it, it is written at once, and it lasts while the
// browser has put the tab to sleep. But it is small, and goes with the tab.

import type { Label } from "./kept.js";

/** Every browser has room for so many characters, and for a label beside them. */
const MAX_SPARE_LENGTH = 2_000_000;

/** A tab has a label and a spare for each file that the page has been served with. */
function nameOf(part: "label" | "spare", source: string): string {
  return `hashlife 2 ${part} ${source}`;
}

/** Gives nothing if the browser allows no storage; writing then tells the user. */
export function readTab(source: string): { label?: Label; spare?: string } {
  try {
    const text = sessionStorage.getItem(nameOf("label", source));
    const label = text === null ? undefined : (JSON.parse(text) as Label);
    const spare = label?.hasSpare ? sessionStorage.getItem(nameOf("spare", source)) : null;
    return { label, spare: spare ?? undefined };
  } catch {
    return {};
  }
}

/** Tells whether it could. */
export function writeLabel(label: Label): boolean {
  return write(nameOf("label", label.source), JSON.stringify(label));
}

/** Tells whether it could. */
export function writeSpare(source: string, start: string): boolean {
  const name = nameOf("spare", source);
  if (start.length <= MAX_SPARE_LENGTH && write(name, start)) return true;
  write(name, "");
  return false;
}

function write(name: string, text: string): boolean {
  try {
    sessionStorage.setItem(name, text);
    return true;
  } catch {
    return false;
  }
}
