import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";

import {
  Engine,
  HashlifeError,
  Pattern,
  commonName,
  life,
  names,
  parseCount,
} from "../dist/hashlife.js";
import {
  DRIFT,
  GLIDER,
  advance,
  cellsOf,
  counting,
  csvOf,
  live,
  random,
  soup,
  wireWorld,
} from "./naive.js";

const glider = () => Pattern.parse("bo$2bo$3o!");
const chaos = (options = {}) => {
  const next = random(1);
  const states = Uint8Array.from({ length: 1 << 20 }, () => +(next() < 0.4));
  return Pattern.fromStates({ x: 0, y: 0, width: 1024, height: 1024 }, states, "Life", options);
};

function failure(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(HashlifeError);
    return error;
  }
  throw new Error("it did not fail");
}

test("each kernel gives the naive cells", () => {
  const next = random(7);
  const some = (from) =>
    [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((count) => count >= from && next() < 0.4);
  const plain = counting([3], [2, 3]);
  const rules = [
    ["Life", plain],
    ["WireWorld", wireWorld, 4],
    ["R2,C0,M0,S5..9,B7..8,NM", counting([7, 8], [5, 6, 7, 8, 9]), 2, 2],
    // Two cells that face each other at a side.
    [
      "B3/S2-i3",
      (at) => (at.join("") === "010010010" || at.join("") === "000111000" ? 0 : plain(at)),
    ],
  ];
  for (let turn = 0; turn < 4; turn += 1) {
    const [births, survivals, table] = [some(2), some(0), Buffer.alloc(64)];
    const counts = `B${births.join("")}/S${survivals.join("")}`;
    table.forEach((_, at) => (table[at] = next() * (at ? 256 : 128)));
    const bit = (index) => (table[index >> 3] >> (7 - (index % 8))) & 1;
    rules.push(
      [counts, counting(births, survivals)],
      [`${counts}/C5`, counting(births, survivals, 5), 5],
      [`MAP${table.toString("base64")}`, (square) => bit(parseInt(square.join(""), 2))],
    );
  }
  const engines = ["auto", "on", "off"].map((direct) => new Engine({ direct }));
  engines.push(new Engine({ direct: "off", lattice: "6,3" }));
  engines.push(new Engine({ direct: "off", lattice: "34,17" }));
  for (const [rule, naive, states = 2, range = 1] of rules) {
    const [cells, generations] = [soup(next, 20, states), 17 + Math.floor(next() * 8)];
    const expected = advance(cells, generations, naive, range);
    for (const engine of engines) {
      const later = Pattern.parse(csvOf(cells), { rule, engine }).advance(generations);
      expect(cellsOf(later), rule).toEqual(expected);
    }
  }
});

test("a simulation shows every generation", () => {
  let cells = soup(random(3), 12);
  const [run, window] = [
    Pattern.parse(csvOf(cells)).simulation(),
    { x: -3, y: 0, width: 9, height: 7 },
  ];
  const frame = new Uint8Array(63);
  for (let generation = 1n; generation < 40n; generation += 1n) {
    run.step();
    cells = advance(cells, 1);
    const now = run.toPattern();
    expect(cellsOf(now)).toEqual(cells);
    expect([run.generation, run.population]).toEqual([generation, BigInt(cells.size)]);
    expect([run.boundingBox, run.state(4, 5)]).toEqual([now.boundingBox, now.state(4, 5)]);
    expect(run.toDense(window, frame)).toBe(frame);
    expect(frame).toEqual(now.toDense(window));
    expect([run.contains(now), run.contains(now.translate(1, 0), 0)]).toEqual([true, false]);
  }
  expect(failure(() => run.toDense(window, new Uint8Array(5))).message).toContain("63 bytes");
  const peek = () => run.population;
  expect(failure(() => run.step(1000, { onProgress: peek })).message).toContain("middle of a step");
  run.step("1e30");
  expect(run.generation > 10n ** 30n).toBe(true);
  run.free();
  expect(failure(peek).message).toContain("freed");
});

test("large integers are exact", () => {
  expect(Pattern.parse("b2o$2o$bo!").advance(10n ** 9n).population).toBe(116n);
  const gun = Pattern.named("gosper-gun").advance("1e30");
  expect([gun.generation, gun.population]).toEqual([10n ** 30n, 166666666666666666666666666713n]);
  const far = glider().advance(2n ** 500n);
  expect(far.boundingBox).toEqual({ x: 2n ** 498n, y: 2n ** 498n, width: 3n, height: 3n });
  expect(cellsOf(far.translate("-2^498", -(2n ** 498n)))).toEqual(GLIDER);
  expect(failure(() => glider().advance(2n ** 600n)).kind).toBe("out-of-memory");
  expect(parseCount("2.5e3")).toBe(2500n);
});

test("life gives cells in the type that they came in", () => {
  const blinker = [
    [0, 0],
    [1, 0],
    [2, 0],
  ];
  expect(life(blinker, 10n ** 30n + 1n).sort()).toEqual([
    [1, -1],
    [1, 0],
    [1, 1],
  ]);
  const cells = [...glider().cells()];
  expect(life(cells, "4e30")).toContainEqual([10n ** 30n + 1n, 10n ** 30n]);
  expect(
    failure(() =>
      life(
        cells.map((cell) => cell.map(Number)),
        "4e30",
      ),
    ).kind,
  ).toBe("limit");
  expect(failure(() => life(Pattern.named("gosper-gun").cells(), 1e9)).kind).toBe("limit");
  const across = [-1, 0, 1].map((x) => [2 ** 31 + x, 5]);
  expect(life(across, 2).sort()).toEqual(across);
});

test("set operations, edits and transforms", () => {
  const next = random(2);
  const [a, b] = [soup(next, 40), soup(next, 40)];
  const [one, other] = [a, b].map((cells) => Pattern.parse(csvOf(cells)));
  const where = (keep) =>
    live(...[...a.keys(), ...b.keys()].filter((key) => keep(a.has(key), b.has(key))));
  expect(cellsOf(one.union(other))).toEqual(where(() => true));
  expect(cellsOf(one.intersection(other))).toEqual(where((p, q) => p && q));
  expect(cellsOf(one.difference(other))).toEqual(where((p, q) => p && !q));
  expect(cellsOf(one.symmetricDifference(other))).toEqual(where((p, q) => p !== q));
  expect([one.isSubset(one.union(other)), one.isSubset(other), one.equals(other)]).toEqual([
    true,
    false,
    false,
  ]);
  const row = { x: 0, y: 2, width: 2, height: 1 };
  expect(cellsOf(glider().crop(row).transform("transpose"))).toEqual(live("2,0", "2,1"));
  expect([...glider().cellsIn(row)].sort()).toEqual([
    [0n, 2n],
    [1n, 2n],
  ]);
  expect(cellsOf(glider().withRect(row, false).withCell(1, 0, false))).toEqual(live("2,1", "2,2"));
  expect(glider().difference(glider())).toMatchObject({ isEmpty: true, boundingBox: null });
});

test("states and the files of rules", () => {
  const wire = Pattern.parse("x = 4, y = 1, rule = WireWorld\nBA2C!").withState(4, 0, 3).advance(1);
  expect([...wire.toDense({ x: 0, y: 0, width: 6, height: 1 })]).toEqual([3, 2, 1, 3, 3, 0]);
  expect(wire.populationByState()).toEqual(
    new Map([
      [1, 1n],
      [2, 1n],
      [3, 3n],
    ]),
  );
  expect([wire.states, wire.stateName(1), cellsOf(wire.select([1]))]).toEqual([
    4,
    "electron head",
    live("2,0"),
  ]);
  const text = "x = 2, y = 1, rule = Drift\nAB!";
  expect(failure(() => Pattern.parse(text)).message).toMatch(/line 1: .*Drift.*add its .rule/);
  const table = DRIFT.slice(DRIFT.indexOf("n_states"), DRIFT.indexOf("@COLORS"));
  for (const rules of [
    { "Drift (1).RULE": DRIFT },
    { "drift.table": Buffer.from(`\ufeff${table}`, "utf16le") },
  ]) {
    const later = Pattern.parse(text, { rules }).advance(9);
    expect(cellsOf(Pattern.parse(later.toText("mc")))).toEqual(
      new Map([
        ["9,0", 1],
        ["10,0", 2],
      ]),
    );
    expect(later.withRule("Drift:T30,30").rule).toMatch(/^drift:T30,30$/i);
  }
  const broken = { "Drift.rule": DRIFT.replace("w,w", "w,7") };
  expect(failure(() => Pattern.parse(text, { rules: broken })).message).toMatch(
    /Drift.rule: line 11/,
  );
});

test("identify and census have Rust's names", () => {
  expect(glider().identify({ stats: true })).toMatchObject({
    kind: "spaceship",
    period: 4n,
    displacement: [1n, 1n],
    apgcode: "xq4_153",
    stats: { maxPopulation: 5n, heat: 4 },
  });
  const { growth } = Pattern.named("gosper-gun").identify();
  expect(growth).toMatchObject({ kind: "gun", period: 30n, emits: { xq4_153: 1 } });
  const census = Pattern.named("r-pentomino").census({ parts: true });
  expect(census).toMatchObject({
    fate: "settled",
    settledAt: 1103n,
    objects: { xs4_33: 8, xq4_153: 6 },
  });
  expect(census.parts.find(({ name }) => name === "block").boundingBox.width).toBe(2n);
  expect([commonName("xs4_33"), commonName("no")]).toEqual(["block", null]);
  expect(names()).toContainEqual(expect.objectContaining({ name: "glider", apgcode: "xq4_153" }));
});

test("a field that was not asked for, or does not apply, is left out", () => {
  const block = Pattern.parse("2o$2o!");
  expect(block.identify()).not.toHaveProperty("stats");
  expect(block.census()).not.toHaveProperty("parts");
  const boundingBox = { x: 0n, y: 0n, width: 2n, height: 2n };
  expect(block.census({ parts: true }).parts).toStrictEqual([
    { apgcode: "xs4_33", name: "block", boundingBox, period: 1n, displacement: [0n, 0n] },
  ]);
});

test("text that is made of digits stays text", () => {
  const notes = { name: "123", author: "-4", comments: ["0", "18446744073709551616"] };
  expect(glider().withNotes(notes).notes).toStrictEqual(notes);
  expect(Pattern.parse(glider().withNotes(notes).toText()).notes).toStrictEqual(notes);
});

test("text comes back as it went", () => {
  const notes = { name: "Löw <b>", author: null, comments: ["123"] };
  const pattern = glider().withNotes(notes).withGeneration(7).translate(-5, 9);
  for (const format of ["rle", "mc", "lif", "mcl", "cells"]) {
    const read = Pattern.parse(gzipSync(pattern.toText(format)));
    expect([read.generation, read.notes, read.digest()]).toEqual([7n, notes, pattern.digest()]);
  }
  const warnings = [];
  Pattern.parse("x,y,colour\n5,7,red", { onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual(["the column `colour` is ignored"]);
});

test("no cell and no mark is dropped", () => {
  expect(() => Pattern.parse("20o!").withRule("B3/S23:T8,8")).toThrow("does not fit");
  const torus = glider().withRule("B3/S23:T8,8");
  expect(torus.translate(5, 0).translate(3, 8).equals(torus)).toBe(true);
  expect([torus.grid, glider().grid]).toEqual([{ width: 8n, height: 8n }, null]);
  const marked = Pattern.parse("x = 4, y = 1, rule = LifeHistory\n3AD!");
  expect([marked.state(3, 0), marked.identify().apgcode]).toEqual([4, "xp2_7"]);
});

test("an array has true states under B0", () => {
  const window = { x: 0, y: 0, width: 3, height: 1 };
  const later = Pattern.fromStates(window, Uint8Array.of(1, 0, 0), "B0/S").advance(1);
  expect([later.isBackgroundAlive, ...later.toDense(window)]).toEqual([true, 0, 0, 1]);
});

test("pixels are the cells", () => {
  const [region, colours] = [
    { x: 0, y: 0, width: 4, height: 3 },
    [
      [200, 100, 0],
      [0, 0, 9],
    ],
  ];
  const { width, height, data } = glider().toPixels({ region, zoom: 2, colours });
  const colour = (at) => (GLIDER.has(`${(at % 8) >> 1},${at >> 4}`) ? colours[0] : colours[1]);
  expect([width, height, [...data]]).toEqual([
    8,
    6,
    Array.from({ length: 48 }, (_, at) => [...colour(at), 255]).flat(),
  ]);
  expect(glider().toPixels({ region, zoom: 1 / 4 })).toMatchObject({ width: 1, zoom: "1/4" });
});

test("bad input is an exception with its cause and line", () => {
  expect(failure(() => Pattern.parse("x = 3, y = 2\n3o$\n2o?!"))).toMatchObject({
    kind: "invalid-input",
    line: 3,
  });
  const freed = glider();
  freed.free();
  for (const [work, cause] of [
    [() => glider().advance(-1), /negative/],
    [() => glider().advance(1e30), /BigInt/],
    [() => glider().advance(0.5), /whole/],
    [() => glider().advance(), /undefined/],
    [() => glider().withState(0, 0, 256), /a state/],
    [() => glider().withState(0, 0, 2), /state/],
    [() => glider().toText("gif"), /unknown format/],
    [() => glider().toPixels({ size: [-1, 5] }), /side/],
    [() => glider().crop({ x: 0, y: 0, w: 1, h: 1 }), /undefined/],
    [() => Pattern.parse(42), /a string/],
    [() => Pattern.named(42), /a string/],
    [() => Pattern.fromCells([1, 2]), /a cell/],
    [() => Pattern.fromCells([null]), /a cell/],
    [() => Pattern.fromCells([[1, 2, 3]]), /a cell/],
    [() => freed.population, /freed/],
  ]) {
    expect(failure(work).message).toMatch(cause);
  }
});

test("running out of memory leaves the engine usable", () => {
  const engine = new Engine({ memoryLimit: 1 << 20 });
  const kept = Pattern.named("glider", { engine });
  expect(
    failure(() => [1, 2, 3, 4, 5, 6, 7, 8, 9].map((by) => chaos({ engine }).translate(by, 0))).kind,
  ).toBe("out-of-memory");
  expect(cellsOf(kept)).toEqual(GLIDER);
});

test("so does filling all of WebAssembly's memory", () => {
  const script = `
    import { Pattern } from ${JSON.stringify(new URL("../dist/hashlife.js", import.meta.url))};
    const states = Uint8Array.from({ length: 1 << 20 }, (_, at) => Math.sin(at * at) > 0.3);
    const soup = Pattern.fromStates({ x: 0, y: 0, width: 1024, height: 1024 }, states, "Life"), held = [];
    for (const work of [
      () => Pattern.parse(new Uint8Array(80 << 20)),
      () => Pattern.named("gosper-gun").advance(3e7).toText("csv"),
      () => soup.toPixels({ size: [8000, 8000] }),
      () => soup.toDense({ x: 0, y: 0, width: 9000, height: 9000 }),
      () => { for (;;) held.push((held.at(-1) ?? soup).advance(1)); },
    ]) {
      try { work(); } catch (error) { console.log(error.kind ?? error); }
    }
    held.forEach((pattern) => pattern.free());
    console.log(Pattern.named("acorn").advance(1e6).population);`;
  const words = ["--wasm-max-mem-pages=1024", "--input-type=module", "--eval", script];
  const output = execFileSync(process.execPath, words, { encoding: "utf8", env: {} });
  expect(output).toBe(`${"out-of-memory\n".repeat(5)}633n\n`);
});

test("long work tells its progress, and can be stopped", async () => {
  const [pattern, control, fractions] = [chaos(), new AbortController(), []];
  const running = pattern.advanceAsync(1e9, { signal: control.signal });
  setTimeout(() => control.abort(new Error("enough")));
  await expect(running).rejects.toThrow("enough");
  const onProgress = () => {
    throw new Error("no more");
  };
  expect(() => pattern.census({ onProgress })).toThrow("no more");
  expect(() => pattern.advance(1e9, { onProgress })).toThrow("no more");
  const later = await pattern.advanceAsync(300, { onProgress: (part) => fractions.push(part) });
  expect(fractions).toEqual([0, ...fractions.slice(1, -1).sort((a, b) => a - b), 1]);
  expect(later.equals(chaos({ engine: new Engine() }).advance(300))).toBe(true);
});
