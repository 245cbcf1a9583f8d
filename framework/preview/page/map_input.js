// Panning, zooming and pointing at cells, by mouse, touch and keyboard.
/** @import {Point} from "./types.js" */
/** @import {MapCanvas} from "./map_canvas.js" */
import { clamp, covers } from "./camera.js";
import { clickAt, pointAt, pointed } from "./cell_panel.js";
import { goHome } from "./home.js";
import { update } from "./store.js";

const arrows = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

/** The pixels that a pointer may move in a click. */
const shake = 4;

/** @param {MouseEvent} event @returns {Point} */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));

/** @param {MapCanvas} map */
function listenToPointers(map) {
  const { element, side } = map;
  /** @type {Map<number, Point>} The pointers that are down. */
  const held = new Map();
  /** How far they have moved since the first went down, in pixels. */
  let travel = 0;
  element.onpointerdown = (event) => {
    if (event.button === 2) return;
    if (held.size === 0) travel = 0;
    element.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
  };
  element.onclick = (event) => {
    if (travel <= shake) clickAt(map.cellAt(pixelOf(event)), side);
  };
  element.onlostpointercapture = (event) => held.delete(event.pointerId);
  element.onpointermove = (event) => {
    const [from, to] = [held.get(event.pointerId), pixelOf(event)];
    if (!from || !map.camera) return pointAt(map.cellAt(to), side);
    travel += Math.hypot(to.x - from.x, to.y - from.y);
    held.set(event.pointerId, to);
    const other = [...held.values()].find((pixel) => pixel !== to);
    const view = other
      ? map.camera.zoomed(distance(to, other) / distance(from, other), other)
      : map.camera.panned(from.x - to.x, from.y - to.y);
    update({ view });
  };
  element.ondblclick = goHome;
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as small steps with Ctrl.
      const factor = 2 ** clamp(-event.deltaY / (event.ctrlKey ? 60 : 300), -0.5, 0.5);
      if (map.camera) update({ view: map.camera.zoomed(factor, pixelOf(event)) });
    },
    { passive: false },
  );
}

/**
 * Moves the cursor a cell, or more where cells are tiny, and keeps it in view.
 * @param {MapCanvas} map
 * @param {Point} step
 */
function moveCursor({ camera, side }, step) {
  if (!camera) return;
  const { bounds, pane } = camera;
  // A cell that the view has left behind would pull it back.
  const isInView = pointed && covers(camera.seen(1), { ...pointed, width: 1, height: 1 });
  const stride = isInView ? Math.ceil(4 / camera.zoom) : 0;
  const from = (isInView && pointed) || { x: Math.floor(camera.x), y: Math.floor(camera.y) };
  const cell = {
    x: clamp(from.x + step.x * stride, bounds.x, bounds.x + bounds.width - 1),
    y: clamp(from.y + step.y * stride, bounds.y, bounds.y + bounds.height - 1),
  };
  const { x, y } = camera.toPixel({ x: cell.x + 0.5, y: cell.y + 0.5 });
  const half = { x: camera.zoom / 2, y: (camera.zoom * camera.shape.aspect) / 2 };
  const right = x - clamp(x, half.x, pane.width - half.x);
  const down = y - clamp(y, half.y, pane.height - half.y);
  if (right || down) update({ view: camera.panned(right, down) });
  pointAt(cell, side, false);
}

/** @param {MapCanvas} map */
export function listenTo(map) {
  listenToPointers(map);
  map.element.onkeydown = (event) => {
    const step = arrows.get(event.key);
    if (!step || !map.camera || event.altKey) return;
    event.preventDefault();
    if (event.shiftKey) update({ view: map.camera.panned(step.x * 80, step.y * 80) });
    else moveCursor(map, step);
  };
}
