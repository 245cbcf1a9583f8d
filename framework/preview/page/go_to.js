// The box that says where in an endless world the view is, and takes it to any other cell.
/** @import {Camera} from "./camera.js" */
import { covers } from "./camera.js";
import { byId } from "./dom.js";
import { update } from "./store.js";

const box = byId("go-to", HTMLInputElement);

/** @type {Camera | null} */
let shown = null;

/** @param {Camera | null} camera */
export function showPlace(camera) {
  shown = camera;
  box.hidden = !camera?.endless;
  if (!camera?.endless || document.activeElement === box) return;
  box.value = `${Math.floor(camera.x)}, ${Math.floor(camera.y)}`;
  box.style.minWidth = `${box.value.length + 2}ch`;
}

export const askPlace = () => box.select();

box.oninput = () => box.setCustomValidity("");
box.onblur = () => {
  box.setCustomValidity("");
  showPlace(shown);
};
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !shown) return;
  const [, x, y] = (/^\s*([-+]?\d+)\s*[, ]\s*([-+]?\d+)\s*$/.exec(box.value) ?? []).map(Number);
  if (covers(shown.bounds, { x, y, width: 1, height: 1 })) {
    update({ view: { x: x + 0.5, y: y + 0.5, zoom: shown.zoom } });
    return box.blur();
  }
  box.setCustomValidity(`Give x and y, as in 300, -120. Each is within ±${-shown.bounds.x}.`);
  box.reportValidity();
});
