// What stops a new map from being made, shown over the last good one.
/** @import {Problem} from "./types.js" */
import { byId, el, refill } from "./dom.js";
import { editsOf, foreign, past, settleForeign, state, travel } from "./store.js";
import { visible } from "./variant.js";

/**
 * @param {Problem} problem
 * @param {string} side
 */
function itemOf({ message, stage, place, line, excerpt }, side) {
  return el(
    "li",
    {},
    state.mode === "compare" && el("b", { className: "badge" }, side.toUpperCase()),
    !!place && el("code", {}, place),
    !!stage && el("b", {}, stage),
    el("span", {}, message),
    !!excerpt && el("pre", {}, el("small", {}, String(line)), excerpt),
  );
}

export function showProblems() {
  byId("foreign").hidden = !foreign;
  const failed = visible()
    .map(({ side, problems, mishap }) => ({ side, problems: problems.concat(mishap ?? []) }))
    .filter(({ problems }) => problems.length > 0);
  const kept = state.mode !== "seeds" && visible().some(({ map, outdated }) => map && outdated);
  const edited = failed.some(
    ({ side, problems }) => editsOf(side).length > 0 && !problems[0].place,
  );
  const undoable = edited && past.undo.length > 0;
  const box = byId("problems");
  box.hidden = failed.length === 0;
  refill(box, [failed, state.mode, kept, undoable], () => {
    const items = failed.flatMap(({ problems, side }) => problems.map((p) => itemOf(p, side)));
    if (items.length === 0) return [];
    const heading = el(
      "header",
      {},
      el("strong", {}, items.length === 1 ? "1 problem" : `${items.length} problems`),
      el("span", {}, kept ? "The last good map is shown." : ""),
      undoable && el("button", { onclick: () => travel("undo") }, "Undo"),
    );
    return [heading, el("ul", {}, ...items)];
  });
}

byId("apply-foreign").onclick = () => settleForeign(true);
byId("drop-foreign").onclick = () => settleForeign(false);
