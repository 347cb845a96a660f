// The package as users get it: packed, and installed outside the checkout.

import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";

test("the module is under 800 KB gzipped", () => {
  expect(gzipSync(readFileSync("dist/hashlife.js")).length).toBeLessThan(800_000);
});

test("it runs in Node, through a bundler and in a plain page, and has types", async ({ page }) => {
  const cwd = mkdtempSync(join(tmpdir(), "hashlife-"));
  const node = (...words) =>
    execFileSync(process.execPath, words, { cwd, encoding: "utf8", env: {} });
  const packed = execSync(`npm pack --silent --pack-destination "${cwd}"`).toString().trim();
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  execSync(`npm install --silent --offline ./${packed}`, { cwd });

  const example = /```js\n(.*?)```/s.exec(readFileSync("README.md", "utf8"))[1];
  writeFileSync(join(cwd, "main.js"), example);
  const printed = node("main.js");
  expect(printed).toMatch(/^116n\n/);

  const released = readFileSync("../tests/fixtures/0.1/manual/javascript.md", "utf8");
  writeFileSync(join(cwd, "released.js"), /```js\n(.*?)```/s.exec(released)[1]);
  expect(node("released.js")).toMatch(/^116n\n30n\n.*width: 25\d+n/s);

  writeFileSync(
    join(cwd, "typed.ts"),
    `${example}\n// @ts-expect-error\nPattern.named("a").population.toFixed();`,
  );
  node(
    resolve("node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "typed.ts",
  );

  buildSync({
    absWorkingDir: cwd,
    entryPoints: ["main.js"],
    bundle: true,
    format: "esm",
    outfile: "bundle.js",
  });
  const map = '{"imports": {"hashlife-engine": "./node_modules/hashlife-engine/dist/hashlife.js"}}';
  await page.addInitScript(() => (console.log = (value) => (document.title += ` ${value}`)));
  for (const script of ["bundle.js", "main.js"]) {
    const maps = script === "main.js" ? `<script type="importmap">${map}</script>` : "";
    writeFileSync(
      join(cwd, "index.html"),
      `${maps}<script type="module" src="${script}"></script>`,
    );
    await page.route("**", (route) =>
      route.fulfill({ path: join(cwd, new URL(route.request().url()).pathname) }),
    );
    await page.goto("http://localhost/index.html");
    await expect(page).toHaveTitle(/^116 30 /);
  }
  rmSync(cwd, { recursive: true });
});
