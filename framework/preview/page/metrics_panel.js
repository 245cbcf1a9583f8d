// The metrics of the finished map; in a comparison, of both.
import { byId, el, refill } from "./dom.js";
import { numberText } from "./text.js";
import { visible } from "./variant.js";

/**
 * An arrow that says how B's value differs from A's.
 * @param {number | null | undefined} a
 * @param {number | null | undefined} b
 */
function trend(a, b) {
  if (typeof a !== "number" || typeof b !== "number" || a === b) return "";
  return b > a ? "▲" : "▼";
}

export function showMetrics() {
  const shown = visible();
  // Until a new map is measured, the old figures stay, dimmed, so that the table does not jump.
  const pending = shown.some(({ map }) => map && !map.metrics);
  byId("metrics").ariaBusy = String(pending);
  if (pending) return;
  const columns = shown.map(({ map }) => map?.metrics ?? []);
  const outdated = shown.map((variant) => variant.outdated);
  const two = columns.length === 2;
  refill(byId("metrics"), [columns, outdated], () => {
    const summaries = new Map(columns.flat().map((metric) => [metric.name, metric.summary]));
    const rows = [...summaries].map(([name, title]) => {
      const values = columns.map((metrics) => metrics.find((m) => m.name === name)?.value);
      return el(
        "tr",
        { title },
        el("th", { scope: "row" }, name),
        ...values.map((value) => el("td", {}, value === undefined ? "" : numberText(value))),
        two &&
          !outdated.includes(true) &&
          el("td", { className: "trend" }, trend(values[0], values[1])),
      );
    });
    const names = two ? ["A", "B"] : [""];
    const heads = names.map((name, index) => (outdated[index] ? `${name} (old)` : name));
    const head = ["", ...heads].map((text) => el("th", { scope: "col" }, text));
    return heads.some(Boolean) ? [el("tr", {}, ...head), ...rows] : rows;
  });
}
