// npx tsx bench/viewer.ts FILE [GENERATION]
//
// Times the viewer on a large pattern, as `$HASHLIFE view --web` serves it to a headless Chromium.

import { type Page, chromium } from "@playwright/test";

import { launchOptions, serve } from "./programs.js";

const [file = "", generation = "2^30"] = process.argv.slice(2);

/** Enough for Gemini to fill the engine, so that some fall into a collection. */
const STOPS = 40;

/** So is a step that goes on for so long. */
const LONG_MILLISECONDS = 30_000;

interface Notes {
  /** When each frame of the page began. */
  ticks: number[];
  /** When each picture from the engine was first painted. */
  pictures: number[];
  /** From each click on Stop to the first frame without the step's progress. */
  answers: number[];
  /** From each click on Stop to the worker's word that it has stopped. */
  stops: number[];
  /** When the page heard how far a step had come. The worker can stop at each such moment. */
  reports: number[];
}
declare const notes: Notes;

/** Runs in the page before its own script. */
const WATCH = `
  const notes = (window.notes = { ticks: [], pictures: [], answers: [], stops: [], reports: [] });
  Object.defineProperty(HTMLProgressElement.prototype, "value", { set: () => notes.reports.push(performance.now()) });
  (function tick() { notes.ticks.push(performance.now()); requestAnimationFrame(tick); })();
  const { drawImage } = CanvasRenderingContext2D.prototype, seen = new WeakSet();
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    drawImage.call(this, image, ...place);
    if (!seen.has(image)) seen.add(image), notes.pictures.push(performance.now());
  };
  let clicked;
  addEventListener("click", ({ target, timeStamp }) => {
    if (target.id !== "stop") return;
    clicked = timeStamp;
    const look = () => working.hidden ? notes.answers.push(performance.now() - timeStamp) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, true);
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (clicked && data.value === null) notes.stops.push(performance.now() - clicked), (clicked = 0);
      });
    }
  };`;

async function rates(page: Page, what: string, work: () => Promise<void>): Promise<void> {
  const start = await page.evaluate(() => performance.now());
  await work();
  const { ticks, pictures, end } = await page.evaluate(() => ({
    ...notes,
    end: performance.now(),
  }));
  const since = (times: number[]): number[] => times.filter((time) => time >= start);
  const rate = (times: number[]): string =>
    ((1000 * since(times).length) / (end - start)).toFixed(0);
  const gap = Math.max(...since(ticks).map((time, at, all) => time - (all[at - 1] ?? start)));
  console.log(
    `${what}: ${rate(ticks)} frames a second, at most ${gap.toFixed(0)} ms apart; ${rate(pictures)} new pictures a second`,
  );
}

async function pan(page: Page): Promise<void> {
  await page.mouse.move(940, 400);
  await page.mouse.down();
  for (let turn = 0; turn < 4 * Math.PI; turn += 0.05) {
    await page.mouse.move(640 + 300 * Math.cos(turn), 400 + 250 * Math.sin(turn));
  }
  await page.mouse.up();
}

const { url, server } = await serve(file);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(WATCH);
  await page.goto(url);
  const first = await page.waitForFunction(() => notes.pictures[0]);
  console.log(`On the screen after ${(await first.jsonValue())?.toFixed(0) ?? ""} ms`);
  for (let view = 0; view < 3; view += 1) {
    await page.locator("canvas[aria-busy=false]").waitFor();
    await rates(page, `Panning at ${await page.locator("#zoom").innerText()}`, () => pan(page));
    for (let step = 0; step < 4; step += 1) await page.keyboard.press("+");
  }
  await page.keyboard.press("f");
  await page.locator("#goal").fill(generation);
  for (let turn = 0; turn < STOPS; turn += 1) {
    await page.locator("#goal").press("Enter");
    if (turn === 0) await rates(page, "Panning during a step", () => pan(page));
    else await page.waitForTimeout(300 + 37 * turn);
    await page.locator("#stop").click();
    await page.waitForFunction((count) => notes.stops.length > count, turn);
  }
  const { answers, stops } = await page.evaluate(() => notes);
  for (const [who, times] of Object.entries({ page: answers, worker: stops })) {
    const sorted = times.map(Math.round).sort((a, b) => a - b);
    console.log(`The ${who} stops after ${sorted.join(", ")} ms`);
  }
  await page.reload();
  await page.locator("canvas[aria-busy=false]").waitFor();
  await page.locator("#goal").fill(generation);
  await page.evaluate(() => void (notes.reports = []));
  await page.locator("#goal").press("Enter");
  await page.waitForTimeout(LONG_MILLISECONDS);
  const reports = await page.evaluate(() => notes.reports);
  const gap = Math.max(...reports.map((time, at) => time - (reports[at - 1] ?? time)));
  console.log(`In one long step from the start, it could stop every ${gap.toFixed(0)} ms at least`);
} finally {
  await browser.close();
  server.kill();
}
