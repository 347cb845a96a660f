// The viewer: a reload comes back to what was shown.

import { expect } from "@playwright/test";

import { Pattern } from "../dist/hashlife.js";
import { DRIFT, GLIDER, advance, live } from "./naive.js";
import { PAGE, Viewer, fixture, test } from "./viewer.js";

/** Notes in `window.goals` each generation that the page asks its worker to step to. */
function watchGoals() {
  const { postMessage } = Worker.prototype;
  window.goals = [];
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.path?.at(-1) === "go") window.goals.push(message.argumentList[0].value);
    postMessage.call(this, message, ...rest);
  };
}

test("the generation, the view and the step size come back, and Reset has the start", async ({
  page,
  viewer,
}) => {
  await viewer.open("bo$2bo$3o!");
  await viewer.press("Double the step", "Step", "Step", "Zoom out");
  await viewer.shows({ generation: 4 });
  await page.keyboard.press("ArrowLeft");
  const view = await viewer.view();
  for (let turn = 0; turn < 2; turn += 1) {
    await viewer.reload();
    await viewer.shows({ generation: 4 });
    expect(await viewer.view()).toEqual(view);
  }
  await viewer.hasCells(advance(GLIDER, 4));
  await viewer.press("Step back");
  await viewer.shows({ generation: 2 });
  await viewer.reload();
  await viewer.hasCells(advance(GLIDER, 2));
  await viewer.press("Reset");
  await viewer.hasCells(GLIDER);
  await viewer.reload();
  await viewer.shows({ generation: 0 });
});

test("a reload in play pauses at the generation that was shown last", async ({ page, viewer }) => {
  await page.evaluate(() =>
    addEventListener(
      "pagehide",
      () => (sessionStorage.shown = document.getElementById("generation").value),
    ),
  );
  await expect(page.locator("#generation")).toHaveAttribute("value", /\d\d/);
  await viewer.reload();
  await viewer.shows({ generation: await page.evaluate(() => sessionStorage.shown) });
  await expect(page.locator("#play")).toHaveAccessibleName("Play");
});

test("a far generation is not worked out again, here or in a new tab", async ({
  page,
  context,
  viewer,
}) => {
  await context.addInitScript(watchGoals);
  await viewer.open("bo$2bo$3o!");
  await viewer.press("Follow");
  await viewer.type("Go to generation", "1e30");
  await viewer.shows({ generation: 10n ** 30n });
  await viewer.kept();
  const cells = await viewer.colours();
  await viewer.reload();
  for (const tab of [viewer, await new Viewer(await context.newPage()).start()]) {
    await tab.shows({ generation: 10n ** 30n });
    expect(await tab.colours()).toEqual(cells);
    await expect(tab.page.locator("#follow")).toHaveAttribute("aria-pressed", "true");
    expect(await tab.page.evaluate(() => window.goals)).toEqual([]);
  }
  await viewer.press("Reset", "Step");
  await viewer.hasCells(advance(GLIDER, 1));
  expect(await page.evaluate(() => window.goals)).toHaveLength(1);
});

test("a later generation keeps its table, its marks, its grid and its phase", async ({
  viewer,
}) => {
  for (const text of [
    `x = 2, y = 1, rule = Drift\nAB!\n${DRIFT}`,
    "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3AD!",
    "x = 3, y = 3, rule = B3/S23:K5*,6\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B013/S23\nbo$2bo$3o!",
  ]) {
    await viewer.open(text);
    await viewer.press("Step");
    await viewer.shows({ generation: 1 });
    await viewer.kept();
    await viewer.reload();
    await viewer.press("Step");
    await viewer.shows({ generation: 2 });
    const expected = Pattern.parse(text).advance(2).toText("mc");
    expect(String(await viewer.save(/^Macrocell/))).toBe(expected);
  }
});

test("a reload on the way back to a generation goes on to it, until Stop", async ({
  page,
  viewer,
}) => {
  await viewer.open("x = 2, y = 2, rule = B2/S\n2o$o!");
  await viewer.kept();
  await page.evaluate(() => {
    const name = "hashlife 2 label ";
    sessionStorage[name] = sessionStorage[name].replace(
      '"generation":"0"',
      '"generation":"999999"',
    );
  });
  await page.addInitScript(watchGoals);
  for (let turn = 0; turn < 2; turn += 1) {
    await viewer.reload();
    expect(await page.evaluate(() => window.goals)).toEqual([{ to: 999_999n }]);
  }
  // Stop counts at once, even if the worker is too busy to hear of it.
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await viewer.press("Stop");
  await viewer.reload();
  expect(await page.evaluate(() => window.goals)).toEqual([]);
});

test("an undo to a later generation is kept with its start", async ({ viewer }) => {
  await viewer.open("bo$2bo$3o!");
  await viewer.press("Step");
  await viewer.shows({ generation: 1 });
  await viewer.open("2o!");
  await viewer.press("Undo");
  await viewer.kept();
  await viewer.reload();
  await viewer.hasCells(advance(GLIDER, 1));
  await viewer.press("Reset");
  await viewer.hasCells(GLIDER);
});

test("a link is opened once, and Undo has the tab's pattern beneath it", async ({
  page,
  viewer,
}) => {
  await viewer.open("bo$2bo$3o!");
  await viewer.kept();
  await viewer.start(`${PAGE}?again${fixture("link-1.txt")}`);
  await viewer.hasCells(live("0,0", "1,0", "2,0"));
  await expect(page).toHaveURL(`${PAGE}?again`);
  await viewer.press("Undo");
  await viewer.kept();
  await viewer.reload();
  await viewer.hasCells(GLIDER);
});
