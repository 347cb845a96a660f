// Starting a worker from the text that is within the page.

import { type Remote, wrap } from "comlink";

import source from "../build/worker.txt";
import type { Services } from "./worker/main.js";

/** Each service, with functions that give promises. */
export type Remotes = {
  [Name in keyof Services]: Services[Name] extends (...words: infer A) => infer R
    ? (...words: A) => Promise<R>
    : Remote<Services[Name]>;
};

const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/** `signal` ends the worker, whatever it is doing. */
export function startWorker(signal?: AbortSignal): Promise<{ remote: Remotes }> {
  const worker = new Worker(url);
  signal?.addEventListener("abort", () => worker.terminate());
  return new Promise((resolve, reject) => {
    const ready = (): void => resolve({ remote: wrap(worker) as unknown as Remotes });
    worker.addEventListener("message", ready, { once: true });
    worker.onerror = ({ message }) => {
      reject(new Error(`The engine did not start. It needs WebAssembly with SIMD. ${message}`));
    };
  });
}
