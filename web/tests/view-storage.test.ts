// The viewer: tabs that share the browser's storage, a store that is full, and each version of it.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

import { test as base, expect } from "@playwright/test";

import { Pattern } from "../dist/hashlife.js";
import { GLIDER, advance, live, random } from "./naive.js";
import { PAGE, Viewer, fixture } from "./viewer.js";

const MEGABYTE = 1_000_000;
const ROW = live("0,0", "1,0", "2,0");

const test = base.extend({
  /** A profile on disk. In one in memory, Chromium at times counts a write twice against the quota. */
  context: async ({ playwright, browserName, channel, launchOptions, viewport }, use) => {
    const options = { ...launchOptions, channel, viewport };
    const context = await playwright[browserName].launchPersistentContext("", options);
    await use(context);
    await context.close();
  },
  /** A quota needs a site. `tab` opens the viewer in a new tab, and `blank` a page without it. */
  site: async ({ context }, use) => {
    const page = readFileSync(new URL(PAGE));
    const server = createServer(({ url }, answer) =>
      answer.setHeader("Content-Type", "text/html").end(url === "/blank" ? "" : page),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `http://127.0.0.1:${server.address().port}`;
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error()));
    const blank = async () => {
      const page = await context.newPage();
      await page.goto(`${origin}/blank`);
      return page;
    };
    const tab = async (text) => {
      const viewer = await new Viewer(await context.newPage()).start(origin);
      if (text) await viewer.open(text);
      if (text) await viewer.kept();
      return viewer;
    };
    await use({ origin, blank, tab });
    server.close().closeAllConnections();
    expect(faults).toEqual([]);
  },
});

/** A glider whose comments do not compress. From two megabytes on, a tab has no room for a spare. */
function heavy(name, megabytes) {
  const next = random(name.length);
  const letter = () => String.fromCharCode(48 + Math.floor(next() * 75));
  const line = () => `#C ${Array.from({ length: 1000 }, letter).join("")}\n`;
  return `#N ${name}\n${Array.from({ length: megabytes * 1000 }, line).join("")}bo$2bo$3o!`;
}

async function isNamed(viewer, name) {
  await expect(viewer.page.getByRole("heading", { level: 1 })).toHaveText(name);
}

/** Puts `entries` into a database, and gives all the values that it then has. */
function database(page, { name, store, entries = [] }) {
  return page.evaluate(
    async ([name, store, entries]) => {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(store);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const work = opening.result.transaction(store, "readwrite");
      for (const [key, value] of entries) work.objectStore(store).put(value, key);
      const all = work.objectStore(store).getAll();
      await new Promise((resolve, reject) => {
        [work.oncomplete, work.onabort] = [resolve, () => reject(work.error)];
      });
      return all.result.map((value) => (typeof value === "string" ? value.slice(0, 200) : value));
    },
    [name, store, entries],
  );
}

const [FIRST, SECOND] = [
  { name: "hashlife", store: "patterns" },
  { name: "hashlife 2", store: "tabs" },
];

/** The name of each start that is stored, in order. */
async function storedNames(page) {
  const values = await database(page, SECOND);
  return values.flatMap((value) => /^#N (.*)/m.exec(value)?.[1] ?? []).sort();
}

/** What so many tabs would have left, each newer than all that is there. */
function leaveTabs(page, count, hasSpare) {
  const entries = Array.from({ length: count }, (_, at) => {
    const [key, changed] = [`left ${hasSpare} ${at}`, Date.now() + at];
    return [
      [[key, "label"], { version: 2, key, source: "", edition: key, changed, hasSpare }],
      [[key, "start"], Pattern.parse("#N left\n2o!").toText("mc")],
    ];
  });
  return database(page, { ...SECOND, entries: entries.flat() });
}

async function setQuota({ origin, blank }, megabytes) {
  test.skip(test.info().project.name !== "chromium", "only Chromium lets a test set a quota");
  const page = await blank();
  const device = await page.context().newCDPSession(page);
  await device.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: megabytes * MEGABYTE });
  return page;
}

