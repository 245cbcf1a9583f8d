// Saving the map in any format, or the edited config, through the browser.
/** @import {Camera} from "./camera.js" */
/** @import {Catalogue, Format, MapInfo} from "./types.js" */
import { post } from "./api.js";
import { byId, el, singly } from "./dom.js";
import { editsOf, notify, state } from "./store.js";
import { fileName, messageOf } from "./text.js";
import { active } from "./variant.js";

/** @typedef {(map: MapInfo) => {request: object, name: string}} Choice What to ask for and save as. */

const dialog = byId("downloads", HTMLDialogElement);
const list = byId("download-list", HTMLFieldSetElement);

/** @type {() => Camera | null} */
let cameraInUse = () => null;
/** @type {AbortController | null} Of the download that is under way. */
let saving = null;
let failure = "";

/** @param {MapInfo} map The cells that a download of an endless world holds. */
const cellsOf = (map) => (map.endless ? (cameraInUse()?.window(1) ?? map.bounds) : undefined);

/** @param {Choice} choice */
async function download(choice) {
  const { signal } = (saving = new AbortController());
  failure = "";
  notify();
  try {
    await active().useMap(async (map) => {
      const { request, name } = choice(map);
      const blob = await (await post("download", { ...request, map: map.number }, signal)).blob();
      const href = URL.createObjectURL(blob);
      el("a", { href, download: name + (blob.type === "application/zip" ? ".zip" : "") }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
    dialog.close();
  } catch (error) {
    if (signal.aborted) return;
    [saving, failure] = [null, messageOf(error)];
    notify();
  }
}

/** What the dialog would save. */
function noteText() {
  const { map, busy, step, skipped } = active();
  if (busy || !map) return saving ? "Waiting for the map…" : "The map is still being made.";
  const count = editsOf().length - skipped.length;
  const changes = count === 0 ? "no changes" : count === 1 ? "1 change" : `${count} changes`;
  const cells = cellsOf(map);
  return [
    `The finished map of seed ${map.seed}, with ${changes}.`,
    step !== undefined && `It includes the stages after ${map.steps[step].id}.`,
    cells &&
      `It holds the cells in view: --window ${[cells.x, cells.y, cells.width, cells.height]}.`,
    saving ? "Writing…" : "A map that needs other files comes with them in a zip.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function showDownloads() {
  if (!dialog.open) return;
  const { busy, outdated, problems } = active();
  const refused = outdated && !busy;
  byId("downloads-title").textContent = state.b
    ? `Download ${state.side.toUpperCase()}`
    : "Download";
  byId("download-note").textContent = refused ? "" : noteText();
  byId("download-error").textContent = refused
    ? `These settings make no map, so there is nothing to save. Mend this first: ${problems[0].message}`
    : failure;
  list.disabled = refused || saving !== null;
}

export function openDownloads() {
  saving?.abort();
  [saving, failure] = [null, ""];
  dialog.showModal();
  showDownloads();
  list.querySelector("button")?.focus();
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
   * @param {Choice} choice
   */
  const button = (name, summary, choice) =>
    el(
      "button",
      { value: name, onclick: singly(() => download(choice)) },
      el("b", {}, name),
      el("small", {}, summary),
    );
  /** @param {Format} format */
  const formatButton = ({ name, summary, extension }) =>
    button(name, summary, (map) => {
      const window = cellsOf(map);
      const place = window ? `_x${window.x}_y${window.y}` : "";
      return {
        request: { format: name, window },
        name: `${stem}_${map.seed}${place}.${extension}`,
      };
    });
  const where = config.startsWith("builtin://") ? "" : " Keep it beside the original.";
  // A config's name differs from the original's, so that no Save dialog offers to replace that.
  list.append(
    button(
      "changes",
      `Your changes and the seed, as a short config that extends ${fileName(config)}.${where}`,
      () => ({ request: { changes: true }, name: `${stem}_changes.yaml` }),
    ),
    button("config", `The whole config with your changes, as one file.${where}`, () => ({
      request: {},
      name: `${stem}_edited.yaml`,
    })),
    ...formats.map(formatButton),
  );
  byId("download").onclick = openDownloads;
  dialog.onclose = () => dialog.open || saving?.abort();
}
