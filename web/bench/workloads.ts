// npx tsx bench/workloads.ts TABLE [REPEATS] [NAME...]
//
// Races the package against one thread of $HASHLIFE, by turns. Each is a whole process that loads a
// file, advances it and saves it as macrocell, and the two files must be the same. TABLE has a heading,
// and then a name, a file, the generations and the population on each line, between tabs. A file may
// be `golly:PATH` in Golly's Patterns or `shared:PATH` beside the table. A column headed `rule_file`
// may name a file of Golly's Rules.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { COMMAND } from "./programs.js";

const MODULE = new URL("../dist/hashlife.js", import.meta.url).href;
const JOB = `
  import { readFileSync, writeFileSync } from "node:fs";
  import { Pattern } from ${JSON.stringify(MODULE)};
  const [file, generations, out, rule] = process.argv.slice(1);
  const rules = rule ? { [rule]: readFileSync("/usr/share/golly/Rules/" + rule) } : {};
  const later = Pattern.parse(readFileSync(file), { rules }).advance(generations);
  writeFileSync(out, later.toText("mc"));
  console.log(String(later.population));`;

function time(program: string, ...words: string[]): { seconds: number; output: string } {
  const start = performance.now();
  const output = execFileSync(program, words, { encoding: "utf8" }).trim();
  return { seconds: (performance.now() - start) / 1000, output };
}

const [table = "", repeats = "3", ...only] = process.argv.slice(2);
const [heading = [], ...rows] = readFileSync(table, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const folder = mkdtempSync(join(tmpdir(), "hashlife-"));
const [ours, theirs] = [join(folder, "node.mc"), join(folder, "native.mc")];
const ratios: number[] = [];

console.log("| Workload | Node | Native, 1 thread | Ratio |\n|---|--:|--:|--:|");
for (const row of rows) {
  const [name = "", source = "", generations = "", population] = row;
  const rule = row[heading.indexOf("rule_file")] ?? "";
  if (only.length > 0 && !only.includes(name)) continue;
  const file = source
    .replace("golly:", "/usr/share/golly/Patterns/")
    .replace("shared:", `${dirname(table)}/`);
  let [node, native] = [Infinity, Infinity];
  for (let turn = 0; turn < Number(repeats); turn += 1) {
    const run = time(
      process.execPath,
      "--input-type=module",
      "--eval",
      JOB,
      file,
      generations,
      ours,
      rule,
    );
    node = Math.min(node, run.seconds);
    native = Math.min(
      native,
      time(COMMAND, "run", file, "-n", generations, "--threads", "1", "-o", theirs).seconds,
    );
    if (run.output !== population || !readFileSync(ours).equals(readFileSync(theirs))) {
      throw new Error(`${name} is wrong: see ${folder}`);
    }
  }
  ratios.push(node / native);
  console.log(
    `| ${name} | ${node.toFixed(2)} s | ${native.toFixed(2)} s | ${(node / native).toFixed(2)} |`,
  );
}
const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
console.log(`| **Geometric mean** | | | **${mean.toFixed(2)}** |`);
rmSync(folder, { recursive: true });