test("a tab that has made no change reloads as itself", async ({ site }) => {
  const first = await site.tab();
  const second = await site.tab("bo$2bo$3o!");
  const third = await site.tab();
  await third.hasCells(GLIDER);
  await second.open("3o!");
  await second.kept();
  for (const tab of [first, second, third]) await tab.reload();
  await isNamed(first, Pattern.named("gosper-gun").notes.name);
  await second.hasCells(ROW);
  await third.hasCells(GLIDER);
  await first.press("Step");
  await first.kept();
  await (await site.tab()).hasCells(ROW);
});

test("a tab and its duplicate go their own ways", async ({ site }) => {
  const first = await site.tab(heavy("first", 2));
  const opening = first.page.waitForEvent("popup");
  await first.page.evaluate(() => void window.open(location.href));
  const twin = new Viewer(await opening);
  await isNamed(twin, "first");
  await twin.open("3o!");
  await twin.kept();
  for (const tab of [first, twin]) await tab.reload();
  await isNamed(first, "first");
  await twin.hasCells(ROW);
});

test("many links in one tab take one place in the store", async ({ site }) => {
  const [first, second] = [await site.tab("#N first\no!"), await site.tab()];
  for (let turn = 0; turn < 21; turn += 1) {
    await second.start(`${site.origin}/?${turn}${fixture("link-1.txt")}`);
    await expect(second.page).not.toHaveURL(/#/);
  }
  const labels = (await database(first.page, SECOND)).filter((value) => value?.version);
  expect(labels).toHaveLength(2);
  await first.reload();
  await isNamed(first, "first");
});

for (const hasLocks of [true, false]) {
  test(`old patterns go, but no tab's only copy, ${hasLocks ? "with" : "without"} locks`, async ({
    context,
    site,
  }) => {
    if (!hasLocks) await context.addInitScript(() => delete Navigator.prototype.locks);
    const [open, asleep] = [await site.tab(heavy("open", 2)), await site.tab("#N asleep\n3o!")];
    await asleep.press("Step");
    await asleep.shows({ generation: 1 });
    await asleep.page.goto(`${site.origin}/blank`);
    for (const hasSpare of [true, false]) await leaveTabs(open.page, 25, hasSpare);
    await (await site.tab()).kept();
    const left = Array(hasLocks ? 41 : 45).fill("left");
    expect(await storedNames(open.page)).toEqual([...left, "open"]);
    await open.reload();
    await isNamed(open, "open");
    await asleep.start(site.origin);
    await asleep.hasCells(advance(ROW, 1));
  });
}

test("a full store gives up closed tabs' patterns, and never an open one's", async ({ site }) => {
  const page = await setQuota(site, 10);
  const [open, closed, last] = [await site.tab(), await site.tab(), await site.tab()];
  for (const [tab, name] of [
    [open, "open"],
    [closed, "closed"],
  ]) {
    await tab.open(heavy(name, 4));
    await tab.kept();
  }
  await last.open(heavy("refused", 4));
  await expect(last.page.getByRole("alert")).toHaveText(/A reload will lose.*storage is full/);
  await closed.page.close();
  await last.open(heavy("the last", 4));
  await last.kept();
  expect(await storedNames(page)).toEqual(["open", "the last"]);
  for (const tab of [open, last]) await tab.reload();
  await isNamed(open, "open");
  await isNamed(last, "the last");
});

test("a pattern that can never fit costs no other, and its loss is told", async ({ site }) => {
  const page = await setQuota(site, 2);
  await (await site.tab("#N closed\no!")).page.close();
  const tab = await site.tab("#N earlier\no!");
  await tab.open(heavy("huge", 4));
  await expect(tab.page.getByRole("alert")).toHaveText(/A reload will lose/);
  expect(await storedNames(page)).toEqual(["closed", "earlier"]);
  await tab.press("Dismiss");
  const asking = tab.page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.accept();
    return dialog.type();
  });
  await tab.reload();
  expect(await asking).toBe("beforeunload");
  await isNamed(tab, "earlier");
  await expect(tab.page.getByRole("alert")).toHaveText(/did not keep/);
});

