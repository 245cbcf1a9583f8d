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
  const columns = visible().map((variant) => variant.metrics);
  const two = columns.length === 2;
  refill(byId("metrics"), columns, () => {
    const summaries = new Map(columns.flat().map((metric) => [metric.name, metric.summary]));
    const rows = [...summaries].map(([name, title]) => {
      const values = columns.map((metrics) => metrics.find((m) => m.name === name)?.value);
      return el(
        "tr",
        { title },
        el("th", { scope: "row" }, name),
        ...values.map((value) => el("td", {}, value === undefined ? "" : numberText(value))),
        two && el("td", { className: "trend" }, trend(values[0], values[1])),
      );
    });
    const heads = ["", "A", "B"].map((text) => el("th", { scope: "col" }, text));
    return two ? [el("tr", {}, ...heads), ...rows] : rows;
  });
}
