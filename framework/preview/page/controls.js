// The control for any setting, from its JSON Schema. Lists, maps and groups nest to any depth.
/** @import {Json, Schema} from "./types.js" */
/** @import {Slot} from "./scalar_controls.js" */
import { clamp } from "./camera.js";
import { isTable } from "./differences.js";
import { el } from "./dom.js";
import { listControl, namesControl } from "./row_controls.js";
import * as scalars from "./scalar_controls.js";
import { selectionControl } from "./selection.js";

/** @param {Schema} schema */
const isPair = (schema) => schema.minItems === 2 && schema.maxItems === 2;

/** @param {Schema} schema */
const isNumber = (schema) => schema.type === "integer" || schema.type === "number";

/**
 * A value to start a new item with; undefined if only the user can supply one.
 * @param {Schema} schema
 * @returns {Json | undefined}
 */
export function blank(schema) {
  if (schema.default !== undefined) return schema.default;
  if (schema.anyOf) return blank(schema.anyOf[0]);
  if (isNumber(schema)) return clamp(1, schema.minimum ?? 1, schema.maximum ?? 1);
  if (schema.type === "boolean") return false;
  if (schema.items) return isPair(schema) ? Array(2).fill(blank(schema.items)) : [];
  if (schema.type !== "object") return schema.enum?.[0];
  const required = (schema.required ?? []).map((key) => [
    key,
    blank(schema.properties?.[key] ?? {}),
  ]);
  return Object.fromEntries(required);
}

/** @param {Slot} slot @param {Schema} each */
function pairControl({ value, label, emit }, each) {
  /** @type {(Json | undefined)[]} */
  const pair = Array.isArray(value) ? [...value] : [];
  const halves = ["first", "second"].map((name, index) =>
    scalars.orExpression(
      {
        schema: each,
        value: pair[index],
        label: `${label}, ${name}`,
        emit(half) {
          pair[index] = half;
          const [first, second] = pair;
          if (first !== undefined && second !== undefined) emit([first, second]);
          else if (first === second) emit(undefined);
        },
      },
      scalars.numberBox,
    ),
  );
  return el("div", { className: "row pair" }, ...halves);
}

/** @param {Slot} slot */
function groupControl({ schema, value, label, stage, emit }) {
  let table = isTable(value) ? value : {};
  const fields = Object.entries(schema.properties ?? {}).map(([key, each]) =>
    field(key, {
      schema: each,
      value: table[key] ?? each.default,
      label: `${label}, ${key}`,
      stage,
      emit(item) {
        table = { ...table, [key]: item };
        emit(Object.values(table).every((given) => given === undefined) ? undefined : table);
      },
    }),
  );
  return el("div", { className: "group" }, ...fields);
}

/** @param {Schema} schema One of several forms that a value may take. */
function formName(schema) {
  if (schema.items) return isPair(schema) ? "pair" : "list";
  const keys = Object.keys(schema.properties ?? {});
  if (schema.type === "object") return keys.length === 1 ? keys[0] : "table";
  return isNumber(schema) ? "number" : schema.type === "boolean" ? "flag" : "text";
}

/** @param {Schema} schema @param {Json} value */
function hasForm(schema, value) {
  if (Array.isArray(value)) {
    const isList = value.length === 0 || value[0] instanceof Object;
    return schema.type === "array" && !(isList && isPair(schema));
  }
  if (value instanceof Object)
    return schema.type === "object" && (schema.required ?? []).every((key) => key in value);
  return isNumber(schema) ? !isNaN(Number(value)) : !schema.items && schema.type !== "object";
}

/** @param {Slot} slot @param {Schema[]} forms */
function eitherControl(slot, forms) {
  const { value } = slot;
  const given = value === undefined ? 0 : forms.findIndex((form) => hasForm(form, value));
  const select = el(
    "select",
    { ariaLabel: `${slot.label}, written as` },
    ...forms.map((form) => new Option(formName(form))),
  );
  select.selectedIndex = Math.max(0, given);
  let current = control({ ...slot, schema: forms[select.selectedIndex] });
  // The value stays as it is until one is entered in the new form.
  select.onchange = () => {
    const old = current;
    current = control({ ...slot, schema: forms[select.selectedIndex], value: undefined });
    old.replaceWith(current);
  };
  return el("div", { className: "either" }, current, select);
}

/** @param {Slot} slot Cells may be thousands, so they are edited as one text: "3,4 10,2,6,3". */
function cellsControl(slot) {
  const { value } = slot;
  const items = Array.isArray(value) && Array.isArray(value[0]) ? value : [value];
  return scalars.textControl({
    ...slot,
    schema: { title: "3,4 10,2,6,3" },
    value: items.join(" "),
  });
}

/** @param {Slot} slot @returns {HTMLElement} */
export function control(slot) {
  const { schema } = slot;
  const { items, additionalProperties: each } = schema;
  if (schema.title === "selection" && !Array.isArray(slot.value)) return selectionControl(slot);
  if (schema.title === "list of [x, y] and [x, y, width, height]") return cellsControl(slot);
  if (schema.anyOf) return eitherControl(slot, schema.anyOf);
  if (schema.enum) return scalars.choiceControl(slot);
  if (isNumber(schema)) return scalars.orExpression(slot, scalars.numberControl);
  if (schema.type === "boolean") return scalars.flagControl(slot);
  if (items)
    return isPair(schema) && isNumber(items) ? pairControl(slot, items) : listControl(slot, items);
  if (each instanceof Object) return namesControl(slot, each);
  return schema.properties ? groupControl(slot) : scalars.textControl(slot);
}

/**
 * A setting's name, unit, control and help.
 * @param {string} name
 * @param {Slot} slot
 * @param {HTMLElement} [action] A button beside the name.
 * @param {HTMLElement} [input] The control, if not the one that the schema calls for.
 */
export function field(name, slot, action, input = control(slot)) {
  const { schema } = slot;
  const unit = schema["x-unit"] ?? (isPair(schema) ? schema.items?.["x-unit"] : undefined);
  return el(
    "div",
    {
      className: schema.type === "boolean" ? "field flag" : "field",
    },
    el("div", { className: "name" }, el("span", {}, name), el("small", {}, unit), action),
    input,
    el("p", { className: "help" }, schema.description),
  );
}
