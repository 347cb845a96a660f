// The viewer: selecting, changing the selection, and placing.

import { expect } from "@playwright/test";

import { Pattern } from "../dist/hashlife.js";
import {
  GLIDER,
  advance,
  cellsOf,
  csvOf,
  joined,
  live,
  mapped,
  moved,
  wireWorld,
} from "./naive.js";
import { test } from "./viewer.js";

const BLOCK = live("8,0", "9,0", "8,1", "9,1");
const SCENE = joined(GLIDER, BLOCK);
/** It is wider than it is high, and has no symmetry. */
const HOOK = live("0,0", "1,0", "2,0", "3,0", "3,1");

const channels = (colour) => colour.split(",").map(Number);
const isSelected = (colour) => channels(colour)[0] > channels(colour)[2];
const isPreviewed = (colour) => !isSelected(colour) && channels(colour)[0] > channels(colour)[1];

const savedCells = async (viewer) => cellsOf(Pattern.parse(await viewer.save(/^RLE/)));

async function select(viewer, cells, ...corners) {
  await viewer.open(typeof cells === "string" ? cells : csvOf(cells));
  await viewer.press("Select");
  await (corners.length > 1 ? viewer.drag(...corners) : viewer.click(...corners[0]));
  await expect(viewer.page.locator("#bench")).toBeVisible();
}

/** Notes in `window.copied` what the page puts on the clipboard, since Firefox lets no test read it. */
function watchClipboard(page) {
  return page.evaluate(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.write = async (items) => {
      await write(items);
      window.copied = await (await items[0].getType("text/plain")).text();
    };
  });
}

test("the tools appear with a selection, which is an object or a rectangle", async ({
  page,
  viewer,
}) => {
  await expect(page.locator("#bench")).toBeHidden();
  await select(viewer, SCENE, [0, 1]);
  await viewer.hasPlaces(GLIDER, isSelected);
  await viewer.drag([10, 3], [2, 1]);
  await viewer.hasPlaces(live("2,1", "2,2", "8,1", "9,1"), isSelected);
  await expect(page.locator("#exact-selection")).toHaveText("9 × 3 from x 2\u2003y 1");
  await viewer.keys(".");
  await viewer.hasPlaces(live("2,1", "2,2", "8,1", "9,1"), isSelected);
  await viewer.click(5, 8);
  await expect(page.locator("#bench")).toBeHidden();
  await viewer.keys("Control+a");
  await viewer.hasPlaces(advance(SCENE, 1), isSelected);
  await viewer.keys("Escape");
  await viewer.hasCells(advance(SCENE, 1));
});

test("a selection passes over other cells without harm, and each step is undone", async ({
  viewer,
}) => {
  await select(viewer, SCENE, [1, 0]);
  const places = [
    [0, 0],
    [7, -1],
    [12, 3],
    [11, 3],
    [11, 11],
  ];
  const scenes = places.map((by) => joined(moved(GLIDER, ...by), BLOCK));
  await viewer.drag([1, 1], [8, 0], () => viewer.hasPlaces(scenes[1]));
  await viewer.shows({ population: scenes[1].size });
  await viewer.drag([8, 0], [13, 4]);
  await viewer.keys("ArrowLeft", "Shift+ArrowDown");
  for (const scene of scenes.toReversed()) {
    await viewer.hasPlaces(scene);
    await viewer.press("Undo");
  }
  await viewer.press("Redo", "Redo", "Redo");
  await viewer.hasPlaces(moved(GLIDER, 12, 3), isSelected);
  await viewer.kept();
  await viewer.reload();
  await viewer.hasCells(scenes[2]);
});

test("Esc ends a drag where it began", async ({ viewer }) => {
  await select(viewer, SCENE, [1, 0]);
  await viewer.drag([1, 1], [1, 6], () => viewer.keys("Escape"));
  await viewer.hasPlaces(SCENE);
  await viewer.hasPlaces(GLIDER, isSelected);
});

test("a selection is turned and flipped in its place", async ({ viewer }) => {
  await select(viewer, joined(HOOK, BLOCK), [0, 0]);
  const has = (move) => viewer.hasPlaces(joined(mapped(HOOK, move), BLOCK));
  await viewer.press("Turn clockwise");
  await has((x, y) => [2 - y, x - 1]);
  await viewer.keys("t", "t", "t");
  await has((x, y) => [x, y]);
  await viewer.press("Flip left to right");
  await has((x, y) => [3 - x, y]);
  await viewer.press("Flip top to bottom");
  await has((x, y) => [3 - x, 1 - y]);
  await viewer.keys("Delete");
  await viewer.hasCells(BLOCK);
});

