// Which layers are drawn, and the panel that turns them on and off.
/** @import {Layer, MapInfo, Source} from "./types.js" */
/** @import {Variant} from "./variant.js" */
import { byId, el, refill } from "./dom.js";
import { state, update } from "./store.js";
import { valueText } from "./text.js";

/**
 * Those that the timeline's stage has just written stand out, unless they are turned off.
 * @param {MapInfo} map
 * @param {number | undefined} step
 */
export function highlighted(map, step) {
  return step === undefined ? [] : map.steps[step].writes.filter((n) => !state.hide.includes(n));
}

/** @param {Layer} layer */
const isOn = ({ name, shown }) =>
  state.show.includes(name) || (shown && !state.hide.includes(name));

/** The part of a picture request that says what to draw. */
export const layerChoice = () => ({ show: state.show, hide: state.hide });

/**
 * The field to lay over a variant's picture.
 * @param {Variant} variant
 * @returns {Source | null}
 */
export function tickedField({ map, step }) {
  if (!map) return null;
  const existing = map.layers.slice(0, step === undefined ? step : map.steps[step].layer_count);
  const field = existing.find(({ name, range }) => range && state.show.includes(name));
  return field ? { map: map.number, step, layer: field.name } : null;
}

/**
 * @param {MapInfo} map
 * @param {Layer} layer
 * @param {boolean} on
 */
function toggle(map, { name, shown, range }, on) {
  // One field would hide another.
  const rivals = on && range ? map.layers.filter((layer) => layer.range) : [];
  const show = state.show.filter((n) => n !== name && !rivals.some((rival) => rival.name === n));
  const hide = state.hide.filter((n) => n !== name);
  if (on && (!shown || range)) show.push(name);
  if (!on && (shown || state.step)) hide.push(name);
  update({ show, hide });
}

/** @param {Layer} layer Of records, which have no place on the map. */
function recordsOf({ name, rows = [], count = 0 }) {
  const items = rows.map((row) => el("li", {}, valueText(row).slice(1, -1)));
  return el(
    "details",
    { className: "records" },
    el("summary", {}, el("span", {}, name), el("small", {}, `${count} records`)),
    el("ol", {}, ...items),
    count > rows.length && el("small", {}, `and ${count - rows.length} more`),
  );
}

/**
 * @param {MapInfo} map
 * @param {number | undefined} step
 */
export function showLayers(map, step) {
  const existing = step === undefined ? map.layers.length : map.steps[step].layer_count;
  const bold = highlighted(map, step);
  byId("reset-layers").hidden = state.show.length + state.hide.length === 0;
  refill(byId("layers"), [map.layers, existing, bold, state.show, state.hide], () =>
    map.layers.map((layer, index) => {
      if (layer.rows) return recordsOf(layer);
      const box = el("input", {
        type: "checkbox",
        ariaLabel: layer.name,
        checked: isOn(layer) || bold.includes(layer.name),
        disabled: index >= existing,
        onchange: () => toggle(map, layer, box.checked),
      });
      const className = bold.includes(layer.name) ? "layer written" : "layer";
      const title = `${layer.name} (${layer.kind})`;
      return el("label", { className, title }, box, el("span", {}, layer.name));
    }),
  );
}

byId("reset-layers").onclick = () => update({ show: [], hide: [] });
