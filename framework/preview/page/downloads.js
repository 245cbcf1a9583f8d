// Saving the map in any format, or the edited config, through the browser.
/** @import {Camera} from "./camera.js" */
/** @import {Catalogue, Format, Rect} from "./types.js" */
import { post } from "./api.js";
import { byId, el } from "./dom.js";
import { fileName, messageOf } from "./text.js";
import { active } from "./variant.js";

const dialog = byId("downloads", HTMLDialogElement);
const note = byId("download-note");

/** @type {() => Camera | null} */
let cameraInUse = () => null;
/** @type {Rect | undefined} The cells of an endless world that were in view as the dialog opened. */
let cells;

/**
 * @param {string} stem
 * @param {Format} [format] The config if left out.
 */
async function download(stem, format) {
  const { map } = active();
  if (!map) return;
  note.textContent = "Writing…";
  try {
    const request = { map: map.number, format: format?.name, window: cells };
    const blob = await (await post("download", request)).blob();
    const extension = format?.extension + (blob.type === "application/zip" ? ".zip" : "");
    // The config's name differs from the original's, so that no Save dialog offers to replace that.
    const place = cells ? `_x${cells.x}_y${cells.y}` : "";
    const name = format ? `${stem}_${map.seed}${place}.${extension}` : `${stem}_edited.yaml`;
    const href = URL.createObjectURL(blob);
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    dialog.close();
  } catch (error) {
    note.textContent = messageOf(error);
  }
}

export function openDownloads() {
  const { map, problems } = active();
  if (!map) return;
  note.textContent =
    problems.length > 0
      ? "These are of the last good map, without the changes that have problems."
      : "A map that needs other files comes with them in a zip.";
  cells = map.endless ? (cameraInUse()?.window(1) ?? map.bounds) : undefined;
  if (cells) {
    const { x, y, width, height } = cells;
    note.prepend(`A map holds the cells in view: --window ${[x, y, width, height]}. `);
  }
  dialog.showModal();
}

/**
 * @param {Catalogue} catalogue
 * @param {() => Camera | null} camera That of the map on screen.
 */
export function offerDownloads({ config, formats }, camera) {
  cameraInUse = camera;
  const stem = fileName(config).replace(/\.[^.]*$/, "");
  /**
   * @param {string} name
   * @param {string} summary
   * @param {Format} [format]
   */
  const choice = (name, summary, format) =>
    el(
      "button",
      { onclick: () => download(stem, format) },
      el("b", {}, name),
      el("small", {}, summary),
    );
  byId("download-list").append(
    choice("config", "The config with your changes, as one YAML file to keep beside the original."),
    ...formats.map((format) => choice(format.name, format.summary, format)),
  );
  byId("download").onclick = openDownloads;
}
