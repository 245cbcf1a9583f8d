// Numbers and values for people.
/** @import {Json} from "./types.js" */

const precise = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const rough = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number | null} value Null is a metric's "no value". */
export function numberText(value) {
  return value === null ? "none" : precise.format(value);
}

/** @param {number} microseconds */
export function timeText(microseconds) {
  if (microseconds < 1e3) return `${rough.format(Number(microseconds.toFixed(1)))} µs`;
  if (microseconds < 1e6) return `${rough.format(microseconds / 1e3)} ms`;
  return `${rough.format(microseconds / 1e6)} s`;
}

/**
 * In YAML's one-line style.
 * @param {Json | undefined} value
 * @returns {string}
 */
export function valueText(value) {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (value === null || typeof value !== "object") return String(value ?? "");
  const entries = Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .map(([key, each]) => `${key}: ${valueText(each)}`);
  return `{${entries.join(", ")}}`;
}

/** @param {string} path */
export function fileName(path) {
  return path.replace(/^.*[/\\]/, "");
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
