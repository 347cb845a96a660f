// Builds the package in dist/ and the viewer in page/. It needs Rust's wasm32-unknown-unknown target.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { type BuildOptions, buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";

function run(program: string, ...words: string[]): void {
  try {
    execFileSync(program, words, { stdio: "inherit" });
  } catch {
    console.error(`${program} failed. The build needs Rust and \`rustup target add ${TARGET}\`.`);
    process.exit(1);
  }
}

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".xz": "binary", ".txt": "text" },
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function buildEngine(): void {
  const built = resolve(process.env.CARGO_TARGET_DIR ?? "target", TARGET, "release");
  run("cargo", "build", "--locked", "--release", "--target", TARGET);
  run("cargo", "run", "--locked", "-p", "bindgen", join(built, "hashlife_web.wasm"), "build");
}

function buildPackage(): void {
  rmSync("dist", { recursive: true, force: true });
  run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "src");
  rmSync("dist/wasm.d.ts");
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${name}`, `dist/${name}`);
  const module = bundle("src/index.ts", { minify: false });
  writeFileSync("dist/hashlife.js", module);
  console.log(`dist/hashlife.js: ${gzipSync(module).length} bytes gzipped`);
}

function buildPage(): void {
  // A page that is opened from a file may start only a classic worker, which cannot await at the top.
  const worker = bundle("viewer/worker/main.ts");
  writeFileSync("build/worker.txt", `(async () => {\n${worker}\n})().catch(reportError);`);
  const script = bundle("viewer/main.ts");
  const parts: Record<string, string> = {
    script,
    style: bundle("viewer/style.css"),
    hash: createHash("sha256").update(script).digest("base64"),
  };
  const template = readFileSync("viewer/index.html", "utf8");
  const fill = (_: string, name: string): string => parts[name] ?? "";
  mkdirSync("page", { recursive: true });
  writeFileSync("page/index.html", template.replace(/\s*\/\* build:(\w+) \*\/\s*/g, fill));
  // The command's package can take files only from its own folder.
  copyFileSync("page/index.html", "../cli/page/index.html");
  console.log("page/index.html: the viewer");
}

buildEngine();
buildPackage();
buildPage();
