// The ways in: files, pasted text, the list of names, links, and what the page starts with.

import type { NamedPattern } from "../src/index.js";
import { Copier } from "./copier.js";
import { element, find, input, isField, make } from "./dom.js";
import type { Kept } from "./keeping/kept.js";
import { contentOf, fragmentIn } from "./link.js";
import { attempt, causeOf, moveOn, naming, onClick, onSubmit, say } from "./messages.js";
import { closePanel } from "./panels.js";
import { type RuleFile, Rules, ruleFileOf } from "./rules.js";
import type { View } from "./stage.js";
import type { Tools, Workshop } from "./tools.js";
import { Turns } from "./turns.js";
import type { Source } from "./worker/session.js";
import type { Status } from "./worker/status.js";
import type { Remotes } from "./workers.js";

const FIRST_PATTERN = "gosper-gun";

type Read = (remote: Remotes) => Promise<Status>;

/** Opening or placing a pattern. Its failure names the pattern. */
type Intake = () => Promise<void>;

export class Opener {
  readonly #workshop: Workshop;
  readonly #tools: Tools;
  readonly #rules: Rules;
  readonly #copier: Copier;
  readonly #turns = new Turns((isBusy) => (element("opening").hidden = !isBusy));
  readonly #names: Promise<NamedPattern[]>;
  /** What was last refused, and why, in case all that it lacked was its rule. A change ends that. */
  #refused: { intake: Intake; cause: string } | undefined;

