// Mapstage for JavaScript: a thin layer over the C interface, compiled to WebAssembly.
/** @import {Module} from "./mapstage.js" */
/** @import * as types from "./types.js" */
import { MapFactory } from "./factory.js";
import { Handle, Library, MapstageError, text, toJson } from "./library.js";
import { Layers } from "./map.js";
import instantiate from "./mapstage.js";
import { Pipeline } from "./pipeline.js";
import { Turn } from "./turn.js";

export { MapstageError, Pipeline, Turn };
export { FinishedMap, Layers } from "./map.js";
export { World } from "./pipeline.js";
export * from "./types.js";

/** @param {unknown} result What a callback returned. */
function refusePromise(result) {
  if (result instanceof Promise)
    throw new MapstageError("argument", "a stage or a metric must not be async");
}

/** The stages, metrics and files that configs can name. */
export class Mapstage {
  #library;
  #registry;
  #factory;

  /** @param {Module} module */
  constructor(module) {
    this.#library = new Library(module);
    this.#registry = this.#library.int("mapstage_registry_new");
    this.#factory = new MapFactory(this.#library);
    this.version = this.#library.version;
  }

  /** @returns {types.Description} */
  describe() {
    return this.#library.json("mapstage_describe", this.#registry);
  }

  /**
   * Gives it a config, or a file that a config names. It reads no other files.
   * @param {string} path
   * @param {string | ArrayBuffer | ArrayBufferView} content
   */
  addFile(path, content) {
    const view = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
    const bytes = typeof view === "string" ? new TextEncoder().encode(view) : view;
    if (!ArrayBuffer.isView(bytes))
      throw new MapstageError("argument", `the content of ${path} is neither text nor bytes`);
    this.#library.call("mapstage_add_file", this.#registry, text(path), bytes, bytes.byteLength);
  }

  /**
   * Reads and checks a config once, for many maps.
   * @param {string} config The name of a built-in config, or a path that `addFile` was given.
   * @param {types.Changes} [changes]
   */
  pipeline(config, changes = {}) {
    const json = toJson(changes);
    const address = this.#library.int("mapstage_pipeline_new", this.#registry, text(config), json);
    return new Pipeline(new Handle(this.#library, address), this.#factory);
  }

  /**
   * Makes one map.
   * @param {string} config
   * @param {{seed?: types.Seed, set?: types.Changes, window?: types.Rect}} [options]
   */
  generate(config, options = {}) {
    const { seed, set, window, ...others } = options ?? {};
    if (typeof options !== "object" || Object.keys(others).length > 0)
      throw new MapstageError("argument", "the options of generate are {seed, set, window}");
    const pipeline = this.pipeline(config, set);
    let world;
    try {
      if (!window) return pipeline.generate(seed);
      world = pipeline.world(seed);
      return world.window(window);
    } finally {
      world?.free();
      pipeline.free();
    }
  }

  /**
   * What `run` throws comes out of the call that was making the map.
   * @param {types.StageDeclaration} declaration
   * @param {(turn: Turn) => void} run
   */
  addStage(declaration, run) {
    const library = this.#library;
    const pointer = library.pointerTo(2, (_, address) => {
      const turn = new Handle(library, address, true);
      const map = new Handle(library, new Int32Array(library.bytesAt(address, 4).buffer)[0], true);
      try {
        refusePromise(run(new Turn(turn, map)));
      } finally {
        turn.release();
        map.release();
      }
    });
    library.call("mapstage_add_stage", this.#registry, toJson(declaration), pointer, null);
  }

  /**
   * @param {types.MetricDeclaration} declaration
   * @param {(map: Layers) => number} measure
   */
  addMetric(declaration, measure) {
    const library = this.#library;
    const pointer = library.pointerTo(3, (_, address, result) => {
      const map = new Handle(library, address, true);
      try {
        const value = measure(new Layers(map));
        refusePromise(value);
        if (typeof value !== "number")
          throw new MapstageError("argument", `the metric ${declaration.name} returned no number`);
        library.setDouble(result, value);
      } finally {
        map.release();
      }
    });
    library.call("mapstage_add_metric", this.#registry, toJson(declaration), pointer, null);
  }
}

/**
 * Each call gives an instance with its own memory, files and stages.
 * @param {{wasm?: string | URL | ArrayBuffer | Uint8Array}} [options] Where mapstage.wasm is, or
 *   its bytes, if it does not lie beside this file.
 */
export async function load({ wasm } = {}) {
  const isAddress = typeof wasm === "string" || wasm instanceof URL;
  const source = isAddress ? { locateFile: () => String(wasm) } : { wasmBinary: wasm };
  return new Mapstage(await instantiate(source));
}
