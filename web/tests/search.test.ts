import { expect, test } from "@playwright/test";

import { Pattern } from "../dist/hashlife.js";
import { GLIDER, advance, cellsOf } from "./naive.js";

const glider = () => Pattern.named("glider");

test("untilAlive and rewind follow the naive simulator", () => {
  let [cells, time] = [GLIDER, 0];
  for (; !cells.has("9,9"); time += 1) cells = advance(cells, 1);
  const box = { x: 9, y: 9, width: 1, height: 1 };
  const { reached, pattern } = glider().untilAlive(box, "1e9");
  expect([reached, pattern.generation, cellsOf(pattern)]).toEqual([true, BigInt(time), cells]);
  expect(glider().untilAlive(box, 3).reached).toBe(false);
  expect(cellsOf(pattern.rewind(time))).toEqual(GLIDER);
  expect(() => Pattern.named("acorn").rewind(1)).toThrow("cannot rewind");
});

test("find and replace take a margin or options", () => {
  const [ash, block] = [Pattern.named("r-pentomino").advance(1103), Pattern.named("block")];
  const anyhow = { anyOrientation: true, anyPhase: true };
  const { count, matches } = ash.find(glider(), anyhow);
  const copies = matches.map(({ x, y, symmetry, phase }) =>
    glider().advance(phase).transform(symmetry).translate(x, y),
  );
  const rest = copies.reduce((left, copy) => left.difference(copy), ash);
  expect([count, rest.population]).toEqual([6n, 86n]);
  expect(ash.replace(glider(), Pattern.parse("!"), anyhow).equals(rest)).toBe(true);
  expect([ash.find(block, 1).population, ash.find(block, { limit: 2 }).matches.length]).toEqual([
    8n,
    2,
  ]);
  expect(ash.replace(block, Pattern.parse("o!"), 1).population).toBe(92n);
  expect(() => ash.find(block, -1)).toThrow("a margin");
});

test("components come one by one", () => {
  const blocks = Pattern.parse("2ob2o$2ob2o!");
  expect(Array.from(blocks.components(), (part) => part.population)).toEqual([4n, 4n]);
  expect([...blocks.components(2)]).toHaveLength(1);
  expect(blocks.component(4, 1).equals(Pattern.parse("3b2o$3b2o!"))).toBe(true);
  expect([blocks.component(4, 1, 2).population, blocks.component(2, 0).population]).toEqual([
    8n,
    0n,
  ]);
});

test("heat counts each cell, and is drawn", () => {
  const heat = Pattern.parse("3o!").heat(5);
  expect([heat.generations, heat.count(0, 0), heat.count(1, 0), heat.count(1, 1)]).toEqual([
    5, 3, 5, 2,
  ]);
  expect(heat.boundingBox).toEqual({ x: 0n, y: -1n, width: 3n, height: 3n });
  const colours = [
    [250, 0, 0],
    [0, 0, 0],
  ];
  const { data } = heat.toPixels({ region: { x: 1, y: 0, width: 3, height: 1 }, zoom: 1, colours });
  expect([data[0], data[4] > 0 && data[4] < 250, data[8]]).toEqual([250, true, 0]);
  heat.free();
  expect(() => heat.count(0, 0)).toThrow("freed");
});

test("what the listener throws stops a search", () => {
  const onProgress = () => {
    throw new Error("enough");
  };
  const box = { x: 0, y: 10 ** 9, width: 1, height: 1 };
  const chaos = Pattern.parse("o!", { rule: "W30" });
  expect(() => chaos.untilAlive(box, "1e12", { onProgress })).toThrow("enough");
  expect(() => glider().rewind(4, { onProgress })).toThrow("enough");
  expect(() => glider().find(glider(), { onProgress })).toThrow("enough");
  expect(() => glider().replace(glider(), glider(), { onProgress })).toThrow("enough");
});
