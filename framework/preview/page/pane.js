// One variant on screen: its map, its cursor, and in a comparison its title.
/** @import {Variant} from "./variant.js" */
import { project } from "./camera.js";
import { pointed } from "./cell_panel.js";
import { el } from "./dom.js";
import { editText } from "./edits.js";
import { MapCanvas } from "./map_canvas.js";
import { listenTo } from "./map_input.js";
import { editsOf, state, update } from "./store.js";
import { visible } from "./variant.js";

export class Pane {
  #variant;
  #cursor = el("div", { className: "cursor", hidden: true });
  #summary = el("span");
  #size = el("span", { className: "size" });
  #title;

  /** @param {Variant} variant */
  constructor(variant) {
    const { side } = variant;
    const choose = () => state.side !== side && update({ side });
    this.#variant = variant;
    this.map = new MapCanvas(variant);
    this.map.onMove = () => this.#placeCursor();
    this.map.element.addEventListener("pointerdown", choose);
    listenTo(this.map);
    this.#title = el(
      "button",
      { className: "pane-title", onclick: choose },
      el("b", { className: "badge" }, side.toUpperCase()),
      this.#summary,
    );
    this.element = el(
      "section",
      { className: "pane", id: `pane-${side}` },
      this.#title,
      el(
        "div",
        { className: "viewport" },
        this.map.element,
        this.#cursor,
        this.#size,
        this.map.tint.legend,
      ),
    );
  }

  update() {
    const { map, side, outdated } = this.#variant;
    this.element.hidden = state.mode === "seeds" || !visible().includes(this.#variant);
    if (this.element.hidden) return;
    this.map.update();
    if (this.map.waiting) return;
    this.element.classList.toggle("outdated", outdated);
    this.#title.hidden = state.mode !== "compare";
    this.#title.ariaPressed = String(state.side === side);
    this.#summary.textContent = editsOf(side).map(editText).join(" · ") || "As on disk";
    const size = map?.endless ? "endless" : map?.size.join(" × ");
    const about = outdated ? "Last good map" : size;
    this.#size.textContent = map ? `${about} · seed ${map.seed}` : outdated ? "No map" : "";
  }

  #placeCursor() {
    const { camera } = this.map;
    this.#cursor.hidden = !pointed;
    if (!pointed || !camera) return;
    const { x, y } = camera.toPixel(pointed);
    // The box is as long as the cell's edges and is only skewed, so its outline keeps its width.
    const [east, south] = [
      { x: 1, y: 0 },
      { x: 0, y: 1 },
    ].map((step) => {
      const edge = project(camera.shape, step);
      const length = Math.hypot(edge.x, edge.y);
      return { length: `${length * camera.zoom}px`, way: [edge.x / length, edge.y / length] };
    });
    const transform = `matrix(${[...east.way, ...south.way, x, y]})`;
    Object.assign(this.#cursor.style, { transform, width: east.length, height: south.length });
  }
}
