// The seed controls. Seeds have 64 bits, which only a BigInt holds.
import { byId } from "./dom.js";
import { change, seedOf, setSeed, state, update } from "./store.js";
import { active } from "./variant.js";

const box = byId("seed", HTMLInputElement);
const shared = byId("same-seed", HTMLInputElement);
let shown = "";

export const currentSeed = () => seedOf(state.side) ?? String(active().config?.seed ?? 1);

/**
 * @param {string} seed One of words counts as 0.
 * @param {number} by
 */
export function seedPlus(seed, by) {
  const sum = (/^\d+$/.test(seed) ? BigInt(seed) : 0n) + BigInt(by);
  return String(sum < 0n ? 0n : BigInt.asUintN(64, sum));
}

/** @param {number} by */
export const stepSeed = (by) => setSeed(seedPlus(currentSeed(), by));

/** Short enough to say aloud. */
export const randomSeed = () => setSeed(String(Math.floor(Math.random() * 1e6)));

export function showSeed() {
  if (shown !== currentSeed()) box.value = shown = currentSeed();
  shared.checked = state.seedB === null;
}

box.onchange = () => {
  shown = "";
  setSeed(box.value.trim() || null);
  if (state.mode === "seeds") update({ first: seedPlus(currentSeed(), 0) });
};
box.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  event.preventDefault();
  stepSeed(event.key === "ArrowUp" ? 1 : -1);
});
shared.onchange = () => change({ seedB: shared.checked ? null : currentSeed() });
byId("previous-seed").onclick = () => stepSeed(-1);
byId("next-seed").onclick = () => stepSeed(1);
byId("random-seed").onclick = randomSeed;
