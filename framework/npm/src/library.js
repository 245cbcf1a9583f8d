// Calls into the C interface and back, with their memory and errors. It knows nothing of maps.
/** @import {Module} from "./mapstage.js" */

const encoder = new TextEncoder();

const ok = 0;
const cancelled = 5;
/** In the order of the C interface's statuses, from 1. */
const kinds = /** @type {const} */ ([
  "argument",
  "config",
  "generation",
  "output",
  "cancelled",
  "memory",
]);

export class MapstageError extends Error {
  /**
   * @param {(typeof kinds)[number]} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.name = "MapstageError";
    /** After "generation", another seed may succeed. After "config", none will. */
    this.kind = kind;
  }
}

/** Thrown through a stage, it fails the seed. Anything else ends the whole call. */
export class SeedFailure extends Error {}

/**
 * Text goes as UTF-8. A typed array goes as a pointer, and takes what the function writes there.
 * @typedef {number | string | ArrayBufferView | null} Argument
 */

/**
 * Anything else would be rounded or wrapped, and text would pass as its address.
 * @param {number} value
 */
export function whole(value) {
  if (value === (value | 0)) return value;
  throw new MapstageError("argument", `${String(value)} is no whole number of 32 bits`);
}

/**
 * @param {number[]} list
 * @param {string[]} names One for each number that it must have.
 */
export function wholes(list, ...names) {
  if (list?.length === names.length) return Array.from(list, whole);
  throw new MapstageError("argument", `expected [${names.join(", ")}], but got ${String(list)}`);
}

/**
 * JSON.stringify would write null for NaN and {} for a Map, and so quietly choose defaults.
 * @param {unknown} value
 */
export function toJson(value) {
  if (typeof value !== "object" || value === null)
    throw new MapstageError("argument", `expected an object or a list, but got ${String(value)}`);
  return JSON.stringify(value, (key, part) => {
    if (typeof part === "bigint") return String(part);
    if (typeof part === "number" && !Number.isFinite(part))
      throw new MapstageError("argument", `${key} is ${part}, which is no finite number`);
    if (part instanceof Map) return Object.fromEntries(part);
    if (part instanceof Set) return [...part];
    return ArrayBuffer.isView(part) ? Array.from(/** @type {Uint8Array} */ (part)) : part;
  });
}

/**
 * A number in the place of text would pass for its address.
 * @param {string} value
 */
export function text(value) {
  if (typeof value === "string" && !value.includes("\0")) return value;
  throw new MapstageError("argument", `expected text with no NUL in it, but got ${String(value)}`);
}

/** @param {ArrayBufferView} view */
const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

// Results pass through these, since a new buffer costs as much as a tenth of a small map.
const intResult = new Int32Array(1);
const doubleResult = new Float64Array(1);

export class Library {
  #module;
  /** @type {{error: unknown} | null} What a callback threw, on its way out through C. */
  #thrown = null;
  /** How many calls are under way. */
  #depth = 0;
  /** @type {number[]} Handles that a callback freed, which a call may still be using. */
  #unwanted = [];
  /** @type {FinalizationRegistry<number>} */
  collector = new FinalizationRegistry((address) => this.free(address));

