// Asking what the pattern is, what it leaves, how it grows and where it is busy.

import { proxy } from "comlink";

import { Answer } from "./answers.js";
import { chart } from "./chart.js";
import { element, input, make } from "./dom.js";
import { showCensus, showIdentity } from "./findings.js";
import { onClick, onSubmit } from "./messages.js";
import { exact } from "./numbers.js";
import { Spotlight } from "./spotlight.js";
import type { Workshop } from "./tools.js";
import type { Growth } from "./worker/growth.js";

/** How many generations a chart has if the pattern has not been run. */
const DEFAULT_SPAN = 1024n;

export function listenToStudy({ player, stage }: Workshop): void {
  const { remote } = player;
  const answers = {
    identity: new Answer(),
    census: new Answer(),
    chart: new Answer(),
    heat: new Answer(true),
  };
  const spotlight = new Spotlight(player, stage);

  /** Stops at the selection, if it `mayBeSelection`, or else at the whole pattern. */
  async function subject(mayBeSelection: boolean) {
    const { selection, generation } = await player.pauseFor(({ session }) => session.status());
    const isSelection = mayBeSelection && selection !== null;
    const text = isSelection ? remote.editor.text() : remote.session.text("current", "mc");
    const [of, when] = [isSelection ? " of the selection" : "", `generation ${exact(generation)}`];
    return { text: await text, generation, isSelection, of, when };
  }

  onClick("identify", async () => {
    const { text, of, when } = await subject(true);
    await answers.identity.ask(`Identity${of} at ${when}`, async (asking) => {
      asking.show(
        await showIdentity(await asking.questions.identify(text, asking.onProgress), remote),
      );
    });
  });

  onClick("census", async () => {
    const { text, generation, isSelection, of, when } = await subject(true);
    await answers.census.ask(`Census${of} from ${when}`, async (asking) => {
      const census = await asking.questions.census(text, asking.onProgress);
      const selection = isSelection ? { text, generation } : undefined;
      const choose = (apgcode: string, control: HTMLElement): void =>
        spotlight.toggle({ census, apgcode, control, selection });
      asking.signal.addEventListener("abort", () => spotlight.clear());
      asking.show(...(await showCensus(census, remote, choose)));
    });
  });

  onSubmit("heat", async () => {
    const { value, placeholder } = input("heat-span");
    const span = await remote.parseCount(value.trim() || placeholder);
    const { text, when } = await subject(false);
    await answers.heat.ask(`Heat of ${exact(span)} generations from ${when}`, async (asking) => {
      await asking.questions.countHeat(text, span, asking.onProgress);
      stage.overlays.heat.show((shot) => asking.questions.heatFrame(shot));
      asking.signal.addEventListener("abort", () => stage.overlays.heat.hide());
      const legend = make("p", make("span", "Seldom alive"), " ", make("span", "Always"));
      legend.className = "legend";
      asking.show(legend);
    });
  });

  onSubmit("chart", async () => {
    const { generation = 0n, firstGeneration: first = 0n } = player.status ?? {};
    const typed = input("chart-last").value.trim();
    const usual = generation > first ? generation : first + DEFAULT_SPAN;
    const last = typed ? await remote.parseCount(typed) : usual;
    if (last <= first) throw new Error(`The chart must end after generation ${exact(first)}.`);
    const text = await remote.session.text("start", "mc");
    await answers.chart.ask("Population", async ({ questions, onProgress, show }) => {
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

  player.on("pattern", () => (element("of-selection").hidden = !player.status?.selection));
  player.on("change", () => {
    for (const answer of Object.values(answers)) answer.remove();
  });
}
