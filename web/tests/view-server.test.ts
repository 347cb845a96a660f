// The viewer as the command serves it, beside clients that misbehave.

import { once } from "node:events";
import { connect } from "node:net";

import { expect } from "@playwright/test";

import { serve } from "../bench/programs.js";
import { GLIDER } from "./naive.js";
import { Viewer, test } from "./viewer.js";

test("the command outlives requests that declare a huge body", async ({ page }) => {
  test.skip(!process.env.HASHLIFE, "set HASHLIFE to a command that was built after the page");
  const { url, server } = await serve("glider", "--port", "0");
  try {
    const { hostname, port } = new URL(url);
    for (let turn = 0; turn < 8; turn += 1) {
      const client = connect({ host: hostname, port: Number(port), allowHalfOpen: true }).unref();
      client.write(`POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${10 ** 14}\r\n\r\n`);
      expect(String(await once(client, "data"))).toMatch(/^HTTP\/1.1 405/);
    }
    await (await new Viewer(page).start(url)).hasCells(GLIDER);
  } finally {
    server.kill("SIGINT");
  }
  expect(await once(server, "exit")).toEqual([130, null]);
});
