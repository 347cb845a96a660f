// The viewer: the keys, the view and the messages do what a newcomer expects.

import { expect } from "@playwright/test";

import { DRIFT, GLIDER, advance, live } from "./naive.js";
import { OUTSIDE, test } from "./viewer.js";

test("Space plays whatever was clicked last, and presses what Tab has led to", async ({
  page,
  viewer,
}) => {
  const play = page.locator("#play");
  await viewer.open("bo$2bo$3o!");
  for (const name of ["Zoom out", "Draw", "Details", "Double the step"]) {
    await viewer.press(name);
    await viewer.keys("Space");
    await expect(play).toHaveAccessibleName("Pause");
    await viewer.keys("Space");
    await expect(play).toHaveAccessibleName("Play");
  }
  await viewer.shows({ zoom: 3 });
  await expect(page.locator("#details")).toBeVisible();
  await page.locator("#zoom-in").focus();
  await viewer.keys("Tab", "Space");
  await viewer.shows({ zoom: 2 });
  await expect(play).toHaveAccessibleName("Play");
});

test("a field gives the keys back after Enter and after Esc", async ({ page, viewer }) => {
  await viewer.open("bo$2bo$3o!");
  await viewer.type("Go to generation", "4");
  await viewer.shows({ generation: 4 });
  await viewer.keys(".", "g", "Escape", ".");
  await viewer.shows({ generation: 6 });
  await viewer.type("Step size, as a power of two", "1");
  await viewer.keys(".");
  await viewer.shows({ generation: 8 });
  await viewer.panel("Details");
  await viewer.type("Rule", "B3/S23");
  await viewer.keys(".");
  await viewer.shows({ generation: 10 });
  await page.getByLabel("Rule", { exact: true }).press("Escape");
  await expect(page.locator("#details")).toBeFocused();
  await expect(page.locator("#goal")).toHaveValue("4");
});

test("Reset, Undo and Redo bring the pattern into view", async ({ page, viewer }) => {
  await viewer.open("bo$2bo$3o!");
  await viewer.type("Go to generation", "4000");
  await viewer.shows({ generation: 4000 });
  await viewer.press("Fit", "Reset");
  await viewer.hasCells(GLIDER);
  await viewer.open("#CXRLE Pos=5000,0\nx = 2, y = 1\n2o!");
  await viewer.press("Undo");
  await viewer.hasCells(GLIDER);
  await viewer.press("Redo");
  await viewer.hasCells(live("5000,0", "5001,0"));
  await viewer.open("gosper-gun");
  await viewer.type("Go to generation", "1e9");
  await viewer.shows({ generation: 1e9 });
  await viewer.press("Fit");
  await expect(page.locator("#zoom")).toHaveAttribute("value", /^-/);
  await viewer.press("Reset");
  await viewer.shows({ zoom: 4 });
});

test("zooming keeps Follow on, at the zoom that was chosen", async ({ page, viewer }) => {
  await viewer.open("gosper-gun");
  await viewer.press("Follow", "Zoom in");
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, -120);
  await viewer.shows({ zoom: 6 });
  await viewer.swipe(
    [
      [300, 300],
      [500, 300],
    ],
    [
      [370, 310],
      [470, 310],
    ],
  );
  await viewer.type("Go to generation", "3000");
  await viewer.shows({ generation: 3000, zoom: 5 });
  await expect(page.locator("#follow")).toHaveAttribute("aria-pressed", "true");
  expect((await viewer.view()).x).toBeGreaterThan(300n);
});

test("Fit shows a bounded grid and then the pattern, and the outside is shaded", async ({
  page,
  viewer,
}) => {
  const corner = () =>
    page
      .locator("canvas")
      .evaluate((canvas) =>
        canvas.getContext("2d").getImageData(2, 2, 1, 1).data.slice(0, 3).join(),
      );
  await viewer.open("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T100,100\nbo$2bo$3o!");
  await viewer.shows({ zoom: 2 });
  expect(await corner()).toBe(OUTSIDE);
  await viewer.press("Fit");
  await viewer.shows({ zoom: 4 });
  await expect.poll(corner).toBe("13,20,33");
  await viewer.press("Fit");
  expect(await viewer.view()).toEqual({ x: 0n, y: 0n, scale: 4 });
});

