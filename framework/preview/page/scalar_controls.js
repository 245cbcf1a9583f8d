// The controls for single values.
/** @import {Json, Schema, Stage} from "./types.js" */
import { el } from "./dom.js";
import { valueText } from "./text.js";

/**
 * @typedef {object} Slot What a control edits.
 * @property {Schema} schema
 * @property {Json | undefined} value
 * @property {string} label
 * @property {Stage} [stage] The one that the setting belongs to.
 * @property {(value: Json | undefined) => void} emit Undefined means "not given".
 */

/**
 * The values that a slider stops at: even steps in a narrow range, and in a wide one steps that grow
 * with the value, so that 8 and 8000 are both within reach.
 * @param {number} min
 * @param {number} max
 * @param {boolean} whole
 */
function stopsFor(min, max, whole) {
  const finest = whole ? 1 : 10 ** Math.floor(Math.log10(Math.min(max - min, 10) / 100));
  const even = (max - min) / finest <= 200;
  const stops = [min];
  for (let value = min; value < max; ) {
    const decade = 10 ** Math.floor(Math.log10(Math.abs(value) || finest));
    const parts = (Math.abs(value) < 3 * decade ? 10 : 2) / (decade < 1000 ? 1 : 4);
    const step = even ? finest : Math.max(finest, decade / Math.max(1, parts));
    value = Number(((Math.floor(value / step + 1e-6) + 1) * step).toPrecision(12));
    stops.push(Math.min(value, max));
  }
  return stops;
}

/** @param {NonNullable<Schema["slider"]>} slider At most 1,000 even steps. */
function evenStops({ low, high, whole }) {
  const step = Math.max(whole ? 1 : 0, 10 ** Math.ceil(Math.log10(Math.max(high - low, 1) / 1000)));
  const length = Math.round((high - low) / step) + 1;
  return Array.from({ length }, (_, index) => Number((low + index * step).toPrecision(12)));
}

/** @param {Slot} slot */
export function numberBox({ schema, value, label, emit }) {
  const box = el("input", {
    type: "number",
    ariaLabel: label,
    min: valueText(schema.minimum),
    max: valueText(schema.maximum),
    step: schema.type === "integer" ? "1" : "any",
    placeholder: "auto",
    title:
      schema.minimum === undefined
        ? ""
        : `${schema.minimum} to ${schema.maximum} ${schema["x-unit"] ?? ""}`,
    valueAsNumber: value === undefined ? NaN : Number(value),
    onchange: () => box.validity.badInput || emit(box.value === "" ? undefined : box.valueAsNumber),
  });
  return box;
}

/** @param {Slot} slot */
export function numberControl(slot) {
  const { minimum, maximum, type, slider: ends } = slot.schema;
  const box = numberBox(slot);
  const isBounded = minimum !== undefined && maximum !== undefined;
  const stops = ends
    ? evenStops(ends)
    : isBounded && stopsFor(minimum, maximum, type === "integer");
  if (!stops) return box;
  const slider = el("input", { type: "range", ariaLabel: slot.label, max: `${stops.length - 1}` });
  const follow = () => {
    const index = stops.findIndex((stop) => !(stop < box.valueAsNumber));
    slider.valueAsNumber = index < 0 ? stops.length : index;
    slider.ariaValueText = box.value;
    slider.style.setProperty("--share", String(slider.valueAsNumber / (stops.length - 1)));
  };
  slider.oninput = () => {
    box.valueAsNumber = stops[slider.valueAsNumber];
    follow();
    slot.emit(box.valueAsNumber);
  };
  box.oninput = follow;
  follow();
  return el("div", { className: "row" }, slider, box);
}

/**
 * A control for a number, and a button that swaps it for the text of an expression.
 * @param {Slot} slot
 * @param {(slot: Slot) => HTMLElement} plain
 */
export function orExpression(slot, plain) {
  let { value } = slot;
  /** @param {Json | undefined} to */
  const emit = (to) => slot.emit((value = to));
  let asText = value !== undefined && isNaN(Number(value));
  const make = () =>
    asText
      ? textControl({ ...slot, schema: { title: "4 + 2 * depth" }, value, emit })
      : plain({ ...slot, value, emit });
  let current = make();
  const swap = el(
    "button",
    { className: "link", title: "Number or expression", ariaLabel: `Expression for ${slot.label}` },
    "ƒ",
  );
  swap.ariaPressed = String(asText);
  swap.onclick = () => {
    swap.ariaPressed = String((asText = !asText));
    current.replaceWith((current = make()));
  };
  return el("div", { className: "row formula" }, current, swap);
}

/** @param {Slot} slot */
export function flagControl({ schema, value, label, emit }) {
  const checked = /^(true|yes|on)$/i.test(valueText(value));
  if (schema.default === undefined) {
    // Left out, it is for the stage to decide, which a switch cannot show.
    return choiceControl({
      schema: { enum: ["true", "false"] },
      value: value === undefined ? value : checked,
      label,
      emit: (word) => emit(word === undefined ? word : word === "true"),
    });
  }
  const box = el("input", {
    type: "checkbox",
    role: "switch",
    ariaLabel: label,
    checked,
    onchange: () => emit(box.checked),
  });
  return box;
}

/** @param {Slot} slot */
export function choiceControl({ schema, value, label, emit }) {
  const words = [...(schema.default === undefined ? [""] : []), ...(schema.enum ?? [])];
  const chosen = valueText(value).toLowerCase();
  const select = el(
    "select",
    { ariaLabel: label, onchange: () => emit(select.value || undefined) },
    ...words.map((word) => new Option(word || "not set", word)),
  );
  select.selectedIndex = words.findIndex((word) => word.toLowerCase() === chosen);
  return select;
}

/** @param {Slot} slot */
export function textControl({ schema, value, label, emit }) {
  const text = valueText(value);
  const common = { ariaLabel: label, value: text, spellcheck: false };
  // A text input would drop the line ends of a grid that is drawn in the config.
  const box = text.includes("\n")
    ? el("textarea", { ...common, rows: Math.min(12, text.split("\n").length), wrap: "off" })
    : el("input", { ...common, type: "text" });
  box.placeholder = schema.title ?? (schema["x-file"] ? "a file in the config's folder" : "");
  box.onchange = () => emit(box.value || undefined);
  return box;
}
