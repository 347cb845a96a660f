// Finding and making elements. Text goes in only as text.

export function find<T extends Element>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page lacks #${id}`);
}

export const element = (id: string): HTMLElement => find(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => find(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => find(id, HTMLInputElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children.flatMap((one) => (typeof one === "string" ? breakable(one) : one)));
  return made;
}

/** So many groups of digits are more than the engine's numbers have, and must be a user's text. */
const MAX_BREAKS = 1000;

/** `text`, with leave to break a long number between two groups of its digits. */
function breakable(text: string): (Node | string)[] {
  const parts = text.split(/(?<=\d{3},)(?=\d{3})/);
  if (parts.length > MAX_BREAKS) return [text];
  return parts.flatMap((part, at) => (at > 0 ? [document.createElement("wbr"), part] : part));
}

export function write(id: string, text: string): void {
  element(id).replaceChildren(...breakable(text));
}

export function isField(target: EventTarget | null): target is HTMLElement {
  return target instanceof HTMLElement && target.matches("input, textarea, select");
}

/** Takes the keys from `control`, and gives them to its panel or else to the canvas. */
export function leave(control: Element): void {
  (control.closest("section") ?? element("canvas")).focus({ preventScroll: true });
}

/** The terms and descriptions of a `dl`, less those without a value. */
export function facts(rows: Record<string, string | null | undefined | false>): HTMLElement[] {
  return Object.entries(rows).flatMap(([label, value]) =>
    value ? [make("dt", label), make("dd", value)] : [],
  );
}
