// The viewer: opening, saving and keeping.

import { once } from "node:events";
import { gzipSync } from "node:zlib";

import { expect } from "@playwright/test";

import { serve } from "../bench/programs.js";
import { Pattern } from "../dist/hashlife.js";
import { DRIFT, GLIDER, advance, cellsOf, counting, csvOf, live, random, soup } from "./naive.js";
import { PAGE, Viewer, test } from "./viewer.js";

const [DRIFTING, DRIFT_COLOURS] = [
  "x = 2, y = 1, rule = Drift\nAB!",
  { 1: "255,0,0", 2: "0,255,0" },
];
const drifted = (by) => [
  [`${by},0`, 1],
  [`${by + 1},0`, 2],
];

test("a pattern is chosen, dropped, typed or named", async ({ page, viewer }) => {
  await viewer.panel("Open");
  const chooser = page.waitForEvent("filechooser");
  await viewer.press("Choose files…");
  await (
    await chooser
  ).setFiles({ name: "a.rle.gz", mimeType: "application/gzip", buffer: gzipSync("bo$2bo$3o!") });
  await viewer.hasCells(GLIDER);
  await viewer.give("drop", { "b.cells": "OO.O\r\n" });
  await viewer.hasCells(live("0,0", "1,0", "3,0"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("b.cells");
  await viewer.panel("Open");
  await page.getByLabel("RLE, an apgcode").fill("xs4_33");
  await viewer.press("Open the text");
  await viewer.hasCells(live("0,0", "1,0", "0,1", "1,1"));
  await viewer.panel("Open");
  await page.getByRole("button", { name: /^acorn/i }).click();
  await viewer.hasCells(cellsOf(Pattern.named("acorn")));
});

test("a rule's file gives its states and colours, with the pattern or after it", async ({
  page,
  viewer,
}) => {
  await viewer.give("drop", { "d.rle": DRIFTING });
  await expect(page.getByRole("alert")).toHaveText(/d.rle was not opened: line 1.*Drift/);
  await viewer.give("drop", { "Drift.rule": DRIFT });
  await viewer.hasCells(drifted(0), DRIFT_COLOURS);
  await viewer.give("drop", {
    "e.rle": DRIFTING.replace("Drift", "Other"),
    "Other.rule": DRIFT.replace("Drift", "Other"),
  });
  await expect(page.locator("#rule-name")).toHaveText("Other");
  await viewer.press("Step");
  await page.getByLabel("State to draw").selectOption("2");
  await page.mouse.click(...(await viewer.pointOf(5, 5)));
  await viewer.hasCells([...drifted(1), ["5,5", 2]], DRIFT_COLOURS);
});

test("a rule goes to the pattern that was refused for it, and otherwise to the open one", async ({
  page,
  viewer,
}) => {
  const [rule, alert] = [page.locator("#rule-name"), page.getByRole("alert")];
  const as = (name, text) => text.replace("Drift", name);
  await viewer.open("bo$2bo$3o!");
  await viewer.open(DRIFTING);
  await expect(alert).toHaveText(/not opened/);
  await viewer.open(`# A remark\n${DRIFT}`);
  await viewer.hasCells(drifted(0), DRIFT_COLOURS);
  await viewer.press("Undo");
  await expect(rule).toHaveText("B3/S23");

  await viewer.open(as("Missing", DRIFTING));
  await viewer.give("drop", { "Other.rule.txt": as("Other", DRIFT) });
  await expect(rule).toHaveText("Other");
  await viewer.give("drop", { "notes.txt": as("Missing", DRIFT) });
  await expect(rule).toHaveText("Missing");
  await viewer.hasCells(GLIDER, DRIFT_COLOURS);
  await expect(alert).toBeHidden();
});

test("a rule's file outlasts a reload, until it is forgotten", async ({ page, viewer }) => {
  await viewer.give("drop", { "Drift.rule": DRIFT });
  await expect(page.locator("#rule-name")).toHaveText("Drift");
  await viewer.open("o!");
  await viewer.kept();
  await viewer.reload();
  await viewer.open(DRIFTING);
  await viewer.hasCells(drifted(0), DRIFT_COLOURS);
  await viewer.press("Open", "Forget Drift.rule");
  await viewer.kept();
  await viewer.reload();
  await viewer.open(DRIFTING);
  await expect(page.getByRole("alert")).toHaveText(/not opened.*Drift/);
});

test("a file that is slow to read does not replace a later paste", async ({ page, viewer }) => {
  await page.evaluate(() => {
    const { arrayBuffer } = File.prototype;
    const gate = new Promise((resolve) => (window.letRead = resolve));
    File.prototype.arrayBuffer = function () {
      return gate.then(() => arrayBuffer.call(this));
    };
  });
  await viewer.give("drop", { "slow.rle": "3o!" });
  await viewer.open("bo$2bo$3o!");
  await page.evaluate(() => window.letRead());
  await expect(page.getByRole("alert")).toHaveText(/slow.rle was not opened/);
  await viewer.hasCells(GLIDER);
});

test("a link is shown only with its pattern, and can be pasted", async ({ page, viewer }) => {
  const field = page.getByLabel("The link");
  await viewer.open("bo$2bo$3o!");
  await viewer.panel("Save");
  let link;
  for (const change of [() => viewer.press("Step"), () => viewer.open("2o!")]) {
    await page.getByRole("button", { name: /^Copy a link/ }).click();
    await expect(field).toBeVisible();
    link = await field.inputValue();
    await change();
    await viewer.panel("Save");
    await expect(field).toBeHidden();
  }
  await viewer.open(` ${link}\n`);
  await viewer.hasCells(advance(GLIDER, 1));
});

test("the rule can be changed, and a bad one changes nothing", async ({ page, viewer }) => {
  const cells = soup(random(4), 9);
  await viewer.open(csvOf(cells));
  await viewer.panel("Details");
  await viewer.type("Rule", "highlife");
  await viewer.type("Rule", "B9/S");
  await expect(page.getByRole("alert")).toHaveText(/B9\/S/);
  await viewer.type("Go to generation", "6");
  await viewer.hasCells(advance(cells, 6, counting([3, 6], [2, 3])));
  await viewer.type("Rule", "B3/S23:T4,4");
  await expect(page.getByRole("alert")).toHaveText(/does not fit on the grid T4,4/);
});

test("the pencil draws on a bounded grid, and not beside it", async ({ page, viewer }) => {
  for (const grid of ["P4,4", "T4,0"]) {
    await viewer.open(`#CXRLE Pos=-2,0\nx = 4, y = 1, rule = B3/S23:${grid}\no2bo!`);
    await viewer.press("Draw");
    for (const x of [3, 0]) await page.mouse.click(...(await viewer.pointOf(x, 0)));
    await viewer.hasCells(live("-2,0", "0,0", "1,0"));
    await viewer.press("Move");
  }
});

test("a bad file names its line and keeps the pattern, and notes stay text", async ({
  page,
  viewer,
}) => {
  const markup = "<img src=x onerror=alert(1)>";
  await viewer.open(`#N ${markup}\n#O ${markup}\n#C ${markup}\nbo$2bo$3o!`);
  await viewer.give("drop", { [`${markup}.rle`]: "x = 3, y = 2\n3o$\n2o?!" });
  await expect(page.getByRole("alert")).toContainText(`${markup}.rle was not opened: line 3`);
  await viewer.hasCells(GLIDER);
  await expect(page.locator("h1, #notes dd, #comments")).toHaveText(Array(4).fill(markup));
  await expect(page.locator("img")).toHaveCount(0);
});

test("RLE, macrocell and PNG have what is shown", async ({ page, viewer }) => {
  await viewer.open("bo$2bo$3o!");
  await viewer.press("Step");
  for (const format of [/^RLE/, /^Macrocell/]) {
    const saved = Pattern.parse(await viewer.save(format));
    expect([saved.generation, cellsOf(saved)]).toEqual([1n, advance(GLIDER, 1)]);
  }
  const lit = await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      return context
        .getImageData(0, 0, picture.width, picture.height)
        .data.filter((level) => level === 214).length;
    },
    [...(await viewer.save(/^PNG/))],
  );
  expect(lit).toBe(5 * 15 * 15);
});

