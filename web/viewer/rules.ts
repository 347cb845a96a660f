// The user's files of rules: telling one from a pattern, keeping it, and forgetting it.

import type { Content } from "../src/index.js";
import { element, make } from "./dom.js";
import { forgetRuleFile, keepRuleFile, readRuleFiles } from "./keeping/rule-files.js";
import { attempt, causeOf, say } from "./messages.js";
import type { Remotes } from "./workers.js";

/** A browser or an editor may have added ".txt". */
const FILE_NAME = /^(.*)\.(rule|table|tree)(?:\.txt)?$/i;

/** A rule's heading is looked for in so many bytes or characters. */
const HEAD = 1 << 16;

export interface RuleFile {
  rule: string;
  fileName: string;
  content: Content;
}

/** The rule in `content`, if its file's name or its first line but for comments says that it is one. */
export function ruleFileOf(content: string | ArrayBuffer, fileName = ""): RuleFile | undefined {
  const head = content.slice(0, HEAD);
  const lines = (typeof head === "string" ? head : new TextDecoder().decode(head)).split(/[\r\n]/);
  const first = lines.find((line) => !/^\s*(#|$)/.test(line)) ?? "";
  const [heading, declared] = /^\s*@RULE\b\s*(\S+)?/i.exec(first) ?? [];
  const [, stem, kind = "rule"] = FILE_NAME.exec(fileName) ?? [];
  const name = stem ?? declared ?? (heading && "Unnamed");
  return name ? { rule: declared ?? name, fileName: `${name}.${kind}`, content } : undefined;
}

export class Rules {
  readonly #session: Remotes["session"];
  #files = new Map<string, Content>();

  constructor({ session }: Remotes) {
    this.#session = session;
  }

  /** Takes up those that were given before. Without storage there are none. */
  async resume(): Promise<void> {
    this.#files = new Map(await readRuleFiles().catch(() => []));
    await this.#use();
  }

  /** Keeps a file for the patterns that name its rule, unless it is at fault. */
  async add({ rule, fileName, content }: RuleFile): Promise<void> {
    await this.#session.checkRuleFile(rule, fileName, content);
    this.#files.set(fileName, content);
    await this.#use();
    await keepRuleFile(fileName, content).catch((error: unknown) => {
      say("warning", `A reload will forget ${fileName}. ${causeOf(error)}`);
    });
  }

  async #forget(fileName: string): Promise<void> {
    this.#files.delete(fileName);
    await Promise.all([this.#use(), forgetRuleFile(fileName)]);
  }

  #use(): Promise<void> {
    const rows = [...this.#files.keys()].sort().map((fileName) => {
      const forget = make("button", "Forget");
      forget.ariaLabel = `Forget ${fileName}`;
      forget.onclick = () => attempt(() => this.#forget(fileName));
      return make("li", make("span", fileName), forget);
    });
    element("rule-files").replaceChildren(...rows);
    element("kept-rules").hidden = rows.length === 0;
    return this.#session.useRuleFiles(Object.fromEntries(this.#files));
  }
}
