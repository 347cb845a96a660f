// The other programs that the tests and the benchmarks run.

import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";

/** `$CHROMIUM`, or Debian's, or else that of `npx playwright install chromium`. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? ["/usr/bin/chromium"].find((path) => existsSync(path)),
};

/** The command. `view --web` needs one that was built after the page. */
export const COMMAND = process.env.HASHLIFE ?? "hashlife";

/** Starts `hashlife view --web`. */
export async function serve(...words: string[]): Promise<{ url: string; server: ChildProcess }> {
  const server = spawn(COMMAND, ["view", "--web", ...words], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  for await (const url of createInterface(server.stdout)) return { url, server };
  throw new Error(`${COMMAND} served nothing`);
}