  /** @param {Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {string} name A function that returns a status.
   * @param {Argument[]} values
   */
  call(name, ...values) {
    const module = this.#module;
    /** @type {{address: number, bytes?: Uint8Array}[]} */
    const lent = [];
    /** @param {Argument} value */
    const pass = (value) => {
      if (value === null) return 0;
      if (typeof value === "number") return value;
      // A character takes at most three bytes, and text ends with a NUL.
      const size = (typeof value === "string" ? 3 * value.length : value.byteLength) + 1;
      const address = size < 2 ** 31 ? module._malloc(size) : 0;
      if (!address) throw new MapstageError("memory", "there is not enough memory");
      if (typeof value === "string") {
        lent.push({ address });
        const room = module.HEAPU8.subarray(address, address + size);
        room[encoder.encodeInto(value, room).written] = 0;
      } else {
        const bytes = bytesOf(value);
        lent.push({ address, bytes });
        module.HEAPU8.set(bytes, address);
      }
      return address;
    };
    this.#depth++;
    try {
      this.#check(module[`_${name}`](...values.map(pass)));
      for (const { address, bytes } of lent)
        bytes?.set(module.HEAPU8.subarray(address, address + bytes.length));
    } finally {
      for (const { address } of lent) module._free(address);
      if (--this.#depth === 0) this.#unwanted.splice(0).forEach((address) => this.free(address));
    }
  }

  /**
   * For a function whose last argument takes a whole number or a handle.
   * @param {string} name
   * @param {Argument[]} values
   */
  int(name, ...values) {
    this.call(name, ...values, intResult);
    return intResult[0];
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  double(name, ...values) {
    this.call(name, ...values, doubleResult);
    return doubleResult[0];
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  json(name, ...values) {
    const address = this.int(name, ...values);
    try {
      return JSON.parse(this.textAt(address));
    } finally {
      this.freeText(address);
    }
  }

  /** @param {number} address */
  textAt(address) {
    return this.#module.UTF8ToString(address);
  }

  /**
   * A copy, since the module's memory moves when it grows.
   * @param {number} address
   * @param {number} size
   */
  bytesAt(address, size) {
    return this.#module.HEAPU8.slice(address, address + size);
  }

  /**
   * @param {number} address
   * @param {number} value
   */
  setDouble(address, value) {
    this.#module.HEAPU8.set(bytesOf(Float64Array.of(value)), address);
  }

  /** @param {number} address */
  freeText(address) {
    this.#module._mapstage_free_text(address);
  }

  /** @param {number} address That of a handle. */
  free(address) {
    if (!address) return;
    if (this.busy) this.#unwanted.push(address);
    else this.#module._mapstage_free(address);
  }

  /** Whether this is within a callback. */
  get busy() {
    return this.#depth > 0;
  }

  get version() {
    return this.textAt(this.#module._mapstage_version());
  }

  /**
   * A pointer to a function for C to call, which lasts for ever. No exception unwinds through C.
   * @param {number} count Of its arguments.
   * @param {(...numbers: number[]) => void} callback
   */
  pointerTo(count, callback) {
    /** @param {number[]} numbers */
    const guarded = (...numbers) => {
      try {
        callback(...numbers);
        return ok;
      } catch (error) {
        if (error instanceof SeedFailure) return this.#fail(error.message);
        this.#thrown = { error };
        return cancelled;
      }
    };
    return this.#module.addFunction(guarded, "i".repeat(count + 1));
  }

  /** @param {string} cause */
  #fail(cause) {
    try {
      this.call("mapstage_fail", cause);
    } catch {
      // It returns the status of a failure, which is the one that is wanted.
    }
    return kinds.indexOf("generation") + 1;
  }

  /** @param {number} status */
  #check(status) {
    const thrown = this.#thrown;
    this.#thrown = null;
    if (thrown) throw thrown.error;
    if (status === ok) return;
    throw new MapstageError(kinds[status - 1], this.textAt(this.#module._mapstage_error()));
  }
}

/** An address in the module, which is refused once it is no longer good. */
export class Handle {
  #address;
  #ending;

  /**
   * @param {Library} library
   * @param {number} address
   * @param {boolean} [lent] It belongs to the library, and lasts as long as a callback.
   */
  constructor(library, address, lent = false) {
    this.library = library;
    this.#address = address;
    this.#ending = lent ? "the callback that was given it has returned" : "it has been freed";
    if (!lent) library.collector.register(this, address, this);
  }

  get address() {
    if (this.#address) return this.#address;
    throw new MapstageError("argument", `this can no longer be used: ${this.#ending}`);
  }

  /** Gives the address up. That is 0 unless it still had to be freed. */
  take() {
    const address = this.library.collector.unregister(this) ? this.#address : 0;
    this.#address = 0;
    return address;
  }

  release() {
    this.library.free(this.take());
  }
}
