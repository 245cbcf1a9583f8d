// The controls for lists and for names with values. A new row joins the value once it is filled in.
/** @import {Json, Schema} from "./types.js" */
/** @import {Slot} from "./scalar_controls.js" */
import { blank, control } from "./controls.js";
import { isTable } from "./differences.js";
import { el, icon, iconButton, replaceKeepingFocus, singly } from "./dom.js";
import { textControl } from "./scalar_controls.js";
import { fieldRange } from "./slider_ranges.js";
import { valueText } from "./text.js";

/** A setting that allows a wider range than this says nothing of what is useful. */
const widestSlider = 1e6;

/**
 * @param {string} label
 * @param {() => void} action
 */
function addButton(label, action) {
  const ariaLabel = `Add to ${label}`;
  return el(
    "button",
    { className: "link", ariaLabel, onclick: singly(action) },
    icon("plus"),
    "Add",
  );
}

/**
 * Rows that can be inserted, moved and removed.
 * @param {Slot} slot
 * @param {Schema} each
 */
export function listControl({ value, label, stage, emit }, each) {
  /** @type {{item: Json | undefined, open: boolean, isNew: boolean}[]} */
  const rows = (Array.isArray(value) ? value : []).map((item) => ({
    item,
    open: false,
    isNew: false,
  }));
  const element = el("div", { className: "rows" });
  /** @param {Json | undefined} item */
  const isFilled = (item) =>
    isTable(item)
      ? (each.required ?? []).every((key) => item[key] !== undefined)
      : item !== undefined;
  const send = () => {
    for (const row of rows) row.isNew &&= !isFilled(row.item);
    emit(rows.flatMap(({ item, isNew }) => (isNew || item === undefined ? [] : [item])));
  };

  /** @param {number} index */
  const insert = (index) => {
    rows.splice(index, 0, { item: blank(each), open: true, isNew: true });
    draw();
    element.children[index].querySelector("input")?.focus();
    if (isFilled(rows[index].item)) send();
  };
  /** @param {number} from @param {number} to */
  const move = (from, to) => {
    rows.splice(to, 0, ...rows.splice(from, 1));
    draw();
    const button = element.children[to].lastElementChild?.children[to < from ? 0 : 1];
    if (button instanceof HTMLElement) button.focus();
    send();
  };

  /** @param {(typeof rows)[0]} row @param {number} index */
  const rowOf = (row, index) => {
    const title = `${label} ${index + 1}`;
    const summary = el("summary", {}, rowText(row.item));
    const input = control({
      schema: each,
      value: row.item,
      label: title,
      stage,
      emit(item) {
        summary.textContent = rowText((row.item = item));
        send();
      },
    });
    const up = iconButton("up", `Move ${title} up`, () => move(index, index - 1));
    const down = iconButton("down", `Move ${title} down`, () => move(index, index + 1));
    [up.disabled, down.disabled] = [index === 0, index === rows.length - 1];
    const tools = el(
      "div",
      { className: "tools" },
      up,
      down,
      iconButton("plus", `Insert before ${title}`, () => insert(index)),
      iconButton("close", `Remove ${title}`, () => {
        rows.splice(index, 1);
        draw();
        send();
      }),
    );
    if (!each.properties) return el("div", { className: "item" }, input, tools);
    // A list of groups is long, so each folds into a line.
    const fold = el("details", { open: row.open }, summary, input);
    fold.ontoggle = () => (row.open = fold.open);
    return el("div", { className: "item folded" }, fold, tools);
  };

  const add = addButton(label, () => insert(rows.length));
  const draw = () => replaceKeepingFocus(element, [...rows.map(rowOf), add]);
  draw();
  return element;
}

/** @param {Json | undefined} row */
const rowText = (row) => valueText(row).slice(1, -1);

/**
 * Names of the user's choosing, each with a value.
 * @param {Slot} slot
 * @param {Schema} each
 */
export function namesControl({ value, label, stage, emit }, each) {
  const rows = Object.entries(isTable(value) ? value : {}).map(([name, item]) => ({ name, item }));
  const element = el("div", { className: "rows" });
  const send = () => {
    const filled = rows.filter(({ name, item }) => name && item !== undefined);
    emit(Object.fromEntries(filled.map(({ name, item }) => [name, item])));
  };

  /** @param {string} name */
  const schemaFor = (name) => {
    const isWide = (each.maximum ?? 0) - (each.minimum ?? 0) > widestSlider;
    const range = isWide && fieldRange(name, stage);
    return range ? { ...each, slider: { low: range[0], high: range[1], whole: true } } : each;
  };

  /** @param {(typeof rows)[0]} row @param {number} index */
  const rowOf = (row, index) => {
    const title = `${label} ${index + 1}`;
    const make = () =>
      control({
        schema: schemaFor(row.name),
        value: row.item,
        label: title,
        stage,
        emit(item) {
          row.item = item;
          send();
        },
      });
    let input = make();
    const name = textControl({
      schema: { title: "name" },
      value: row.name,
      label: `${title}, name`,
      emit(text) {
        row.name = String(text ?? "");
        if (schemaFor(row.name) !== each) input.replaceWith((input = make()));
        send();
      },
    });
    const remove = iconButton("close", `Remove ${title}`, () => {
      rows.splice(index, 1);
      draw();
      send();
    });
    return el("div", { className: "item named" }, name, input, remove);
  };

  const add = addButton(label, () => {
    rows.push({ name: "", item: blank(each) });
    draw();
    add.previousElementSibling?.querySelector("input")?.focus();
  });
  const draw = () => replaceKeepingFocus(element, [...rows.map(rowOf), add]);
  draw();
  return element;
}
