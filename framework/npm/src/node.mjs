// The entry for Node, whose fetch reads no files.
import { readFile } from "node:fs/promises";
import { load as loadFrom } from "./index.js";

export * from "./index.js";

/** @type {typeof loadFrom} */
export async function load({ wasm = new URL("mapstage.wasm", import.meta.url) } = {}) {
  const isFile = wasm instanceof URL || typeof wasm === "string";
  return loadFrom({ wasm: isFile ? await readFile(wasm) : wasm });
}