  constructor(workshop: Workshop, tools: Tools) {
    const { player } = workshop;
    [this.#workshop, this.#tools] = [workshop, tools];
    this.#rules = new Rules(player.remote);
    this.#copier = new Copier(workshop, (text) => this.#takeText(text, true));
    this.#names = player.remote.names();
    player.on("change", () => (this.#refused = undefined));

    const chooser = input("files");
    onClick("choose", () => chooser.click());
    chooser.addEventListener("change", () => {
      moveOn();
      attempt(() => this.#openFiles([...(chooser.files ?? [])]));
      chooser.value = "";
    });
    onSubmit("typed", (submitter) =>
      this.#takeText(find("text", HTMLTextAreaElement).value, submitter?.id === "place-text"),
    );
    onClick("clear", () =>
      this.#turns.take(() => this.#open("A new pattern", ({ session }) => session.clear())),
    );
    onClick("open-instead", () => tools.hand.source && this.#take("It", tools.hand.source, false));
    onSubmit("rule-form", () => this.#turns.take(() => this.#setRule(input("rule").value)));

    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
    addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
    addEventListener("hashchange", () => attempt(() => this.#turns.take(() => this.#openLink())));
    attempt(() => this.#listNames());
  }

  /**
   * Opens the first that can be had of a link, the tab's own pattern, the `served` file or else what
   * was last changed in any tab, and a glider gun. What the user opens meanwhile comes after the
   * first two, and in place of the others.
   */
  async start(served: string): Promise<void> {
    const [{ player, shelf }, turns] = [this.#workshop, this.#turns];
    const report = (error: unknown): void => say("error", causeOf(error));
    const unlessOpen = (work: Intake, ready?: Promise<unknown>): Promise<void> =>
      turns.takeAfter(ready, async () => (player.status ? undefined : work().catch(report)), false);
    await turns.take(async () => {
      await this.#rules.resume();
      // Also beneath a link, so that Undo leads back to it.
      await shelf.resumeOwn((kept) => this.#resume(kept)).catch(report);
      await this.#openLink().catch(report);
    });
    if (player.status) return;
    if (served) {
      const content = download(served);
      const read: Read = async ({ session }) => session.open({ content: await content });
      const open: Intake = () => shelf.keepAfter(this.#show(served, read), false);
      await unlessOpen(open, Promise.allSettled([content]));
    } else {
      await unlessOpen(() => shelf.resumeNewest((kept) => this.#resume(kept)));
    }
    await unlessOpen(async () => {
      const read: Read = ({ session }) => session.open({ name: FIRST_PATTERN });
      await shelf.keepAfter(this.#show(FIRST_PATTERN, read), false);
      if (!matchMedia("(prefers-reduced-motion)").matches) await player.playOrPause();
    });
  }

  async #listNames(): Promise<void> {
    for (const { name, title, about, credit } of await this.#names) {
      const open = make("button", make("b", title), " ", make("span", `${about} · ${credit}`));
      const place = make("button", "Place");
      place.ariaLabel = `Place ${title}`;
      open.onclick = () => attempt(() => this.#take(title, { name }, false));
      place.onclick = () => attempt(() => this.#take(title, { name }, true));
      element("names").append(make("li", open, place));
    }
  }

  #resume({ start, later, label: { place } }: Kept): Promise<void> {
    const read: Read = ({ session }) =>
      session.resume(start, later, BigInt(place?.generation ?? 0));
    return this.#show("The kept pattern", read, place?.view);
  }

  /** Pasted text is placed while the user is editing, and otherwise opened. */
  #receive(event: Event, data: DataTransfer | null): void {
    const [files, text = ""] = [[...(data?.files ?? [])], data?.getData("text/plain")];
    // The clipboard still has what was there before the copy.
    const isEarly = event.type === "paste" && this.#copier.isCopying && !isField(event.target);
    if (files.length === 0 && !isEarly && (isField(event.target) || !text)) return;
    event.preventDefault();
    const places = event.type === "paste" && (!!this.#tools.grip || this.#copier.isOwn(text));
    if (isEarly) attempt(() => this.#copier.paste());
    else attempt(() => (files.length > 0 ? this.#openFiles(files) : this.#takeText(text, places)));
  }

  /** The text of a pattern or a rule, a link, or the name of a well-known pattern. */
  #takeText(text: string, places: boolean): Promise<void> {
    return this.#turns.take(async () => {
      const [file, fragment] = [ruleFileOf(text), fragmentIn(text)];
      if (file) return this.#takeRules([file]);
      const word = text.length < 100 && text.trim().toLowerCase();
      const named = (await this.#names).find(({ name, title }) =>
        [name, title.toLowerCase()].some((one) => one === word),
      );
      const source = (): Source => named ?? { content: fragment ? contentOf(fragment) : text };
      await this.#try(this.#intake(fragment ? "The link" : "The text", source, places));
    });
  }

  #take(label: string, source: Source, places: boolean): Promise<void> {
    return this.#turns.take(this.#intake(label, () => source, places));
  }

  async #openLink(): Promise<void> {
    const { hash, pathname, search } = location;
    if (!hash) return;
    try {
      await this.#intake("The link", () => ({ content: contentOf(hash) }), false)();
      await this.#workshop.shelf.writing;
    } finally {
      // From now on, a reload must give what the user has made of it.
      if (location.hash === hash) history.replaceState(null, "", pathname + search);
    }
  }

  #openFiles(files: File[]): Promise<void> {
    const reading = Promise.all(
      files.map(async (file) => ({ fileName: file.name, content: await file.arrayBuffer() })),
    );
    return this.#turns.takeAfter(reading, async (given, isOvertaken) => {
      const rules = given.map(({ content, fileName }) => ruleFileOf(content, fileName));
      const [pattern, ...others] = given.filter((_, at) => !rules[at]);
      if (others.length > 0)
        throw new Error("Open one pattern at a time, with any files of rules.");
      const ruleFiles = rules.filter((file) => file !== undefined);
      // A rule that comes late is still what a later pattern may have been refused for.
      if (!pattern) return this.#takeRules(ruleFiles, isOvertaken);
      for (const file of ruleFiles) await this.#rules.add(file);
      if (isOvertaken) say("note", `${pattern.fileName} was not opened, since you have gone on.`);
      else await this.#try(this.#intake(pattern.fileName, () => pattern, false));
    });
  }

  /** They are for the pattern that was refused, if that makes any difference, or else for the open one. */
  async #takeRules(files: RuleFile[], isOvertaken = false): Promise<void> {
    for (const file of files) await this.#rules.add(file);
    const [refused, rule] = [this.#refused, files.at(-1)?.rule];
    if (rule === undefined) return;
    try {
      if (refused) await this.#try(refused.intake);
      if (refused) return;
    } catch (error) {
      if (causeOf(error) !== refused?.cause) throw error;
    }
    if (isOvertaken) return;
    await this.#setRule(rule).catch((error: unknown) => {
      say("warning", `${causeOf(error)}\nThe rule ${rule} is kept for patterns that name it.`);
    });
  }

  async #try(intake: Intake): Promise<void> {
    try {
      await intake();
      this.#refused = undefined;
    } catch (error) {
      this.#refused = { intake, cause: causeOf(error) };
      throw error;
    }
  }

  #setRule(rule: string): Promise<void> {
    const workshop = this.#workshop;
    return workshop.stage.revealAfter(workshop.edit(({ session }) => session.setRule(rule)));
  }

  #intake(label: string, source: () => Source, places: boolean): Intake {
    return async () => {
      if (!places || !this.#workshop.player.status) {
        return this.#open(label, ({ session }) => session.open(source()));
      }
      await naming(`${label} cannot be placed`, () => this.#tools.hand.take(source()));
      closePanel();
      element("canvas").focus();
    };
  }

  async #open(label: string, read: Read): Promise<void> {
    await this.#workshop.shelf.keepAfter(this.#show(label, read));
    closePanel();
  }

  #show(label: string, read: Read, view?: View): Promise<void> {
    const { player, stage } = this.#workshop;
    return naming(`${label} was not opened`, () => stage.aimAfter(() => player.change(read), view));
  }
}

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
