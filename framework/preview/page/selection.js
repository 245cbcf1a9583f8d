// The box for a selection. While it has the keyboard, the cells that its text selects light up.
/** @import {Slot} from "./scalar_controls.js" */
/** @import {Problem, Source} from "./types.js" */
/** @import {Variant} from "./variant.js" */
import { ask } from "./api.js";
import { el } from "./dom.js";
import { Latest } from "./latest.js";
import { textControl } from "./scalar_controls.js";
import { notify } from "./store.js";
import { active, shownMaps } from "./variant.js";

/** @type {{stage: string, box: HTMLInputElement | HTMLTextAreaElement, error: Element} | null} */
let typing = null;
/** @type {Source | null} */
let lit = null;
let asked = "";
const requests = new Latest(80, (error) => active().fail(error));

/** @param {Variant} variant */
export const litCells = (variant) => (variant === active() ? lit : null);

/** @param {Slot} slot */
export function selectionControl(slot) {
  const box = textControl({ ...slot, schema: { title: "grass and near(water, 2)" } });
  const error = el("p", { className: "error", role: "status" });
  box.onfocus = box.oninput = () => {
    typing = { stage: slot.stage?.id ?? "", box, error };
    // The focus may come back in the middle of drawing the page.
    queueMicrotask(notify);
  };
  box.onblur = () => queueMicrotask(notify);
  return el("div", { className: "selection" }, box, error);
}

/** Asks for the cells again if the text or the map has changed. */
export function followSelection() {
  if (typing && typing.box !== document.activeElement) {
    typing.error.textContent = "";
    typing = null;
  }
  const now = typing;
  const selection = now?.box.value.trim();
  const key = JSON.stringify(selection ? [now?.stage, selection, active().key] : null);
  if (key === asked) return;
  asked = key;
  if (!now || !selection) {
    lit = null;
    now?.error.replaceChildren();
    return requests.run(async () => {});
  }
  const request = { ...active().request, stage: now.stage, selection, shown: shownMaps() };
  requests.run(async (signal) => {
    /** @type {Source & {problems: Problem[]}} */
    const { problems, ...source } = await ask("select", request, signal);
    if (key !== asked) return;
    lit = problems.length > 0 ? null : source;
    now.error.textContent = problems[0]?.message.replace(/^where: /, "") ?? "";
    notify();
  });
}