test("a message goes with the next thing that is done", async ({ page, viewer }) => {
  const alert = page.getByRole("alert");
  await viewer.open("bo$2bo$3o!");
  for (const goOn of [
    () => viewer.press("Step"),
    () => viewer.keys("f"),
    () => viewer.click(5, 5),
    () => viewer.open("2o!"),
  ]) {
    await viewer.type("Go to generation", "soon");
    await expect(alert).toBeVisible();
    await goOn();
    await expect(alert).toBeHidden();
  }
  await viewer.press("Draw");
  await viewer.keys("-", "-", "-", "-", "-");
  await page.mouse.click(400, 400);
  await expect(alert).toHaveText(/Zoom in to draw/);
  await page.mouse.wheel(0, -120);
  await expect(alert).toBeHidden({ timeout: 3000 });
});

test("the rule that the pattern has already does not move its start", async ({ viewer }) => {
  await viewer.open("bo$2bo$3o!");
  await viewer.press("Step", "Details");
  await viewer.type("Rule", "life");
  await viewer.hasCells(advance(GLIDER, 1));
  await viewer.press("Reset");
  await viewer.shows({ generation: 0 });
});

test("a line that starts on a wire extends it, and a click on it cuts it", async ({
  page,
  viewer,
}) => {
  await viewer.open("x = 3, y = 1, rule = WireWorld\n3C!");
  await page.getByLabel("State to draw").selectOption("3");
  await viewer.drag([1, 0], [1, 2]);
  await viewer.hasPlaces(live("0,0", "1,0", "2,0", "1,1", "1,2"));
  await viewer.click(1, 1);
  await viewer.hasPlaces(live("0,0", "1,0", "2,0", "1,2"));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 680 }, hasTouch: true });

  test("nothing over the view covers anything else, and no state's name is cut", async ({
    page,
    viewer,
  }) => {
    await viewer.open(
      `x = 1, y = 1, rule = Drift\nA!\n${DRIFT}@NAMES\n1 a head that drifts eastwards\n`,
    );
    for (const keys of [[], ["Control+a"]]) {
      await viewer.keys(...keys);
      await viewer.type("Go to generation", "1e200");
      await expect(page.getByRole("alert")).toBeVisible();
      const overlaps = await page
        .locator(".rail, #message, #state, #position")
        .evaluateAll((all) => {
          const boxes = all
            .map((one) => [one.id, one.getBoundingClientRect()])
            .filter(([, box]) => box.width);
          const meet = (a, b) =>
            a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
          return boxes.flatMap(([id, a], at) =>
            boxes
              .slice(0, at)
              .filter(([, b]) => meet(a, b))
              .map(([other]) => `${id} ${other}`),
          );
        });
      expect(overlaps).toEqual([]);
    }
    const [width, wanted] = await page.locator("#state").evaluate((list) => {
      const { offsetWidth } = list;
      Object.assign(list.style, { maxWidth: "none", width: "max-content" });
      return [offsetWidth, list.offsetWidth];
    });
    expect(wanted).toBeGreaterThan(200);
    expect(width).toBe(wanted);
  });

  test("each panel opens at its top", async ({ page, viewer }) => {
    const panel = page.locator("#panel");
    await viewer.press("Open");
    await panel.evaluate((panel) => (panel.scrollTop = 400));
    await viewer.press("Help");
    expect(await panel.evaluate(({ scrollTop }) => scrollTop)).toBe(0);
  });

  test("Details has both corners, and breaks a long number only between groups", async ({
    page,
    viewer,
  }) => {
    await viewer.open("bo$2bo$3o!");
    await viewer.press("Details");
    await expect(page.locator("#exact-far-corner")).toHaveText("x 2\u2003y 2");
    await viewer.press("Details");
    await viewer.type("Go to generation", "1e100");
    await viewer.shows({ generation: 10n ** 100n });
    await viewer.press("Details");
    const lineEnds = await page.locator("#exact-generation").evaluate((figure) => {
      const letters = [...figure.childNodes].flatMap((node) =>
        [...node.textContent].map((letter, at) => {
          const range = new Range();
          range.setStart(node, at);
          range.setEnd(node, at + 1);
          return [letter, range.getBoundingClientRect().bottom];
        }),
      );
      return letters
        .filter(([, line], at) => line < letters[at + 1]?.[1])
        .map(([letter]) => letter);
    });
    expect(lineEnds.join("")).toMatch(/^,{3,}$/);
  });
});
