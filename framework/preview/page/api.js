// Requests to the program. src/api.hpp describes each.
/** @import {Pixels, RunReport} from "./types.js" */
import { unpackPixels } from "./pixels.js";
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
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<{report: RunReport, pixels?: Pixels}>}
 */
export async function askRun(request, signal) {
  const response = await post("run", request, signal);
  if (response.headers.get("Content-Type") === "application/json")
    return { report: await response.json() };
  const pixels = unpackPixels(await response.arrayBuffer());
  return { report: JSON.parse(pixels.note), pixels };
}

/**
 * @param {"picture" | "thumbnail"} name
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function askPicture(name, request, signal) {
  return unpackPixels(await (await post(name, request, signal)).arrayBuffer());
}
