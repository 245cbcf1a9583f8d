// Puts the page together. Whatever changes, `render` brings every part up to date, and each part
// does nothing unless its own content has changed.
/** @import {Catalogue} from "./types.js" */
import { ask } from "./api.js";
import { showCell } from "./cell_panel.js";
import { showChanges } from "./changes_panel.js";
import { byId } from "./dom.js";
import { offerDownloads, openDownloads, showDownloads } from "./downloads.js";
import { askPlace, showPlace } from "./go_to.js";
import { goHome } from "./home.js";
import { bindKeys } from "./keyboard.js";
import { showLayers } from "./layers.js";
import { showMetrics } from "./metrics_panel.js";
import { Pane } from "./pane.js";
import { PipelinePanel } from "./pipeline_panel.js";
import { showProblems } from "./problems.js";
import { showSeedGrid, turnPage } from "./seed_grid.js";
import { randomSeed, showSeed, stepSeed } from "./seeds.js";
import { followSelection } from "./selection.js";
import { followAddress, state, subscribe, update } from "./store.js";
import { fileName } from "./text.js";
import { showTimeline, stepBy } from "./timeline.js";
import { setMode, showProgress, showToolbar, switchSide } from "./toolbar.js";
import { active, variants, visible } from "./variant.js";
import { watch } from "./watch.js";

/** @type {[Catalogue, {revision: number}]} */
const [catalogue, disk] = await Promise.all([ask("catalogue", {}), ask("watch", { revision: 0 })]);
followAddress(catalogue.identity);
const panes = { a: new Pane(variants.a), b: new Pane(variants.b) };
const pipeline = new PipelinePanel(catalogue);

function render() {
  for (const variant of visible()) variant.refresh(disk.revision);
  followSelection();
  panes.a.update();
  panes.b.update();
  showSeedGrid();
  showPlace(panes[state.side].map.camera);
  showDownloads();
  showProgress();
  // The panels then change with the map, in one frame instead of two.
  if (panes.a.map.waiting || panes.b.map.waiting) return;

  for (const variant of visible()) variant.measure();
  showCell();
  showToolbar();
  showSeed();
  showProblems();
  pipeline.update();
  showChanges();
  showMetrics();
  const { map, step } = active();
  if (map) showTimeline(map, step);
  if (map) showLayers(map, step);
}

/** @param {number} factor */
function zoom(factor) {
  const { camera } = panes[state.side].map;
  if (camera) update({ view: camera.zoomed(factor) });
}
const zoomIn = () => zoom(Math.SQRT2);
const zoomOut = () => zoom(Math.SQRT1_2);
const showHelp = () => byId("help", HTMLDialogElement).showModal();

/** @param {number} by */
const browse = (by) => (state.mode === "seeds" ? turnPage(by) : stepSeed(by));

bindKeys([
  {
    help: "Previous and next seed, or page of seeds",
    keys: { P: () => browse(-1), N: () => browse(1) },
  },
  { help: "Random seed", keys: { R: randomSeed } },
  { help: "Type a seed", keys: { S: () => byId("seed", HTMLInputElement).select() } },
  { help: "Step through the stages", keys: { "[": () => stepBy(-1), "]": () => stepBy(1) } },
  { help: "Zoom in and out", keys: { "+": zoomIn, "-": zoomOut } },
  { help: "Fit the map, or go to the start of an endless world", keys: { F: goHome } },
  { help: "Go to a cell of an endless world", keys: { G: askPlace } },
  { help: "Go to the map", keys: { M: () => panes[state.side].map.element.focus() } },
  { help: "On the map: move from cell to cell; with Shift, pan", keys: { Arrows: null } },
  {
    help: "Map, seeds, compare",
    keys: { 1: () => setMode("map"), 2: () => setMode("seeds"), 3: () => setMode("compare") },
  },
  { help: "Switch between variants A and B", keys: { X: switchSide } },
  { help: "Add a stage", keys: { A: () => pipeline.add() } },
  { help: "On a stage: move or remove it", keys: { "Alt ↑": null, "Alt ↓": null, Del: null } },
  { help: "Undo and redo", keys: { "Ctrl Z": null, "Ctrl Y": null } },
  { help: "Download", keys: { D: openDownloads } },
  { help: "Leave a field, so that these keys work", keys: { Esc: null } },
  { help: "This list", keys: { "?": showHelp } },
]);
byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
byId("zoom-fit").onclick = goHome;
byId("show-help").onclick = showHelp;
offerDownloads(catalogue, () => (state.mode === "seeds" ? null : panes[state.side].map.camera));

const name = fileName(catalogue.config);
const builtin = catalogue.config.startsWith("builtin://");
document.title = `${name} · Mapstage`;
Object.assign(byId("config-name"), { textContent: name, title: catalogue.config });
byId("config-state").textContent = builtin ? "built in" : "watching";
byId("panes").prepend(panes.a.element, panes.b.element);

subscribe(render);
render();
watch(disk.revision, (revision) => {
  disk.revision = revision;
  render();
});
