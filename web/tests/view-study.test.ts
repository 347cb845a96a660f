// The viewer: questions about a selection, and answers that are shown in the view.

import { expect } from "@playwright/test";

import { GLIDER, advance, csvOf, joined, live, moved } from "./naive.js";
import { test } from "./viewer.js";

const BLOCK = live("0,0", "1,0", "0,1", "1,1");
const BLINKER = live("0,0", "1,0", "2,0");

/** The top left cell of each box that points an object out, from the top down. */
async function marks(viewer) {
  await viewer.drawn();
  const [{ x, y, scale }, corner] = [await viewer.view(), await viewer.corner()];
  const corners = await viewer.page.locator("canvas").evaluate((canvas) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const is = (at) => data[4 * at] === 110 && data[4 * at + 1] === 235;
    const found = [];
    for (let at = 0; at < data.length / 4; at += 1) {
      if ([1, 2, width, 2 * width].every((by) => is(at + by)))
        found.push([(at % width) + 1, Math.floor(at / width) + 1]);
    }
    return found;
  });
  const cell = (point) =>
    point.map((at, axis) => Number([x, y][axis]) + (at - corner[axis]) / scale);
  return corners.map((point) => cell(point).join());
}

test("identify and the census look at the selection alone", async ({ page, viewer }) => {
  const answer = page.locator("#answer");
  await viewer.open(csvOf(joined(GLIDER, moved(BLINKER, 8, 0))));
  await viewer.press("Select");
  await viewer.click(1, 0);
  await viewer.press("Study", "Identify");
  await expect(answer).toHaveText(/Identity of the selection.*spaceship.*glider/);
  await viewer.click(9, 0);
  await viewer.press("Take a census");
  await expect(answer.locator("td")).toHaveText(["1", "blinker", "xp2_7"]);
  await viewer.press("Show each blinker");
  await expect.poll(() => marks(viewer)).toEqual(["8,0"]);
  await viewer.shows({ generation: 0 });
});

test("a row of a census shows where its objects are", async ({ page, viewer }) => {
  const seed = live("20,9", "21,9", "20,10");
  const cells = joined(BLOCK, seed, moved(BLINKER, 8, 3));
  await viewer.open(csvOf(cells));
  await viewer.press("Study", "Take a census");
  await page.getByRole("cell", { name: "block", exact: true }).click();
  await expect.poll(() => marks(viewer)).toEqual(["0,0", "20,9"]);
  await viewer.hasCells(
    advance(cells, Number(await page.locator("#generation").getAttribute("value"))),
  );
  await viewer.press("Show each blinker");
  await expect.poll(() => marks(viewer)).toEqual(["8,3"]);
  await viewer.press("Step");
  await expect.poll(() => marks(viewer)).toEqual([]);
});

test("a heat map lies over the view until it is removed", async ({ page, viewer }) => {
  await viewer.open(csvOf(GLIDER));
  await viewer.panel("Study");
  await viewer.type("Map the heat of so many generations", "20");
  const trail = joined(...Array.from({ length: 20 }, (_, at) => advance(GLIDER, at)));
  await viewer.hasPlaces(trail);
  await viewer.press("Zoom out", "Step");
  await viewer.hasPlaces(trail);
  await page.getByRole("button", { name: /^Remove: Heat of 20 generations/ }).click();
  await viewer.hasCells(advance(GLIDER, 1));
});

test("answers stand beside each other, and a cancelled one leaves nothing", async ({
  page,
  viewer,
}) => {
  const headings = page.locator("#answer h3");
  await viewer.open("b2o$2o$bo!");
  await viewer.press("Study", "Take a census", "Chart");
  await expect(page.locator("#answer :is(table, svg)")).toHaveCount(2);
  await viewer.type("Map the heat of so many generations", "4e9");
  await expect(headings).toHaveCount(3);
  await page
    .locator("article", { hasText: "Heat" })
    .getByRole("button", { name: "Cancel" })
    .click();
  await viewer.press("Step", "Reset");
  await expect(headings).toHaveText(["Population", /^Census/]);
  await viewer.press("Draw");
  await viewer.click(4, 4);
  await expect(headings).toHaveCount(0);
});
