// The actions that change the config. Each keeps the list of edits, and so the address, short.
/** @import {Edit, Json, Stage} from "./types.js" */
import { editsOf, setEdits } from "./store.js";
import { valueText } from "./text.js";

/** @param {Edit} edit */
const pathOf = (edit) => edit.set ?? edit.unset;

/** @param {Edit} edit The id of the stage that it changes. */
export const stageOf = (edit) =>
  edit.add ?? edit.remove ?? edit.move ?? /^([^.]*)\./.exec(pathOf(edit) ?? "")?.[1];

/** @param {string} path "ID.KEY", or a top-level key. */
export const isEdited = (path) => editsOf().some((edit) => pathOf(edit) === path);

/** @param {string} path */
const without = (path) => editsOf().filter((edit) => pathOf(edit) !== path);

/** @param {string} path */
export const revert = (path) => setEdits(without(path));

/**
 * @param {string} path
 * @param {Json | undefined} to Undefined drops the key, so that its default counts.
 */
export function setValue(path, to) {
  setEdits([...without(path), to === undefined ? { unset: path } : { set: path, to }], path);
}

/**
 * @param {string} id
 * @param {string} use
 */
export function swapStage(id, use) {
  // An earlier swap must stay if settings were written for its algorithm.
  const set = `${id}.use`;
  const edits = editsOf();
  setEdits([...(edits.at(-1)?.set === set ? edits.slice(0, -1) : edits), { set, to: use }], set);
}

/**
 * @param {Stage[]} stages
 * @param {string} use
 * @param {string | undefined} before
 * @returns {string} The new stage's id.
 */
export function addStage(stages, use, before) {
  const taken = new Set(stages.map((stage) => stage.id.toLowerCase()));
  let id = use;
  for (let number = 2; taken.has(id.toLowerCase()); number++) id = `${use}_${number}`;
  setEdits([...editsOf(), { add: id, use, before }]);
  return id;
}

/** @param {string} id */
export function removeStage(id) {
  const edits = editsOf();
  const anchors = edits.some((edit) => edit.before === id);
  const first = edits.find((edit) => stageOf(edit) === id);
  if (first?.add && !anchors) return setEdits(edits.filter((edit) => stageOf(edit) !== id));
  setEdits([...edits, { remove: id }]);
}

/**
 * @param {string} id
 * @param {string | undefined} before Undefined for the end.
 */
export function moveStage(id, before) {
  const edits = editsOf();
  setEdits([...(edits.at(-1)?.move === id ? edits.slice(0, -1) : edits), { move: id, before }]);
}

/** @param {Edit} edit */
export function editText(edit) {
  const place = edit.before ? `before ${edit.before}` : "at the end";
  if (edit.set) return `${edit.set} = ${valueText(edit.to)}`;
  if (edit.unset) return `${edit.unset} = its default`;
  if (edit.add) return `add ${edit.add} ${place}`;
  return edit.move ? `put ${edit.move} ${place}` : `remove ${edit.remove}`;
}