test("a link holds a small pattern and its table, and a large one is refused", async ({
  page,
  viewer,
  browser,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await viewer.open(`${DRIFTING}\n${DRIFT}`);
  await viewer.press("Step", "Save");
  await page.getByRole("button", { name: /^Copy a link/ }).click();
  await expect(page.getByRole("alert")).toHaveText(/copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await new Viewer(await browser.newPage()).start(link);
  await other.hasCells(drifted(1), DRIFT_COLOURS);
  for (const [damaged, cause] of [
    [link.slice(0, -9), /The link was not opened/],
    [`${PAGE}#2/AA`, /later version/],
  ]) {
    await other.start(damaged);
    await expect(other.page.getByRole("alert")).toHaveText(cause);
  }
  await other.page.close();

  await viewer.open(csvOf(soup(random(5), 300)));
  await viewer.panel("Save");
  await page.getByRole("button", { name: /^Copy a link/ }).click();
  await expect(page.getByRole("alert")).toHaveText(/too large/);
});

test("two tabs keep their own patterns", async ({ page, viewer }) => {
  await viewer.open("bo$2bo$3o!");
  await expect(page.locator("body")).toHaveAttribute("data-kept", "true");
  const other = await new Viewer(await page.context().newPage()).start();
  await other.hasCells(GLIDER);
  await other.open("2o!");
  await expect(other.page.locator("body")).toHaveAttribute("data-kept", "true");
  await page.bringToFront();
  await page.reload();
  await viewer.hasCells(GLIDER);
});

test("the command serves the page with its pattern, and nothing else", async ({
  page,
  request,
}) => {
  test.skip(!process.env.HASHLIFE, "set HASHLIFE to a command that was built after the page");
  const { url, server } = await serve("glider", "-n", "3", "--port", "0");
  try {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const viewer = await new Viewer(page).start(url);
    await viewer.shows({ generation: 3 });
    await viewer.press("Draw");
    await page.mouse.click(...(await viewer.pointOf(6, 6)));
    await expect(page.locator("body")).toHaveAttribute("data-kept", "true");
    await page.reload();
    await viewer.hasCells(live(...advance(GLIDER, 3).keys(), "6,6"));
    for (const path of ["package.json", "..%2fCargo.toml", "page/index.html"]) {
      expect((await request.get(url + path)).status()).toBe(404);
    }
  } finally {
    server.kill("SIGINT");
  }
  expect(await once(server, "exit")).toEqual([130, null]);
});

test("the command takes the same port again, and a slow pattern of its own gives way", async ({
  page,
}) => {
  test.skip(!process.env.HASHLIFE, "set HASHLIFE to a command that was built after the page");
  const urls = [];
  for (const isFirst of [true, false]) {
    const { url, server } = await serve("acorn");
    urls.push(url);
    try {
      const viewer = new Viewer(page);
      if (isFirst) {
        const asked = new Promise((resolve) => page.route("**/*.mc", resolve));
        await page.goto(url);
        const route = await asked;
        await viewer.open("bo$2bo$3o!");
        await route.continue();
        await viewer.kept();
      } else {
        await viewer.start(url);
      }
      await viewer.hasCells(GLIDER);
    } finally {
      server.kill("SIGINT");
      await once(server, "exit");
    }
  }
  expect(urls[1]).toBe(urls[0]);
});
