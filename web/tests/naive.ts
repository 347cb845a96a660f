// A simulator that shares nothing with the engine. Cells are a map from "x,y" to a state.

export function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function soup(next, side, states = 2) {
  const cells = new Map();
  for (let at = 0; at < side * side; at += 1) {
    const state = 1 + Math.floor(next() * (states - 1));
    if (next() < 0.45) cells.set(`${at % side},${Math.floor(at / side)}`, state);
  }
  return cells;
}

/** `rule` gives a cell's next state from those of the square around it, row by row. */
export function advance(cells, generations, rule = counting([3], [2, 3]), range = 1) {
  const around = (key) => {
    const [[x, y], keys] = [key.split(",").map(Number), []];
    for (let dy = -range; dy <= range; dy += 1) {
      for (let dx = -range; dx <= range; dx += 1) keys.push(`${x + dx},${y + dy}`);
    }
    return keys;
  };
  for (; generations > 0; generations -= 1) {
    const near = [...new Set([...cells.keys()].flatMap(around))];
    const next = near.map((key) => [key, rule(around(key).map((other) => cells.get(other) ?? 0))]);
    cells = new Map(next.filter(([, state]) => state));
  }
  return cells;
}

/** Life-like, Generations and Larger than Life. */
export function counting(births, survivals, states = 2) {
  return (square) => {
    const own = square[square.length >> 1];
    const count = square.filter((state) => state === 1).length - (own === 1);
    if (own === 0) return +births.includes(count);
    return own === 1 && survivals.includes(count) ? 1 : (own + 1) % states;
  };
}

export function wireWorld(square) {
  const heads = square.filter((state) => state === 1).length;
  return [0, 2, 3, heads === 1 || heads === 2 ? 1 : 3][square[4]];
}

export function csvOf(cells) {
  return ["x,y,state", ...[...cells].map(([key, state]) => `${key},${state}`)].join("\n");
}

export function cellsOf(pattern) {
  return new Map([...pattern.cells()].map(([x, y]) => [`${x},${y}`, pattern.state(x, y)]));
}

export function live(...keys) {
  return new Map(keys.map((key) => [key, 1]));
}

/** Each cell of `cells` at the place that `move` gives. */
export function mapped(cells, move) {
  return new Map(
    [...cells].map(([key, state]) => [move(...key.split(",").map(Number)).join(), state]),
  );
}

export const moved = (cells, dx, dy) => mapped(cells, (x, y) => [x + dx, y + dy]);

/** Where they overlap, the last has its way. */
export const joined = (...parts) => new Map(parts.flatMap((part) => [...part]));

export const GLIDER = live("1,0", "2,1", "0,2", "1,2", "2,2");

/** Each cell takes the state of its western neighbour. */
export const DRIFT = `@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
var w={0,1,2}
a,b,c,d,w,w
@COLORS
0 0 0 40
1 255 0 0
2 0 255 0
`;
