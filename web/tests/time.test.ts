// The viewer: playing, stepping and questions.

import { expect } from "@playwright/test";

import { Pattern } from "../dist/hashlife.js";
import { GLIDER, advance, cellsOf, csvOf, random, soup } from "./naive.js";
import { test } from "./viewer.js";

/** It grows for ever and never repeats. */
const CHAOS = "x = 5, y = 3, rule = B2/S\n2o2bo$obo$3b2o!";

test("the first screen is alive, and pauses on the right cells", async ({ page, viewer }) => {
  const generation = async () => Number(await page.locator("#generation").getAttribute("value"));
  await expect.poll(generation).toBeGreaterThan(2);
  await viewer.press("Pause", "Zoom out", "Zoom out");
  await viewer.drawn();
  await viewer.hasCells(advance(cellsOf(Pattern.named("gosper-gun")), await generation()));
});

test("step, step back, step size and reset", async ({ page, viewer }) => {
  const cells = soup(random(3), 12);
  await viewer.open(csvOf(cells));
  await viewer.press("Zoom out", "Step", "Step");
  await viewer.hasCells(advance(cells, 2));
  await page.getByLabel("Step size, as").fill("3");
  await viewer.press("Double the step", "Step", "Step", "Halve the step", "Step back");
  await viewer.shows({ generation: 26, population: advance(cells, 26).size });
  await viewer.hasCells(advance(cells, 26));
  await viewer.press("Reset", "Step back");
  await viewer.shows({ generation: 0 });
  await viewer.hasCells(cells);
});

test("going to a generation is exact, and follow keeps up", async ({ page, viewer }) => {
  await viewer.open("xq4_153");
  await viewer.open("bo$2bo$3o!");
  await viewer.press("Follow");
  for (const [typed, generation, shown] of [
    ["1e30", 10n ** 30n, "10³⁰"],
    ["2^100", 2n ** 100n, "≈1.27×10³⁰"],
    ["1666e12", 1666n * 10n ** 12n, "≈1.67×10¹⁵"],
    ["9996e12", 9996n * 10n ** 12n, "≈1.00×10¹⁶"],
    ["1,000", 1000n, "1,000"],
  ]) {
    await viewer.type("Go to generation", typed);
    await expect(page.locator("#generation")).toHaveText(shown);
    await expect(page.locator("#exact-generation")).toHaveText(generation.toLocaleString("en-US"));
    const moved = (key) =>
      key
        .split(",")
        .map((at) => BigInt(at) + generation / 4n)
        .join();
    await viewer.hasCells([...GLIDER].map(([key]) => [moved(key), 1]));
  }
  for (const [typed, cause] of [
    ["soon", /whole number/],
    ["1e200", /too large: in WebAssembly they go up to about 2\^500, or 10\^150/],
  ]) {
    await viewer.type("Go to generation", typed);
    await expect(page.getByRole("alert")).toHaveText(cause);
  }
  await viewer.press("Step");
  await viewer.shows({ generation: 1001 });
});

test("an endless step shows progress, leaves the page live, and stops", async ({
  page,
  viewer,
}) => {
  await viewer.open(CHAOS);
  const cells = cellsOf(Pattern.parse(CHAOS));
  await viewer.type("Go to generation", "1e9");
  await expect
    .poll(() => page.locator("#progress").evaluate(({ value }) => value))
    .toBeGreaterThan(0);
  await viewer.press("Zoom in");
  await viewer.hasCells(cells);
  await viewer.press("Stop");
  await expect(page.locator("#working")).toBeHidden();
  await viewer.press("Step");
  await viewer.shows({ generation: 1 });
});

test("identify, census and the chart", async ({ page, viewer }) => {
  const answer = page.locator("#answer");
  await viewer.press("Pause", "Study", "Identify");
  await expect(answer).toHaveText(/Kindgun.*Period30.*1 × glider/);
  await viewer.open("b2o$2o$bo!");
  await viewer.press("Study", "Take a census");
  await expect(answer).toHaveText(/settled at generation 1,103.*8blockxs4_33.*6glider/);
  await viewer.type("Chart the population up to generation", "20");
  let cells = cellsOf(Pattern.parse("b2o$2o$bo!"));
  const samples = Array.from(
    { length: 21 },
    (_, at) => `Generation ${at}: ${(cells = advance(cells, +(at > 0))).size} cells`,
  );
  await expect(answer.locator("title")).toHaveText(samples);

  await viewer.open(CHAOS);
  await viewer.panel("Study");
  await viewer.type("Chart the population up to generation", "1e9");
  await expect(answer.locator("svg")).toBeVisible();
  await viewer.press("Cancel");
  await expect.poll(() => page.workers().length).toBe(1);
  await viewer.open("x = 1, y = 1, rule = WireWorld\nA!");
  await viewer.press("Study", "Take a census");
  await expect(answer).toHaveText(/is for two states, and WireWorld has 4\.$/);
});
