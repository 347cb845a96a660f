// The WebAssembly is within the module, so that it loads alike in Node, a bundler and a plain page.

/*! Includes xz-decompress, by Tim Perry, under the MIT licence. */
import { XzReadableStream } from "xz-decompress";

import start from "../build/engine.js";
import packed from "../build/engine.wasm.xz";

const unpacked = new Response(new XzReadableStream(new Blob([packed]).stream()));
await start({ module_or_path: await unpacked.arrayBuffer() });

export * from "../build/engine.js";
