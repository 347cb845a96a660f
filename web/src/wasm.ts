// The WebAssembly is within the module, so that it loads alike in Node, a bundler and a plain page.

import start from "../build/engine.js";
import packed from "../build/engine.wasm.gz";

const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
await start({ module_or_path: await new Response(unpacked).arrayBuffer() });

export * from "../build/engine.js";