test("a selection is advanced alone by the step size, and an endless step stops", async ({
  page,
  viewer,
}) => {
  const blinker = live("8,0", "9,0", "10,0");
  await select(viewer, joined(GLIDER, blinker), [-1, -1], [3, 3]);
  await viewer.keys("n", "]", "]", "n", "n");
  await viewer.hasPlaces(joined(advance(GLIDER, 9), blinker));
  await viewer.hasPlaces(advance(GLIDER, 9), isSelected);
  await viewer.shows({ generation: 0 });

  await viewer.press("Move");
  await select(viewer, "x = 5, y = 3, rule = B2/S\n2o2bo$obo$3b2o!", [0, 0]);
  await page.getByLabel("Step size, as").fill("30");
  await viewer.press("Advance it alone by one step", "Stop", "Delete");
  await viewer.shows({ population: 0 });
});

test("a random fill keeps to its box and has the chosen state", async ({ page, viewer }) => {
  await select(viewer, "x = 12, y = 1, rule = WireWorld\nA10.B!", [-3, -4], [6, 5]);
  await page.getByLabel("State to draw").selectOption("3");
  await viewer.press("Fill at random");
  await expect(page.locator("#population")).not.toHaveAttribute("value", "2");
  const filled = Pattern.parse(await viewer.save(/^RLE/));
  const inside = filled.crop({ x: -3, y: -4, width: 10, height: 10 });
  expect([...inside.populationByState().keys()]).toEqual([3]);
  expect(Math.abs(Number(inside.population) - 50)).toBeLessThan(35);
  expect(cellsOf(filled.difference(inside))).toEqual(new Map([["11,0", 2]]));

  await viewer.press("Move");
  await viewer.open("o9999$9999bo!");
  await viewer.keys("Control+a", "u");
  await expect(page.getByRole("alert")).toHaveText(/up to 25 million cells/);
});

