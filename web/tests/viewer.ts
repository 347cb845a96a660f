// Driving the viewer as a user does, and reading its cells and pixels.

import { readFileSync } from "node:fs";

import { test as base, expect } from "@playwright/test";

export const PAGE = new URL("../page/index.html", import.meta.url).href;

/** The colour beyond a bounded grid. */
export const OUTSIDE = "35,44,61";

export const fixture = (name) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();

export class Viewer {
  constructor(page) {
    this.page = page;
  }

  async start(url = PAGE) {
    await this.page.goto(url);
    await this.drawn();
    return this;
  }

  async drawn() {
    await expect(this.page.locator("#opening")).toHaveAttribute("hidden");
    await expect(this.page.locator("canvas")).toHaveAttribute("aria-busy", "false");
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...names) {
    for (const name of names) await this.page.getByRole("button", { name, exact: true }).click();
  }

  async panel(name) {
    const opener = this.page.getByRole("navigation").getByRole("button", { name });
    if ((await opener.getAttribute("aria-expanded")) === "false") await opener.click();
  }

  async type(label, text) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** Gives the page text, or files by their names, as a `paste` or a `drop` does. */
  async give(type, content) {
    const files =
      typeof content === "string"
        ? []
        : Object.entries(content).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
    await this.page.evaluate(
      ([type, text, files]) => {
        const data = new DataTransfer();
        if (text) data.setData("text/plain", text);
        for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
        // Firefox leaves the data out of a `ClipboardEvent` that a script has made.
        const event = new Event(type, { bubbles: true, cancelable: true });
        document.body.dispatchEvent(
          Object.assign(event, { clipboardData: data, dataTransfer: data }),
        );
      },
      [type, files.length > 0 ? "" : content, files],
    );
  }

  async open(text) {
    await this.give("paste", text);
    await this.drawn();
  }

  /** Waits until the page has stored all that it shows. */
  async kept() {
    await expect(this.page.locator("body")).toHaveAttribute("data-kept", "true");
  }

  async reload() {
    await this.page.reload();
    await this.drawn();
  }

  async shows(figures) {
    for (const [id, value] of Object.entries(figures)) {
      await expect(this.page.locator(`#${id}`)).toHaveAttribute("value", String(value));
    }
  }

  /** From the page's own words: the cell at the centre, and the pixels to a cell. */
  async view() {
    const words = await this.page.locator("#exact-centre").textContent();
    const [x, y] = words.replaceAll(",", "").match(/-?\d+/g).map(BigInt);
    return { x, y, scale: 2 ** Number(await this.page.locator("#zoom").getAttribute("value")) };
  }

  /** The middle of a cell on the page. */
  async pointOf(x, y) {
    const [view, corner] = [await this.view(), await this.corner()];
    const box = await this.page.locator("canvas").boundingBox();
    const along = (cell, centre) => (Number(BigInt(cell) - centre) + 0.5) * view.scale;
    return [box.x + corner[0] + along(x, view.x), box.y + corner[1] + along(y, view.y)];
  }

  /** Where the cell at the centre starts on the canvas. */
  corner() {
    return this.page
      .locator("#cursor")
      .evaluate(({ style }) => [style.left, style.top].map(parseFloat));
  }

  /** The colour of each cell on the canvas that is not the background, from 4 pixels a cell on. */
  async colours() {
    await this.drawn();
    const [{ x, y, scale }, corner] = [await this.view(), await this.corner()];
    const found = await this.page.locator("canvas").evaluate(
      (canvas, [[left, top], scale, outside]) => {
        const { data, width, height } = canvas
          .getContext("2d")
          .getImageData(0, 0, canvas.width, canvas.height);
        const [side, found] = [scale * devicePixelRatio, []];
        const first = (start) => ((start + 1) * devicePixelRatio) % side;
        const cell = (at, start) => Math.floor((at / devicePixelRatio - start) / scale);
        for (let y = first(top); y < height; y += side) {
          for (let x = first(left); x < width; x += side) {
            found.push([
              cell(x, left),
              cell(y, top),
              data
                .subarray(4 * (y * width + x))
                .slice(0, 3)
                .join(),
            ]);
          }
        }
        const inside = found.filter(([, , colour]) => colour !== outside);
        const counts = Map.groupBy(inside, ([, , colour]) => colour);
        const [[background]] = [...counts].sort(([, one], [, other]) => other.length - one.length);
        return inside.filter(([, , colour]) => colour !== background);
      },
      [corner, scale, OUTSIDE],
    );
    return new Map(
      found.map(([dx, dy, colour]) => [`${x + BigInt(dx)},${y + BigInt(dy)}`, colour]),
    );
  }

  async hasCells(cells, colours = { 1: "214,244,255" }) {
    const expected = new Map([...cells].map(([key, state]) => [key, colours[state]]));
    await expect.poll(() => this.colours()).toEqual(expected);
  }

  /** The cells on the canvas whose colour `isWanted`. */
  async hasPlaces(cells, isWanted = () => true) {
    const places = async () =>
      [...(await this.colours())].filter(([, colour]) => isWanted(colour)).map(([key]) => key);
    await expect.poll(async () => (await places()).sort()).toEqual([...cells.keys()].sort());
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async click(x, y) {
    await this.page.mouse.click(...(await this.pointOf(x, y)));
  }

  /** From one cell to another. `midway` is called before the button is let go. */
  async drag(from, to, midway = async () => {}) {
    await this.page.mouse.move(...(await this.pointOf(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOf(...to)), { steps: 3 });
    await midway();
    await this.page.mouse.up();
  }

  /** Fingers on the canvas: for each moment, the point of each. Only Chromium can be really touched. */
  async swipe(...moments) {
    const { page } = this;
    const isReal = base.info().project.name === "chromium";
    const device = isReal && (await page.context().newCDPSession(page));
    for (const [at, points] of [...moments, moments.at(-1)].entries()) {
      const phase = at === 0 ? 0 : at < moments.length ? 1 : 2;
      if (device) {
        const touchPoints = phase === 2 ? [] : points.map(([x, y], id) => ({ x, y, id }));
        const type = ["touchStart", "touchMove", "touchEnd"][phase];
        await device.send("Input.dispatchTouchEvent", { type, touchPoints });
      } else {
        const type = ["pointerdown", "pointermove", "pointerup"][phase];
        await page.locator("canvas").evaluate(
          (canvas, [type, points]) => {
            canvas.setPointerCapture = () => {};
            for (const [id, [clientX, clientY]] of points.entries()) {
              const finger = { pointerId: 10 + id, pointerType: "touch", clientX, clientY };
              canvas.dispatchEvent(new PointerEvent(type, finger));
            }
          },
          [type, points],
        );
      }
      // A tool waits a moment for a second finger.
      await page.waitForTimeout(150);
    }
  }

  async save(name) {
    await this.panel("Save");
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name }).click();
    return readFileSync(await (await download).path());
  }
}

/** Each test starts with the page open from its file, and fails on any error or request. */
export const test = base.extend({
  viewer: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    await use(await new Viewer(page).start());
    expect(faults).toEqual([]);
  },
});
