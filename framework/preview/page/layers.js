// Which layers are drawn, and the panel that turns them on and off.
/** @import {Layer, MapInfo} from "./types.js" */
import { byId, el, refill } from "./dom.js";
import { state, update } from "./store.js";
import { valueText } from "./text.js";

/**
 * Those that the timeline's stage has just written stand out, unless they are turned off.
 * @param {MapInfo} map
 * @param {number | undefined} step
 */
function highlighted(map, step) {
  return step === undefined ? [] : map.steps[step].writes.filter((n) => !state.hide.includes(n));
}

/** @param {Layer} layer */
const isOn = ({ name, shown }) =>
  state.show.includes(name) || (shown && !state.hide.includes(name));

/**
 * The part of a picture request that says what to draw.
 * @param {MapInfo} map
 * @param {number} [step]
 */
export function layerChoice(map, step) {
  // Left to itself, the renderer adapts its choice to the scale.
  const untouched = state.show.length + state.hide.length === 0;
  return {
    layers: untouched ? undefined : map.layers.filter(isOn).map((layer) => layer.name),
    highlight: highlighted(map, step),
  };
}

/**
 * @param {Layer} layer
 * @param {boolean} on
 */
function toggle({ name, shown }, on) {
  const [show, hide] = [state.show, state.hide].map((names) => names.filter((n) => n !== name));
  if (on && !shown) show.push(name);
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
        onchange: () => toggle(layer, box.checked),
      });
      const className = bold.includes(layer.name) ? "layer written" : "layer";
      const title = `${layer.name} (${layer.kind})`;
      return el("label", { className, title }, box, el("span", {}, layer.name));
    }),
  );
}

byId("reset-layers").onclick = () => update({ show: [], hide: [] });
