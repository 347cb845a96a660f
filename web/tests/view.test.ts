// The viewer: panning, zooming and drawing, by each kind of input.

import { expect } from "@playwright/test";

import { GLIDER, advance, live } from "./naive.js";
import { test } from "./viewer.js";

test("the mouse pans and the wheel zooms, from cells to 10^30 and back", async ({
  page,
  viewer,
}) => {
  await viewer.open("bo$2bo$3o!");
  const [x, y] = await viewer.pointOf(2, 1);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 160, y + 64, { steps: 4 });
  await page.mouse.up();
  expect(await viewer.view()).toEqual({ x: 11n, y: -3n, scale: 16 });
  for (const [turn, zoom] of [
    [120, -96],
    [-120, 4],
  ]) {
    for (let notch = 0; notch < 100; notch += 1) await page.mouse.wheel(0, turn);
    await viewer.shows({ zoom });
  }
  await expect(page.locator("#position")).toHaveText("x 2\u2003y 1");
  await viewer.hasCells(GLIDER);
});

test("a far view is shaded by density", async ({ page, viewer }) => {
  await viewer.open(`x = 64, y = 32\n${"32o$".repeat(31)}32o31bo!`);
  for (let step = 0; step < 8; step += 1) await viewer.press("Zoom out");
  await viewer.shows({ zoom: -5 });
  await viewer.drawn();
  const reds = await page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...data.filter((red, at) => at % 4 === 0 && red !== 13)];
  });
  expect(reds).toEqual([214, expect.any(Number)]);
  // A lone cell has half of the full shade.
  expect(reds[1]).toBeCloseTo((13 + 214) / 2, -1);
});

test("drawing far away is exact, can be undone, and survives a reload", async ({
  page,
  viewer,
}) => {
  await viewer.press("Open", "New pattern");
  await viewer.shows({ population: 0 });
  await viewer.panel("Details");
  await page.getByLabel("x", { exact: true }).fill("-1e30");
  await viewer.type("y", "7");
  const far = -(10n ** 30n);
  await expect.poll(() => viewer.view()).toMatchObject({ x: far, y: 7n });
  const row = (...xs) => live(...xs.map((x) => `${far + BigInt(x)},7`));

  await viewer.press("Draw");
  await page.mouse.move(...(await viewer.pointOf(far, 7)));
  await page.mouse.down();
  await page.mouse.move(...(await viewer.pointOf(far + 4n, 7)), { steps: 2 });
  await page.mouse.up();
  await viewer.hasCells(row(0, 1, 2, 3, 4));
  await page.mouse.click(...(await viewer.pointOf(far, 7)));
  await viewer.press("Erase");
  await page.mouse.click(...(await viewer.pointOf(far + 4n, 7)));
  await viewer.hasCells(row(1, 2, 3));
  await viewer.press("Undo", "Undo", "Undo");
  await viewer.hasCells(row());
  await viewer.press("Redo", "Redo");
  await viewer.hasCells(row(1, 2, 3, 4));

  await viewer.kept();
  await viewer.reload();
  await viewer.hasCells(row(1, 2, 3, 4));
});

test("the keyboard alone does it all", async ({ page, viewer }) => {
  await viewer.keys("o", "Tab", "Tab", "Enter");
  await viewer.shows({ population: 0 });
  await viewer.keys(
    "d",
    "Enter",
    "ArrowRight",
    "Enter",
    "ArrowRight",
    "Enter",
    "ArrowDown",
    "Enter",
    "Control+z",
  );
  const blinker = live("0,0", "1,0", "2,0");
  await viewer.hasCells(blinker);
  await viewer.keys(".", "-", "m", "ArrowLeft");
  await viewer.hasCells(advance(blinker, 1));
  expect(await viewer.view()).toEqual({ x: -6n, y: 1n, scale: 8 });
  await viewer.keys("]", "]", ".", "f");
  await viewer.shows({ generation: 5, zoom: 4 });
  await viewer.keys("g", "9", "9", "Enter");
  await viewer.shows({ generation: 99 });

  const unnamed = await page
    .locator("button, input, select, textarea, progress, canvas")
    .evaluateAll((controls) =>
      controls
        .filter((one) => !(one.ariaLabel || one.labels?.length || one.textContent.trim()))
        .map(({ id }) => id),
    );
  expect(unnamed).toEqual([]);
});

test("an undo does not overtake the strokes before it", async ({ page, viewer }) => {
  await viewer.open("o!");
  await page.evaluate(() => {
    const strokes = ["d", "ArrowRight", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter"];
    for (const key of [...strokes, "z"]) {
      dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: key === "z" }));
    }
  });
  await viewer.hasCells(live("0,0", "1,0", "2,0"));
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 360, height: 680 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 2,
  });

  test("fingers pan, pinch and draw, and all controls fit", async ({ page, viewer }) => {
    await viewer.open("bo$2bo$3o!");
    await viewer.swipe([[200, 300]], [[168, 300]], [[136, 300]]);
    await expect.poll(() => viewer.view()).toEqual({ x: 5n, y: 1n, scale: 16 });
    await viewer.press("Draw");
    await viewer.swipe(
      [
        [100, 380],
        [260, 380],
      ],
      [
        [140, 380],
        [220, 380],
      ],
    );
    await viewer.shows({ zoom: 3 });
    await viewer.swipe([await viewer.pointOf(4, 4)]);
    await viewer.hasCells(live(...GLIDER.keys(), "4,4"));

    for (const panel of ["Open", "Details", "Study", "Save", "Help", "Help"]) {
      await viewer.press(panel);
      const cut = await page
        .locator("button, input")
        .evaluateAll((controls) =>
          controls
            .filter((one) => one.getBoundingClientRect().right > innerWidth)
            .map(({ id }) => id),
        );
      expect(cut).toEqual([]);
    }
  });
});
