// Asking what the pattern is, what it leaves and how it grows.

import { proxy } from "comlink";

import type { Census, Displacement, Identity } from "../src/index.js";
import { chart } from "./chart.js";
import { element, facts, find, input, make } from "./dom.js";
import { causeOf, onClick, onSubmit } from "./messages.js";
import { exact } from "./numbers.js";
import type { Player } from "./player.js";
import type { Growth } from "./worker/growth.js";
import { type Remotes, startWorker } from "./workers.js";

/** How many generations a chart has if the pattern has not been run. */
const DEFAULT_SPAN = 1024n;

type Show = (...answer: Node[]) => void;
type Question = (questions: Remotes["questions"], text: string, show: Show) => Promise<void>;

export function listenToStudy(player: Player, remote: Remotes): void {
  const [answer, bar] = [element("answer"), find("study-progress", HTMLProgressElement)];
  const onProgress = proxy((fraction: number) => void (bar.value = fraction));
  let control = new AbortController();

  function stop(): void {
    control.abort();
    element("studying").hidden = true;
  }

  async function ask(title: string, which: "start" | "current", question: Question): Promise<void> {
    stop();
    const { signal } = (control = new AbortController());
    const show: Show = (...nodes) => {
      if (!signal.aborted) answer.replaceChildren(make("h3", title), ...nodes);
    };
    show();
    bar.value = 0;
    element("studying").hidden = false;
    try {
      const [worker, text] = await Promise.all([
        startWorker(signal),
        player.session.text(which, "mc"),
      ]);
      await question(worker.remote.questions, text, show);
    } catch (error) {
      show(make("p", causeOf(error)));
    }
    if (!signal.aborted) stop();
  }

  const now = (): string => `generation ${exact(player.status?.generation ?? 0n)}`;
  onClick("identify", () => {
    player.stop();
    return ask(`Identity at ${now()}`, "current", async (questions, text, show) => {
      show(await showIdentity(await questions.identify(text, onProgress), remote));
    });
  });
  onClick("census", () => {
    player.stop();
    return ask(`Census from ${now()}`, "current", async (questions, text, show) => {
      show(...(await showCensus(await questions.census(text, onProgress), remote)));
    });
  });
  onSubmit("chart", async () => {
    const { generation = 0n, firstGeneration: first = 0n } = player.status ?? {};
    const typed = input("chart-last").value.trim();
    const usual = generation > first ? generation : first + DEFAULT_SPAN;
    const last = typed ? await remote.parseCount(typed) : usual;
    if (last <= first) throw new Error(`The chart must end after generation ${exact(first)}.`);
    await ask("Population", "start", async (questions, text, show) => {
      let [frame, isWhole] = [0, false];
      const onGrowth = (growth: Growth): void => {
        cancelAnimationFrame(frame);
        if (!isWhole) frame = requestAnimationFrame(() => show(...chart(growth, last)));
      };
      const growth = await questions.growth(text, last, proxy(onGrowth), onProgress);
      // Samples come by another channel, and may be later than the answer.
      isWhole = true;
      cancelAnimationFrame(frame);
      show(...chart(growth, last));
    });
  });
  onClick("stop-study", stop);
  player.on("change", () => {
    stop();
    answer.replaceChildren();
  });
}

async function showIdentity(identity: Identity, { commonName }: Remotes): Promise<HTMLElement> {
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

async function showCensus(census: Census, { commonName }: Remotes): Promise<HTMLElement[]> {
  const { fate, settledAt, objects, generation, population } = census;
  const summary = make(
    "dl",
    ...facts({
      Fate: settledAt === null ? fate : `${fate} at generation ${exact(settledAt)}`,
      Population: `${exact(population)} at generation ${exact(generation)}`,
    }),
  );
  const rows = (await named(objects, commonName)).map(({ name, apgcode, count }) =>
    make("tr", make("td", exact(count)), make("td", name ?? ""), make("td", apgcode)),
  );
  const head = make("tr", ...["Count", "Object", "apgcode"].map((label) => make("th", label)));
  return rows.length > 0 ? [summary, make("table", head, ...rows)] : [summary];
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
