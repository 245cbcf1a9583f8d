// The ends of sliders whose settings allow almost any number.
/** @import {Json, Schema, Stage} from "./types.js" */
import { active } from "./variant.js";

/** @param {number} value The largest power of ten that is no higher. */
const decadeOf = (value) => 10 ** Math.floor(Math.log10(value));

/**
 * For a number that stands under the name of a field, as in `max: {height: 400}`: the values that
 * the field has on the map, rounded outwards. Undefined for any other.
 * @param {string} name
 * @param {Stage | undefined} stage
 * @returns {[number, number] | undefined}
 */
export function fieldRange(name, stage) {
  const range = active().map?.layers.find((layer) => layer.name === name)?.range;
  if (!range) return;
  // Ranks are thousandths of the map, whatever the field holds.
  if (String(stage?.by).toLowerCase() === "rank") return [0, 1000];
  const unit = decadeOf(Math.max(1, range[1] - range[0]));
  return [Math.floor(range[0] / unit) * unit, (Math.floor(range[1] / unit - 1e-9) + 1) * unit];
}

/**
 * A param declares nothing, so its control follows from its value.
 * @param {Json | undefined} value
 * @returns {Schema}
 */
export function paramSchema(value) {
  if (/^(true|false)$/i.test(String(value))) return { type: "boolean", default: false };
  const number = value === "" ? NaN : Number(value);
  if (!Number.isFinite(number)) return { type: "string" };
  // One that is written as 1.0 takes fractions.
  const whole = Number.isInteger(number) && !String(value).includes(".");
  const size = Math.abs(number);
  const round = Math.ceil((2 * size) / decadeOf(2 * size)) * decadeOf(2 * size);
  const top = !whole && size < 1 ? 1 : size <= 5 ? 10 : round;
  return { type: "number", slider: { low: number < 0 ? -top : 0, high: top, whole } };
}
