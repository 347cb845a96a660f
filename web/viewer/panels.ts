// The panel beside the canvas, which shows one section at a time.

import { element } from "./dom.js";

const openers = [...document.querySelectorAll<HTMLElement>("nav [aria-controls]")];

let shown: HTMLElement | undefined;

export function listenToPanels(): void {
  for (const opener of openers) {
    opener.addEventListener("click", () => show(opener === shown ? undefined : opener));
  }
  for (const link of document.querySelectorAll("[data-details]")) {
    link.addEventListener("click", () => show(element("show-details")));
  }
  element("close-panel").addEventListener("click", closePanel);
}

/** Tells whether it was open. */
export function closePanel(): boolean {
  const opener = shown;
  if (element("panel").contains(document.activeElement)) opener?.focus();
  show(undefined);
  return opener !== undefined;
}

function show(chosen: HTMLElement | undefined): void {
  shown = chosen;
  element("panel").hidden = !chosen;
  for (const opener of openers) {
    const section = element(opener.getAttribute("aria-controls") ?? "");
    opener.ariaExpanded = String(opener === chosen);
    section.hidden = opener !== chosen;
    if (opener === chosen) section.focus({ preventScroll: true });
  }
  element("panel").scrollTop = 0;
}
