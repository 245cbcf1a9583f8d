// The actions that change the config. Each keeps the list of edits, and so the address, short.
/** @import {Edit, Json, Stage} from "./types.js" */
import { differences, fingerprint, isTable, nameOf, rowNames } from "./differences.js";
import { editsOf, setEdits } from "./store.js";
import { valueText } from "./text.js";

/** @param {Edit} edit */
const pathOf = (edit) => edit.set ?? edit.unset ?? edit.insert ?? edit.shift;

/** @param {string} id "town" for "town.houses", and empty for a stage that is in no group. */
export const groupOf = (id) => id.slice(0, Math.max(0, id.lastIndexOf(".")));

/**
 * Whether an edit changes this stage, or a member of it.
 * @param {Edit} edit
 * @param {string} id
 */
export function concerns(edit, id) {
  const stage = edit.add ?? edit.remove ?? edit.move ?? groupOf(pathOf(edit) ?? "");
  return `${stage}.`.startsWith(`${id}.`);
}

/** @param {string} path "ID.KEY", or a top-level key. */
export const isEdited = (path) => editsOf().some((edit) => pathOf(edit) === path);

/** @param {string} path */
const without = (path) => editsOf().filter((edit) => pathOf(edit) !== path);

/** @param {string} path */
export const revert = (path) => setEdits(without(path));

/** @param {Edit} edit Whether later edits would find the same rows without it. */
function keepsRows({ at, insert, shift }) {
  const key = at?.at(-1);
  return !insert && !shift && typeof key === "string" && !rowNames.includes(key);
}

/**
 * Adds an edit of a setting, in the place of those that it makes needless.
 * @param {Edit[]} edits
 * @param {Edit} edit
 */
function withEdit(edits, edit) {
  const own = edits.filter((other) => pathOf(other) === pathOf(edit));
  const recent = own.slice(own.map(keepsRows).lastIndexOf(false) + 1);
  const twins = recent.filter(({ at }) => fingerprint(at) === fingerprint(edit.at));
  const needless = !edit.at ? own : keepsRows(edit) ? twins : [];
  return [...edits.filter((other) => !needless.includes(other)), edit];
}

/**
 * @param {string} path
 * @param {Json | undefined} before
 * @param {Json | undefined} after Undefined drops the key, so that its default counts.
 */
export function changeValue(path, before, after) {
  const edits = differences(path, before, after);
  if (edits.length > 0) setEdits(edits.reduce(withEdit, editsOf()), path);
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
 * @param {string} group Empty for the top level.
 * @param {string | undefined} before
 * @returns {string} The new stage's id.
 */
export function addStage(stages, use, group, before) {
  const taken = new Set(stages.map((stage) => stage.id.toLowerCase()));
  const stem = group ? `${group}.${use}` : use;
  let id = stem;
  for (let number = 2; taken.has(id.toLowerCase()); number++) id = `${stem}_${number}`;
  setEdits([...editsOf(), { add: id, use, before }]);
  return id;
}

/**
 * The edits that still make sense once an added stage is gone.
 * @param {Edit[]} later
 * @param {string} id
 * @param {string | undefined} next The stage that it was put before, which takes its place.
 */
function withoutStage(later, id, next) {
  return later.flatMap((edit) => {
    if (edit.move === id) next = edit.before;
    if (concerns(edit, id)) return [];
    if (edit.before !== id) return [edit];
    return edit.move && edit.move === next ? [] : [{ ...edit, before: next }];
  });
}

/**
 * Whether `edit` goes through a row that `maker` inserted or named. Without the maker, it might find
 * another row of that name.
 * @param {Edit} edit
 * @param {Edit} maker
 */
function needsRowOf(edit, maker) {
  const key = maker.at?.at(-1);
  const names = typeof key === "string" && rowNames.includes(key);
  if (pathOf(edit) !== pathOf(maker) || !(maker.insert || names)) return false;
  const name = fingerprint(nameOf(maker.insert ? maker.to : { [String(key)]: maker.to }));
  return (edit.at ?? []).some((step) => isTable(step) && fingerprint(nameOf(step)) === name);
}

/**
 * Drops an edit, and those that depend on it.
 * @param {number} index
 */
export function discard(index) {
  const [earlier, [edit, ...later]] = [editsOf().slice(0, index), editsOf().slice(index)];
  const rest = edit.add
    ? withoutStage(later, edit.add, edit.before)
    : later.filter((other) => !needsRowOf(other, edit));
  setEdits([...earlier, ...rest]);
}

/**
 * @param {string} id
 * @param {Edit[]} skipped The edits that have no effect.
 */
export function removeStage(id, skipped) {
  const added = editsOf().findIndex((edit) => edit.add === id && !skipped.includes(edit));
  if (added >= 0) discard(added);
  else setEdits([...editsOf().filter((e) => !pathOf(e) || !concerns(e, id)), { remove: id }]);
}

/**
 * @param {string} id
 * @param {string | undefined} before Undefined for the end of its group.
 */
export function moveStage(id, before) {
  const edits = editsOf();
  setEdits([...(edits.at(-1)?.move === id ? edits.slice(0, -1) : edits), { move: id, before }]);
}

/** @param {Edit} edit */
export function editText(edit) {
  const place = edit.before ? `before ${edit.before}` : "at the end";
  /** @param {Json} step */
  const stepText = (step) =>
    isTable(step) ? `[${Object.values(nameOf(step))[0] ?? Number(step.row) + 1}]` : `.${step}`;
  const path = pathOf(edit) + (edit.at ?? []).map(stepText).join("");
  const row = `row ${Number(edit.row) + 1}`;
  if (edit.set) return `${path} = ${valueText(edit.to)}`;
  if (edit.unset) return edit.at ? `remove ${path}` : `${path} = its default`;
  if (edit.insert) return `add ${valueText(edit.to)} to ${path} as ${row}`;
  if (edit.shift) return `make ${path} ${row}`;
  if (edit.add) return `add ${edit.add} ${place}`;
  return edit.move ? `put ${edit.move} ${place}` : `remove ${edit.remove}`;
}
