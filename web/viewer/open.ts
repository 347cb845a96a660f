// The ways in: files, pasted text, the list of names, links, and what the page starts with.

import type { Content } from "../src/index.js";
import { element, find, input, make } from "./dom.js";
import type { Kept } from "./keeping/kept.js";
import type { Shelf } from "./keeping/shelf.js";
import { contentOf } from "./link.js";
import { attempt, causeOf, dismiss, onClick, onSubmit, say } from "./messages.js";
import { closePanel } from "./panels.js";
import type { Player, Session } from "./player.js";
import type { Stage, View } from "./stage.js";
import type { Status } from "./worker/status.js";
import type { Remotes } from "./workers.js";

const FIRST_PATTERN = "gosper-gun";
const RULE_FILE = /\.(rule|table|tree)$/i;

export class Opener {
  readonly #player: Player;
  readonly #stage: Stage;
  readonly #shelf: Shelf;
  /** Opens again what was last refused, in case all that it lacked was its rule's file. */
  #retry: (() => Promise<void>) | undefined;

  constructor(player: Player, stage: Stage, shelf: Shelf, { names }: Remotes) {
    [this.#player, this.#stage, this.#shelf] = [player, stage, shelf];
    const chooser = input("files");
    onClick("choose", () => chooser.click());
    chooser.addEventListener("change", () => {
      attempt(() => this.#openFiles([...(chooser.files ?? [])]));
      chooser.value = "";
    });
    onSubmit("typed", () => this.#openText(find("text", HTMLTextAreaElement).value));
    onClick("clear", () => this.#open("A new pattern", (session) => session.clear()));
    onSubmit("rule-form", () => this.#setRule(input("rule").value));

    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    addEventListener("hashchange", () => attempt(() => this.#openLink()));

    attempt(async () => {
      for (const { name, title, about, credit } of await names()) {
        const choice = make("button", make("b", title), " ", make("span", `${about} · ${credit}`));
        choice.onclick = () =>
          attempt(() => this.#open(title, (session) => session.openNamed(name)));
        element("names").append(make("li", choice));
      }
    });
  }

  /**
   * Opens the first that can be had of a link, the tab's own pattern, the `served` file or else what
   * was last changed in any tab, and a glider gun.
   */
  async start(served: string): Promise<void> {
    const shelf = this.#shelf;
    const report = (error: unknown): void => say("error", causeOf(error));
    const isOpen = (): boolean => this.#player.status !== undefined;
    // Also beneath a link, so that Undo leads back to it.
    await shelf.resumeOwn((kept) => this.#resume(kept)).catch(report);
    await this.#openLink().catch(report);
    if (isOpen()) return;
    if (served) {
      const read = async (session: Session): Promise<Status> =>
        session.open(await download(served));
      await shelf.keepAfter(this.#show(served, read), false).catch(report);
    } else {
      await shelf.resumeNewest((kept) => this.#resume(kept)).catch(report);
    }
    if (isOpen()) return;
    const showing = this.#show(FIRST_PATTERN, (session) => session.openNamed(FIRST_PATTERN));
    await shelf.keepAfter(showing, false);
    if (!matchMedia("(prefers-reduced-motion)").matches) this.#player.play();
  }

  #resume({ start, later, label: { place } }: Kept): Promise<void> {
    const read = (session: Session): Promise<Status> =>
      session.resume(start, later, BigInt(place?.generation ?? 0));
    return this.#show("The kept pattern", read, place?.view);
  }

  #take(event: Event, data: DataTransfer | null): void {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
    if (files.length === 0 && (isTyping || !text)) return;
    event.preventDefault();
    attempt(() => (files.length > 0 ? this.#openFiles(files) : this.#openText(text ?? "")));
  }

  async #openText(text: string): Promise<void> {
    if (/^\s*@RULE/i.test(text)) await this.#setRule(text);
    else await this.#openContent(text);
  }

  async #openLink(): Promise<void> {
    const { hash, pathname, search } = location;
    if (!hash) return;
    try {
      await this.#open("The link", (session) => session.open(contentOf(hash)));
      await this.#shelf.writing;
    } finally {
      // From now on, a reload must give what the user has made of it.
      if (location.hash === hash) history.replaceState(null, "", pathname + search);
    }
  }

  /** A rule's file without a pattern's becomes the rule of the pattern that is open. */
  async #openFiles(files: File[]): Promise<void> {
    const [pattern, ...others] = files.filter(({ name }) => !RULE_FILE.test(name));
    if (others.length > 0) throw new Error("Open one pattern at a time, with any files of rules.");
    let rule: string | undefined;
    for (const file of files.filter((file) => file !== pattern)) {
      rule = await this.#player.session.addRule(file.name, await file.arrayBuffer());
    }
    if (pattern) return this.#openContent(await pattern.arrayBuffer(), pattern.name);
    if (rule === undefined) return;
    await (this.#retry?.() ?? this.#setRule(rule)).catch((error: unknown) => {
      say("warning", `${causeOf(error)}\nThe rule ${rule} is kept for patterns that name it.`);
    });
  }

  async #openContent(content: Content, fileName?: string): Promise<void> {
    const open = (): Promise<void> =>
      this.#open(fileName ?? "The text", (session) => session.open(content, fileName));
    await open().catch((error: unknown) => {
      this.#retry = causeOf(error).includes(".rule") ? open : undefined;
      throw error;
    });
  }

  async #setRule(rule: string): Promise<void> {
    dismiss();
    await this.#shelf.keepAfter(this.#player.change((session) => session.setRule(rule)));
  }

  async #open(label: string, read: (session: Session) => Promise<Status>): Promise<void> {
    dismiss();
    await this.#shelf.keepAfter(this.#show(label, read));
    this.#retry = undefined;
    closePanel();
  }

  async #show(
    label: string,
    read: (session: Session) => Promise<Status>,
    view?: View,
  ): Promise<void> {
    element("opening").hidden = false;
    try {
      await this.#stage.aimAfter(() => this.#player.change(read), view);
    } catch (error) {
      throw new Error(`${label} was not opened: ${causeOf(error)}`, { cause: error });
    } finally {
      element("opening").hidden = true;
    }
  }
}

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
