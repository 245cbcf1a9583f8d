// The state as the part of the address after "#", and back. What cannot be read takes its default.
/** @import {Edit, State, View} from "./types.js" */

/** How many seeds the grid may try. The first is the default. */
export const gridCounts = [24, 96, 480];

/** @param {string | null} text @returns {Edit[] | null} */
function editsFrom(text) {
  /** @param {unknown} edit */
  const isEdit = (edit) =>
    edit instanceof Object &&
    Object.entries(edit).every(([key, value]) =>
      key === "at"
        ? Array.isArray(value)
        : ["to", "row"].includes(key) || typeof value === "string",
    );
  try {
    const edits = JSON.parse(text ?? "");
    return Array.isArray(edits) ? edits.filter(isEdit) : null;
  } catch {
    return null;
  }
}

/** @param {string | null} text @returns {View | null} */
function viewFrom(text) {
  const [x, y, zoom] = (text ?? "").split(",").map(Number);
  return [x, y, zoom].every(Number.isFinite) && zoom > 0 ? { x, y, zoom } : null;
}

/** @param {string} hash @returns {State} */
export function stateFrom(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  const mode = parts.get("mode");
  const sort = parts.get("sort");
  const b = editsFrom(parts.get("b")) ?? (mode === "compare" ? [] : null);
  return {
    mode: mode === "seeds" || mode === "compare" ? mode : "map",
    seed: parts.get("seed") || null,
    seedB: parts.get("seed_b") || null,
    a: editsFrom(parts.get("a")) ?? [],
    b,
    config: parts.get("config"),
    side: b && parts.get("side") === "b" ? "b" : "a",
    step: parts.get("step"),
    show: parts.getAll("show"),
    hide: parts.getAll("hide"),
    view: viewFrom(parts.get("view")),
    first: /^\d{1,20}$/.exec(parts.get("first") ?? "")?.[0] ?? null,
    metric: parts.get("metric"),
    count: gridCounts.find((count) => count === Number(parts.get("count"))) ?? gridCounts[0],
    sort: sort === "low" || sort === "high" ? sort : "seed",
    where: parts.get("where") || null,
  };
}

/** @param {State} state */
export function addressOf(state) {
  const { view } = state;
  const parts = new URLSearchParams();
  const single = {
    mode: state.mode !== "map" && state.mode,
    seed: state.seed,
    seed_b: state.seedB,
    side: state.side === "b" && "b",
    step: state.step,
    view: view && `${view.x.toFixed(2)},${view.y.toFixed(2)},${view.zoom.toPrecision(4)}`,
    first: state.first,
    metric: state.metric,
    count: state.count !== gridCounts[0] && String(state.count),
    sort: state.sort !== "seed" && state.sort,
    where: state.where,
    config: state.a.length + (state.b?.length ?? 0) > 0 && state.config,
    a: state.a.length > 0 && JSON.stringify(state.a),
    b: state.b && JSON.stringify(state.b),
  };
  for (const [key, value] of Object.entries(single)) if (value) parts.set(key, value);
  for (const name of state.show) parts.append("show", name);
  for (const name of state.hide) parts.append("hide", name);
  return `#${parts}`;
}
