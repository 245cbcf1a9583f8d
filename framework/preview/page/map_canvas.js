// Draws a variant's map. The program renders what is in view; this only moves and scales that
// picture until a better one arrives.
/** @import {MapInfo, Pixels, Point, Rect} from "./types.js" */
/** @import {Variant} from "./variant.js" */
import { boxOf, Camera, covers } from "./camera.js";
import { el } from "./dom.js";
import { Latest } from "./latest.js";
import { highlighted, layerChoice } from "./layers.js";
import { notify, state } from "./store.js";
import { Tint } from "./tint.js";

/** @typedef {Pixels & {subject: string, map: MapInfo, window: Rect}} Picture */

/** The program's limit on a picture's side. */
const maxSide = 4096;

export class MapCanvas {
  element = el("canvas", { tabIndex: 0, role: "application" });
  /** @type {Camera | null} */
  camera = null;

  #variant;
  #pane = { width: 0, height: 0 };
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Picture | null} An earlier one, of the whole map if possible, for the edges while panning. */
  #backdrop = null;
  /** @type {{subject: string, scale: number, window: Rect} | null} */
  #asked = null;
  #pictures = new Latest(1000, (error) => this.#variant.fail(error));
  #answered = "";
  #drawn = "";

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
    this.side = variant.side;
    this.tint = new Tint(variant);
    this.element.ariaLabel = `Map ${variant.side.toUpperCase()}. The arrow keys move from cell to cell.`;
    new ResizeObserver(([{ contentRect }]) => {
      this.#pane = { width: contentRect.width, height: contentRect.height };
      this.update();
    }).observe(this.element);
  }

  /** @type {() => void} Called whenever the camera may have moved. */
  onMove = () => {};

  /** Whether a picture of something new is on its way. */
  get waiting() {
    return this.#asked !== null && this.#asked.subject !== this.#answered;
  }

  update() {
    const { map } = this.#variant;
    if (!map || this.#pane.width === 0 || this.#pane.height === 0) return;
    this.camera = new Camera(state.view, map, this.#pane);
    this.#request(map, this.camera);
    this.tint.update(this.camera);
    this.#draw();
    this.onMove();
  }

  /** @param {Point} pixel @returns {Point | null} */
  cellAt(pixel) {
    if (!this.camera) return null;
    const { x, y } = this.camera.toCell(pixel);
    const cell = { x: Math.floor(x), y: Math.floor(y) };
    return covers(this.camera.bounds, { ...cell, width: 1, height: 1 }) ? cell : null;
  }

  /**
   * @param {MapInfo} map
   * @param {Camera} camera
   */
  #request(map, camera) {
    const { step } = this.#variant;
    const content = { step, ...layerChoice(), highlight: highlighted(map, step) };
    const subject = JSON.stringify({ map: map.number, ...content });
    // Pixels a cell. Powers of two keep art crisp, and let one picture serve a range of zooms.
    const scale = Math.min(64, 2 ** Math.ceil(Math.log2(camera.zoom * devicePixelRatio * 0.85)));
    const asked = this.#asked;
    const isAlike = asked?.subject === subject && asked.scale === scale;
    if (isAlike && (camera.isFilledBy(asked.window) || covers(asked.window, camera.window(1))))
      return;

    // A coarser grain could take a narrow pane past the program's limit on an endless world's window.
    const window = camera.window(128 / Math.max(1, scale));
    this.#asked = { subject, scale, window };
    const box = boxOf(map.shape, window);
    const side = Math.min(maxSide, Math.ceil(Math.ceil(Math.max(box.width, box.height)) * scale));
    const request = { ...content, window, side, cell: Math.max(1, scale) };
    this.#pictures.run(async (signal) => {
      const before = this.#picture;
      try {
        const pixels = await this.#variant.picture(map, request, signal);
        this.#picture = { subject, map, window, ...pixels };
      } finally {
        this.#answered = subject;
      }
      const stays = this.#backdrop?.subject === subject && covers(this.#backdrop.window, window);
      if (covers(window, camera.bounds)) this.#backdrop = this.#picture;
      else if (map.endless && !stays) this.#backdrop = before;
      this.#drawn = "";
      this.#draw();
      Object.assign(this.element.dataset, { shows: subject, seed: map.seed });
      this.element.dataset.window = [window.x, window.y, window.width, window.height].join();
      notify();
    });
  }

  #draw() {
    const picture = this.#picture;
    const key = JSON.stringify([this.camera, devicePixelRatio, this.tint.version]);
    const context = this.element.getContext("2d");
    if (!picture || !context || key === this.#drawn) return;
    this.#drawn = key;

    const width = Math.round(this.#pane.width * devicePixelRatio);
    const height = Math.round(this.#pane.height * devicePixelRatio);
    if (this.element.width !== width || this.element.height !== height)
      Object.assign(this.element, { width, height });
    context.clearRect(0, 0, width, height);

    // The picture's own bounds, since a new map's may differ before its picture is here.
    const camera = new Camera(state.view, picture.map, this.#pane);
    const backdrop = this.#backdrop?.subject === picture.subject ? this.#backdrop : picture;
    for (const { canvas, first, box } of new Set([backdrop, picture])) {
      const { x, y } = camera.toPixel(first);
      const across = camera.zoom * devicePixelRatio;
      const down = across * camera.shape.aspect;
      context.imageSmoothingEnabled = box.width * across < canvas.width * 1.5;
      const left = Math.round(x * devicePixelRatio + box.x * across);
      const top = Math.round(y * devicePixelRatio + box.y * down);
      context.drawImage(canvas, left, top, box.width * across, box.height * down);
    }
    this.tint.draw(context, camera);
  }
}
