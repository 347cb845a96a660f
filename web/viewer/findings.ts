// What identifying and a census have found, in words.

import type { Census, Displacement, Identity } from "../src/index.js";
import { facts, make } from "./dom.js";
import { exact } from "./numbers.js";
import type { Remotes } from "./workers.js";

export async function showIdentity(
  identity: Identity,
  { commonName }: Remotes,
): Promise<HTMLElement> {
  const { kind, onset, apgcode, searched, growth } = identity;
  const { period, displacement } = growth ?? identity;
  const made = await named(growth?.emits ?? {}, commonName);
  const unknown = `No cycle in ${exact(searched)} generations`;
  return make(
    "dl",
    ...facts({
      Kind: growth
        ? growth.kind.replace("other", "it grows")
        : kind === "unknown"
          ? unknown
          : kind.replace("-", " "),
      Name: apgcode && (await commonName(apgcode)),
      Period: period !== null && exact(period),
      Moves: moves(displacement),
      From: onset !== null && `generation ${exact(onset)}`,
      Makes: made
        .map(({ name, apgcode, count }) => `${exact(count)} × ${name ?? apgcode}`)
        .join(", "),
      Growth: growth && `about time to the power ${growth.exponent.toFixed(1)}`,
      apgcode,
    }),
  );
}

function moves(displacement: Displacement | null): string | undefined {
  return displacement?.some(Boolean) ? `(${displacement.join(", ")}) each period` : undefined;
}

/** A click on a row chooses its objects, and another takes that back. */
export async function showCensus(
  census: Census,
  { commonName }: Remotes,
  choose: (apgcode: string, control: HTMLElement) => void,
): Promise<HTMLElement[]> {
  const { fate, settledAt, objects, generation, population } = census;
  const summary = make(
    "dl",
    ...facts({
      Fate: settledAt === null ? fate : `${fate} at generation ${exact(settledAt)}`,
      Population: `${exact(population)} at generation ${exact(generation)}`,
    }),
  );
  const rows = (await named(objects, commonName)).map(({ name, apgcode, count }) => {
    const control = make("button", apgcode);
    [control.ariaLabel, control.ariaPressed] = [`Show each ${name ?? apgcode}`, "false"];
    const row = make("tr", make("td", exact(count)), make("td", name ?? ""), make("td", control));
    row.onclick = () => choose(apgcode, control);
    return row;
  });
  const head = make("tr", ...["Count", "Object", "apgcode"].map((label) => make("th", label)));
  return rows.length > 0
    ? [
        summary,
        make("table", head, ...rows),
        make("p", `Choose a row to see those objects at generation ${exact(generation)}.`),
      ]
    : [summary];
}

/** The commonest first. */
function named(
  counts: Record<string, number>,
  commonName: Remotes["commonName"],
): Promise<{ name: string | null; apgcode: string; count: number }[]> {
  const sorted = Object.entries(counts).sort(([, one], [, other]) => other - one);
  return Promise.all(
    sorted.map(async ([apgcode, count]) => ({ name: await commonName(apgcode), apgcode, count })),
  );
}
