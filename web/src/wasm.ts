// The WebAssembly is within the module, so that it loads alike in Node, a bundler and a plain page.

/*! Includes fzstd, copyright 2020 Arjun Barrett, under the MIT licence. */
import { decompress } from "fzstd";

import start from "../build/engine.js";
import packed from "../build/engine.wasm.zst";

await start({ module_or_path: decompress(packed) });

export * from "../build/engine.js";
