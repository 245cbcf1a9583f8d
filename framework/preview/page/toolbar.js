// The modes, the choice of variant, undo and the progress bar.
/** @import {State} from "./types.js" */
import { byId } from "./dom.js";
import { currentSeed, seedPlus } from "./seeds.js";
import { change, editsOf, past, state, travel, update, visit } from "./store.js";
import { visible } from "./variant.js";

const modes = /** @type {const} */ (["map", "seeds", "compare"]);
const sides = /** @type {const} */ (["a", "b"]);

/** @param {State["mode"]} mode */
export function setMode(mode) {
  // B starts as a copy of A, ready to be changed.
  if (mode === "compare" && !state.b) change({ mode, b: state.a, side: "b" });
  else if (mode === "seeds") visit({ mode, first: state.first ?? seedPlus(currentSeed(), 0) });
  else visit({ mode });
}

export const switchSide = () => update({ side: state.side === "a" ? "b" : "a" });

let progressTimer = 0;

/** The bar appears only once a map has taken long enough to be waited for. */
export function showProgress() {
  const busy = visible().some((variant) => variant.busy);
  const bar = byId("progress");
  document.body.ariaBusy = String(busy);
  if (busy) {
    progressTimer ||= setTimeout(() => (bar.hidden = false), 200);
  } else {
    clearTimeout(progressTimer);
    progressTimer = 0;
    bar.hidden = true;
  }
}

export function showToolbar() {
  // Even the same value would have every element styled anew.
  if (document.body.dataset.mode !== state.mode) document.body.dataset.mode = state.mode;
  for (const mode of modes) byId(`mode-${mode}`).ariaPressed = String(state.mode === mode);
  for (const side of sides) byId(`side-${side}`).ariaPressed = String(state.side === side);
  byId("variants").hidden = !state.b;
  byId("keep-side").textContent = `Keep only ${state.side.toUpperCase()}`;
  byId("undo", HTMLButtonElement).disabled = past.undo.length === 0;
  byId("redo", HTMLButtonElement).disabled = past.redo.length === 0;
}

for (const mode of modes) byId(`mode-${mode}`).onclick = () => setMode(mode);
for (const side of sides) byId(`side-${side}`).onclick = () => update({ side });
byId("keep-side").onclick = () =>
  change({ a: editsOf(), b: null, seed: currentSeed(), seedB: null });
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");