test("without a database, the user is told and a reload still comes back", async ({
  context,
  site,
}) => {
  await context.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  });
  const tab = await site.tab();
  await tab.open("bo$2bo$3o!");
  await expect(tab.page.getByRole("alert")).toHaveText(/until the tab is closed.*denied/);
  await tab.press("Step");
  await tab.shows({ generation: 1 });
  await tab.reload();
  await tab.hasCells(advance(GLIDER, 1));
});

test("a warning about the storage stays until the pattern is kept", async ({ site }) => {
  const tab = await site.tab("o!");
  await tab.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.mend = () => void (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk has failed.", "UnknownError");
    };
  });
  await tab.open("bo$2bo$3o!");
  await expect(tab.page.getByRole("alert")).toHaveText(/save it as a file/);
  await tab.press("Zoom out");
  await expect(tab.page.getByRole("alert")).toHaveText(/save it as a file/);
  await tab.page.evaluate(() => window.mend());
  await tab.press("Step");
  await expect(tab.page.getByRole("alert")).toBeHidden();
});

test("version 1 of the rule files opens whole", async ({ site }) => {
  const [page, entries] = [await site.blank(), JSON.parse(fixture("rule-files-1.json"))];
  await database(page, { name: "hashlife rules", store: "files", entries });
  const tab = await site.tab("x = 1, y = 1, rule = Sink\no!");
  await tab.press("Step");
  await tab.hasPlaces(live("0,1"));
});

test("version 1 opens whole, in its own tab and in a new one", async ({ site }) => {
  const { key, value } = JSON.parse(fixture("kept-1.json"));
  const newer = { ...value, macrocell: Pattern.parse("3o!").toText("mc") };
  const page = await site.blank();
  const entries = [
    [key, value],
    ["2026-12-30T00:00:00.000Z 0.5", newer],
  ];
  await database(page, { ...FIRST, entries });
  await page.evaluate((key) => sessionStorage.setItem("hashlife", key), key);
  const own = await new Viewer(page).start(site.origin);
  await own.press("Step");
  await own.shows({ generation: 1 });
  await own.kept();
  await own.reload();
  await own.hasCells(advance(GLIDER, 1));
  await expect(page.locator("#notes dd")).toHaveText(["glider", "Richard Guy, 1970"]);
  await (await site.tab()).hasCells(ROW);
});

test("a store that version 1 has filled makes room", async ({ site }) => {
  const page = await setQuota(site, 6);
  const { key, value } = JSON.parse(fixture("kept-1.json"));
  const macrocell = Pattern.parse(heavy("old", 4)).toText("mc");
  await database(page, { ...FIRST, entries: [[key, { ...value, macrocell }]] });
  const tab = await site.tab();
  await tab.kept();
  await tab.reload();
  await isNamed(tab, "old");
  expect(await database(page, FIRST)).toEqual([]);
});

for (const part of ["database", "tab"]) {
  test(`version 2 opens whole from the ${part}`, async ({ site }) => {
    const { entries, tab } = JSON.parse(fixture("kept-2.json"));
    const page = await site.blank();
    if (part === "tab")
      await page.evaluate((items) => void Object.assign(sessionStorage, items), tab);
    else await database(page, { ...SECOND, entries });
    const viewer = await new Viewer(page).start(site.origin);
    await viewer.hasCells(advance(GLIDER, 8));
    expect(await viewer.view()).toEqual({ x: -7n, y: 1n, scale: 8 });
    await viewer.press("Step back");
    await viewer.shows({ generation: 4 });
    await viewer.press("Reset");
    await viewer.hasCells(GLIDER);
  });
}
