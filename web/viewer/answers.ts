// The answers of the Study panel. Each question has a place, and a worker, of its own.

import { proxy } from "comlink";

import { element, leave, make } from "./dom.js";
import { causeOf } from "./messages.js";
import { type Remotes, startWorker } from "./workers.js";

export interface Asking {
  questions: Remotes["questions"];
  onProgress: (fraction: number) => void;
  show: (...answer: Node[]) => void;
  /** Is thrown when the answer is taken away. */
  signal: AbortSignal;
}

/** The place of one question. A new answer replaces only the last to the same question. */
export class Answer {
  #control = new AbortController();
  readonly #keepsWorker: boolean;

  /** If it `keepsWorker`, that lives for as long as the answer is shown. */
  constructor(keepsWorker = false) {
    this.#keepsWorker = keepsWorker;
  }

  async ask(title: string, question: (asking: Asking) => Promise<void>): Promise<void> {
    this.remove();
    const [{ signal }, work] = [(this.#control = new AbortController()), new AbortController()];
    const [bar, cancel, close] = [make("progress"), make("button", "Cancel"), make("button", "×")];
    const [working, body] = [make("div", bar, cancel), make("div")];
    const article = make("article", make("h3", title), close, working, body);
    [bar.value, bar.ariaLabel] = [0, "Progress of the question"];
    [working.className, close.hidden, close.ariaLabel] = ["row", true, `Remove: ${title}`];
    element("answer").prepend(article);

    const finish = (): void => {
      if (article.contains(document.activeElement)) leave(article);
      working.remove();
      close.hidden = false;
    };
    signal.addEventListener("abort", () => {
      work.abort();
      finish();
      article.remove();
    });
    close.onclick = () => this.remove();
    // What has been shown so far says how far it goes.
    cancel.onclick = () => {
      work.abort();
      finish();
      if (!body.hasChildNodes()) this.remove();
    };

    const show = (...nodes: Node[]): void => {
      if (!work.signal.aborted) body.replaceChildren(...nodes);
    };
    try {
      const { questions } = (await startWorker(work.signal)).remote;
      const onProgress = proxy((fraction: number) => void (bar.value = fraction));
      await question({ questions, onProgress, show, signal });
      if (!this.#keepsWorker) work.abort();
    } catch (error) {
      show(make("p", sentence(causeOf(error))));
      work.abort();
    }
    finish();
  }

  remove(): void {
    this.#control.abort();
  }
}

function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}
