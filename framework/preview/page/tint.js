// Colours laid over a map's picture: a field that is ticked, or the cells of a selection.
/** @import {Camera} from "./camera.js" */
/** @import {Rect} from "./types.js" */
/** @import {Variant} from "./variant.js" */
import { post } from "./api.js";
import { covers, project } from "./camera.js";
import { el } from "./dom.js";
import { Latest } from "./latest.js";
import { tickedField } from "./layers.js";
import { litCells } from "./selection.js";
import { notify } from "./store.js";

/** @param {string[]} stops The colour of each level, from 0 to 255. */
function coloursOf(stops) {
  const canvas = el("canvas", { width: 256, height: 1 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const gradient = context.createLinearGradient(1, 0, 256, 0);
  stops.forEach((stop, index) => gradient.addColorStop(index / (stops.length - 1), stop));
  context.fillStyle = gradient;
  context.fillRect(1, 0, 255, 1);
  return new Int32Array(context.getImageData(0, 0, 256, 1).data.buffer);
}

/** Those of a field in the program's own pictures. */
const heat = ["#181446c8", "#682882c8", "#cd4664c8", "#fa963cc8", "#fff5aac8"];
const light = ["#ff3cdcaa", "#ff3cdcaa"];

/**
 * Reads levels in the form that src/tints.hpp describes.
 * @param {ArrayBuffer} bytes
 * @param {string[]} stops
 */
function unpackLevels(bytes, stops) {
  const [width, height, low, high] = new Int32Array(bytes, 0, 4);
  const colours = coloursOf(stops);
  const image = new ImageData(width, height);
  const out = new Int32Array(image.data.buffer);
  new Uint8Array(bytes, 16).forEach((level, index) => (out[index] = colours[level]));
  const canvas = el("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { canvas, low, high };
}

export class Tint {
  legend = el("div", { className: "legend", hidden: true });
  /** Rises whenever there is something else to draw. */
  version = 0;

  #variant;
  /** @type {{layer: string, window: Rect, stride: number, canvas: HTMLCanvasElement} | null} */
  #shown = null;
  /** @type {{subject: string, window: Rect} | null} */
  #asked = null;
  #requests = new Latest(200, (error) => this.#variant.fail(error));

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
  }

  /** @param {Camera} camera */
  update(camera) {
    const lit = litCells(this.#variant);
    const source = lit ?? tickedField(this.#variant);
    // Those of the same layer stay until the next are here, so that a drag does not flicker.
    if (this.#shown && this.#shown.layer !== source?.layer) this.#clear();
    if (!source) {
      if (this.#asked) this.#requests.run(async () => this.#clear());
      this.#asked = null;
      return;
    }
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(1 / camera.zoom)));
    const subject = JSON.stringify([source, stride]);
    if (this.#asked?.subject === subject && covers(this.#asked.window, camera.seen(1))) return;
    const window = camera.seen(64);
    if (window.width <= 0 || window.height <= 0) return;
    this.#asked = { subject, window };
    this.#requests.run(async (signal) => {
      const response = await post("levels", { ...source, window, stride }, signal);
      const stops = lit ? light : heat;
      const { canvas, low, high } = unpackLevels(await response.arrayBuffer(), stops);
      this.#shown = { layer: source.layer, window, stride, canvas };
      this.version++;
      const scale = el("i");
      scale.style.backgroundImage = `linear-gradient(to right, ${stops})`;
      const parts = lit ? [scale, "selected"] : [source.layer, `${low}`, scale, `${high}`];
      this.legend.replaceChildren(...parts.map((part) => el("span", {}, part)));
      this.legend.hidden = false;
      notify();
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  draw(context, camera) {
    if (!this.#shown) return;
    const { window, stride, canvas } = this.#shown;
    const east = project(camera.shape, { x: stride * camera.zoom, y: 0 });
    const south = project(camera.shape, { x: 0, y: stride * camera.zoom });
    const corner = camera.toPixel(window);
    context.save();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(east.x, east.y, south.x, south.y, corner.x, corner.y);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 0, 0);
    context.restore();
  }

  #clear() {
    this.#shown = null;
    this.version++;
    this.legend.hidden = true;
  }
}
