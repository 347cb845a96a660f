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
  made.append(...children);
  return made;
}

/** The terms and descriptions of a `dl`, less those without a value. */
export function facts(rows: Record<string, string | null | undefined | false>): HTMLElement[] {
  return Object.entries(rows).flatMap(([label, value]) =>
    value ? [make("dt", label), make("dd", value)] : [],
  );
}