test("a copy is RLE on the clipboard, and a cut is pasted elsewhere", async ({ page, viewer }) => {
  await watchClipboard(page);
  await select(viewer, SCENE, [1, 0]);
  await viewer.keys("Control+c");
  await expect(page.getByRole("alert")).toHaveText(/is copied/);
  const copied = await page.evaluate(() => window.copied);
  expect(copied).toBe("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
  await viewer.keys("Control+x", "m");
  await viewer.hasCells(BLOCK);
  await viewer.keys("Control+v");
  await viewer.press("Turn clockwise", "Turn clockwise", "Turn clockwise", "Turn clockwise");
  await viewer.click(5, 6);
  await viewer.hasPlaces(joined(BLOCK, moved(GLIDER, 4, 5)));
  await viewer.press("Paste", "Flip left to right", "Flip left to right");
  await viewer.click(-3, 1);
  await viewer.hasPlaces(joined(BLOCK, moved(GLIDER, 4, 5), moved(GLIDER, -4, 0)));
});

test("a named pattern follows the pointer, and is turned and stepped before it is put down", async ({
  page,
  viewer,
}) => {
  await viewer.open(csvOf(BLOCK));
  await viewer.press("Open", "Place glider");
  await expect(page.locator("#panel")).toBeHidden();
  await page.mouse.move(...(await viewer.pointOf(3, 5)));
  await viewer.hasPlaces(joined(BLOCK, moved(GLIDER, 2, 4)));
  await viewer.keys("x", "n");
  const stepped = advance(
    mapped(GLIDER, (x, y) => [4 - x, y + 4]),
    1,
  );
  await viewer.hasPlaces(joined(BLOCK, stepped));
  await viewer.shows({ population: 4 });
  await viewer.keys("ArrowLeft", "Enter");
  await viewer.shows({ population: 9 });
  await viewer.hasPlaces(moved(stepped, -1, 0), isSelected);
  await viewer.press("Undo");
  await viewer.hasCells(BLOCK);
});

test("pasted text is placed while editing, unless it is given up or opened instead", async ({
  page,
  viewer,
}) => {
  await viewer.open(csvOf(BLOCK));
  await viewer.press("Draw");
  await viewer.give("paste", "x = 3, y = 1, rule = HighLife\n3o!");
  await expect(page.getByRole("alert")).toHaveText(/made for B36\/S23/);
  await viewer.keys("Escape");
  await viewer.hasCells(BLOCK);
  await viewer.give("paste", "x = 1, y = 1, rule = WireWorld\nC!");
  await expect(page.locator("#message-text")).toHaveText(
    "The text cannot be placed: state 3 in a two-state rule",
  );
  await viewer.panel("Open");
  await page.getByLabel("RLE, an apgcode").fill("bo$2bo$3o!");
  await viewer.press("Place it", "Open instead");
  await viewer.hasCells(GLIDER);
});

test("looking ahead shows the collision that a placing or a move would bring", async ({
  page,
  viewer,
}) => {
  await viewer.open(csvOf(BLOCK));
  await viewer.press("Open", "Place glider");
  await viewer.type("Generations to look ahead", "24");
  const after = (dx, dy) => advance(joined(BLOCK, moved(GLIDER, dx, dy)), 24);
  for (const [dx, dy] of [
    [2, -6],
    [1, -5],
  ]) {
    await page.mouse.move(...(await viewer.pointOf(dx + 1, dy + 1)));
    await viewer.hasPlaces(after(dx, dy), isPreviewed);
  }
  await viewer.keys("Enter");
  await viewer.shows({ population: 9 });
  await viewer.drag([2, -4], [0, -7], () => viewer.hasPlaces(after(-1, -8), isPreviewed));
  await viewer.keys("h");
  await viewer.hasPlaces(joined(BLOCK, moved(GLIDER, -1, -8)));
});

test("looking ahead leaves out the trail of a History rule", async ({ viewer }) => {
  await select(viewer, "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!", [1, 0]);
  await viewer.type("Generations to look ahead", "20");
  await viewer.hasPlaces(joined(GLIDER, advance(GLIDER, 20)));
});

test("edits wrap round a torus, stop at the border of a plane, and keep states", async ({
  page,
  viewer,
}) => {
  const on = (grid) => `#CXRLE Pos=0,0\nx = 3, y = 1, rule = WireWorld:${grid}\nBAC!`;
  const wire = new Map([
    ["0,0", 2],
    ["1,0", 1],
    ["2,0", 3],
  ]);
  await select(viewer, on("T8,8"), [1, 0]);
  await viewer.keys("n", "ArrowRight", "ArrowRight");
  expect(await savedCells(viewer)).toEqual(
    mapped(advance(wire, 1, wireWorld), (x, y) => [((x + 6) % 8) - 4, y]),
  );
  await viewer.press("Move");
  await select(viewer, on("P8,8"), [1, 0]);
  await viewer.drag([1, 0], [3, 0]);
  await expect(page.locator("#message-text")).toHaveText("It does not fit on the grid there.");
  await viewer.hasPlaces(wire);
});

test("quick keys wait for the steps before them, and Esc gives those up", async ({
  page,
  viewer,
}) => {
  // All at once, and with a patience that no slow machine outlasts.
  const rush = (...keys) =>
    page.evaluate((keys) => {
      const { setTimeout } = window;
      window.setTimeout = (call, delay) => setTimeout(call, 100 * delay);
      for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
      window.setTimeout = setTimeout;
    }, keys);
  // Each step of it takes the worker several slices.
  const soup = "#CXRLE Pos=0,0\nx = 4, y = 3, rule = B2/S\nb3o$2obo$3o!";
  await viewer.open(soup);
  await viewer.keys("Control+a", ..."]".repeat(9));
  await rush("n", "n", "ArrowRight");
  const saved = Pattern.parse(await viewer.save(/^Macrocell/));
  expect(saved.equals(Pattern.parse(soup).advance(1024).translate(1, 0))).toBe(true);
  await rush(".", "Delete");
  await viewer.shows({ generation: 512 });
  await rush(".", ".", ".", "Escape");
  await viewer.save(/^Macrocell/);
  // The first may have been over before Esc came.
  await expect(page.locator("#generation")).toHaveAttribute("value", /^(512|1024)$/);
});

test("an object across the edge of a torus stays whole, and its box goes with it", async ({
  page,
  viewer,
}) => {
  const wrapped = (cells) => mapped(cells, (x, y) => [((x + 25) % 10) - 5, ((y + 25) % 10) - 5]);
  await select(viewer, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T10,10\nbo$2bo$3o!", [1, 0]);
  await viewer.drag([1, 1], [11, 5]);
  await expect(page.locator("#exact-selection")).toHaveText("3 × 3 from x 0\u2003y -6");
  await viewer.keys("Escape");
  await viewer.click(1, 4);
  await viewer.keys("y", "]", "n");
  const flown = advance(
    mapped(GLIDER, (x, y) => [x, 6 - y]),
    2,
  );
  expect(await savedCells(viewer)).toEqual(wrapped(flown));
  await viewer.press("Study", "Identify");
  await expect(page.locator("#answer")).toHaveText(/oscillator.*Period40/);
  await viewer.keys("Control+a", "n");
  expect(await savedCells(viewer)).toEqual(wrapped(advance(flown, 2)));
});

test("a paste that comes before the copy is on the clipboard places that copy", async ({
  page,
  viewer,
}) => {
  await page.evaluate(() => void (navigator.clipboard.write = () => new Promise(() => {})));
  await select(viewer, SCENE, [1, 0]);
  await viewer.keys("Control+x");
  await viewer.give("paste", "5o!");
  await viewer.press("Put down");
  await viewer.shows({ population: 9 });
  await expect(page.locator("#exact-selection")).toHaveText(/^3 × 3/);
});

test("what is advanced far stays under the pointer, or in view", async ({ page, viewer }) => {
  await viewer.open(csvOf(BLOCK));
  await viewer.type("Step size, as a power of two", "12");
  await viewer.press("Open", "Place glider", "Advance it alone by one step");
  await viewer.click(3, 3);
  await viewer.hasPlaces(moved(GLIDER, 2, 2), isSelected);
  await page.getByLabel("Generations to look ahead").fill("4");
  await page.getByRole("button", { name: "Look ahead" }).click({ delay: 100 });
  await expect(page.locator("#ahead")).toHaveAttribute("aria-pressed", "true");
  await viewer.keys("h", "n");
  await viewer.hasPlaces(moved(GLIDER, 1026, 1026));
});

test("the gun at generation 10^30 is selected whole, moved, turned and copied", async ({
  page,
  viewer,
}) => {
  const gun = Pattern.named("gosper-gun").advance("1e30");
  await watchClipboard(page);
  await viewer.open(gun.toText("mc"));
  await viewer.keys("Control+a", "ArrowRight", "x", "Control+c");
  await expect(page.getByRole("alert")).toHaveText(/is copied/);
  const { x, width } = gun.boundingBox;
  const pixel = BigInt(1 / (await viewer.view()).scale);
  const expected = gun.transform("flip_x").translate(2n * x + width - 1n + pixel, 0);
  expect(Pattern.parse(await page.evaluate(() => window.copied)).equals(expected)).toBe(true);
  expect(Pattern.parse(await viewer.save(/^Macrocell/)).equals(expected)).toBe(true);
});

test("the keys alone pick an object and mark out a rectangle", async ({ viewer }) => {
  await viewer.open(csvOf(SCENE));
  expect(await viewer.view()).toMatchObject({ x: 5n, y: 1n });
  await viewer.keys("v", "Enter", "Shift+ArrowLeft", "ArrowDown", "Enter");
  await viewer.hasPlaces(live("2,1", "0,2", "1,2", "2,2"), isSelected);
  await viewer.keys("Enter");
  await viewer.hasCells(SCENE);
  await viewer.keys("ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await viewer.hasPlaces(GLIDER, isSelected);
  await viewer.keys("ArrowUp");
  await viewer.hasPlaces(joined(moved(GLIDER, 0, -1), BLOCK));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 680 }, hasTouch: true });

  test("a finger selects, moves and places", async ({ page, viewer }) => {
    const swipe = async (...cells) =>
      viewer.swipe(
        ...(await Promise.all(cells.map(async (cell) => [await viewer.pointOf(...cell)]))),
      );
    await viewer.open(csvOf(SCENE));
    await viewer.press("Select");
    await swipe([-1, -1], [1, 1], [3, 3]);
    await viewer.hasPlaces(GLIDER, isSelected);
    await swipe([1, 1], [2, -2], [2, -3]);
    const scene = joined(moved(GLIDER, 1, -4), BLOCK);
    await viewer.hasPlaces(scene);
    await swipe([8, 0]);
    await viewer.hasPlaces(BLOCK, isSelected);
    await viewer.press("Copy", "Paste");
    await expect(page.getByRole("button", { name: "Put down" })).toBeVisible();
    await swipe([0, -2], [-2, 0]);
    await swipe([0, -2], [0, -1]);
    await viewer.shows({ population: 9 });
    await viewer.press("Put down");
    await viewer.hasPlaces(joined(scene, moved(BLOCK, -6, 3)));
  });
});
