// Requests to the program. src/api.hpp describes each.
/** @import {Pixels, RunReport} from "./types.js" */
import { unpackPixels } from "./pixels.js";
import { messageOf } from "./text.js";
import { send } from "./transport.js";

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const isForgotten = (error) => error instanceof Refusal && error.status === 410;

/** @param {Response} response */
const isJson = (response) => response.headers.get("Content-Type") === "application/json";

/**
 * Aborting `signal`, or leaving the page, also stops the work in the program.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
export async function post(name, request, signal) {
  // A page that comes by plain HTTP from another computer has no randomUUID.
  const job = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const cancel = () => send("cancel", { job }, { keepalive: true }).catch(() => {});
  signal?.addEventListener("abort", cancel);
  addEventListener("pagehide", cancel);
  try {
    const response = await send(name, { ...request, job }, { signal });
    if (!response.ok) throw new Refusal(response.status, (await response.text()).trim());
    return response;
  } finally {
    signal?.removeEventListener("abort", cancel);
    removeEventListener("pagehide", cancel);
  }
}

/**
 * @template T
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(name, request, signal) {
  return (await post(name, request, signal)).json();
}

/**
 * Throws only if it is aborted. Any other failure is a problem in the report.
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<{report: RunReport, pixels?: Pixels}>}
 */
export async function askRun(request, signal) {
  try {
    const response = await post("run", request, signal);
    if (isJson(response)) return { report: await response.json() };
    const pixels = unpackPixels(await response.arrayBuffer());
    return { report: JSON.parse(pixels.note), pixels };
  } catch (error) {
    signal.throwIfAborted();
    return { report: { problems: [{ message: messageOf(error) }] } };
  }
}

/**
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
export async function askPicture(request, signal) {
  return unpackPixels(await (await post("picture", request, signal)).arrayBuffer());
}

/**
 * Null for a map that misses the request's condition.
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function askThumbnail(request, signal) {
  const response = await post("thumbnail", request, signal);
  return isJson(response) ? null : unpackPixels(await response.arrayBuffer());
}
