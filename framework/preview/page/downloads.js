// Saving the map in any format, or the edited config, through the browser.
/** @import {Catalogue, Format} from "./types.js" */
import { post } from "./api.js";
import { byId, el } from "./dom.js";
import { fileName, messageOf } from "./text.js";
import { active } from "./variant.js";

const dialog = byId("downloads", HTMLDialogElement);
const note = byId("download-note");

/**
 * @param {string} stem
 * @param {Format} [format] The config if left out.
 */
async function download(stem, format) {
  const { map } = active();
  if (!map) return;
  note.textContent = "Writing…";
  try {
    const blob = await (await post("download", { map: map.number, format: format?.name })).blob();
    const extension = format?.extension + (blob.type === "application/zip" ? ".zip" : "");
    // The config's name differs from the original's, so that no Save dialog offers to replace that.
    const name = format ? `${stem}_${map.seed}.${extension}` : `${stem}_edited.yaml`;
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
  dialog.showModal();
}

/** @param {Catalogue} catalogue */
export function offerDownloads({ config, formats }) {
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
