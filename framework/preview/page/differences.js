// The smallest edits that turn one value of a setting into another. What they leave alone still
// follows the file.
/** @import {Edit, Json, JsonTable, Way} from "./types.js" */

/** The keys by which a list's row is known, wherever it has moved. */
export const rowNames = ["name", "tile"];

/** @param {Json | undefined} value @returns {value is JsonTable} */
export const isTable = (value) => value instanceof Object && !Array.isArray(value);

/**
 * Equal for equal values, whatever the order of their keys.
 * @param {Json | undefined} value
 */
export function fingerprint(value) {
  return JSON.stringify(value ?? null, (_key, each) =>
    isTable(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}

/** @param {Json | undefined} row @returns {JsonTable} Its name under its key, if it has one. */
export function nameOf(row) {
  if (!isTable(row)) return {};
  const key = rowNames.find((name) => typeof row[name] === "string");
  return key ? { [key]: row[key] } : {};
}

/**
 * Undefined unless a single row was changed, added, removed or moved.
 * @param {string} path
 * @param {Way} at
 * @param {Json[]} before
 * @param {Json[]} after
 * @returns {Edit[] | undefined}
 */
function rowDifferences(path, at, before, after) {
  const [old, now] = [before, after].map((rows) => rows.map(fingerprint));
  let row = 0;
  for (; old.length > 0 && old[0] === now[0]; row++) [old, now].forEach((rows) => rows.shift());
  while (old.length > 0 && old.at(-1) === now.at(-1)) [old, now].forEach((rows) => rows.pop());
  /** @param {number} index */
  const to = (index) => [...at, { row: index, ...nameOf(before[index]) }];
  const last = row + old.length - 1;

  if (old.length === 0 && now.length === 1) return [{ insert: path, at, row, to: after[row] }];
  if (old.length === 1 && now.length === 0) return [{ unset: path, at: to(row) }];
  if (old.length === 1 && now.length === 1)
    return differences(path, before[row], after[row], to(row));
  if (fingerprint([...old.slice(1), old[0]]) === fingerprint(now))
    return [{ shift: path, at: to(row), row: last }];
  if (fingerprint([...now.slice(1), now[0]]) === fingerprint(old))
    return [{ shift: path, at: to(last), row }];
}

/**
 * @param {string} path
 * @param {Json | undefined} before Undefined for a value that is not given.
 * @param {Json | undefined} after
 * @param {Way} [at]
 * @returns {Edit[]}
 */
export function differences(path, before, after, at = []) {
  if (fingerprint(before) === fingerprint(after)) return [];
  if (isTable(before) && isTable(after)) {
    const [old, now] = [before, after].map((table) => new Map(Object.entries(table)));
    const keys = [...new Set([...old.keys(), ...now.keys()])];
    // An edit finds a key in any letter case, but in a legend h and H are two.
    if (new Set(keys.map((key) => key.toLowerCase())).size === keys.length)
      return keys.flatMap((key) => differences(path, old.get(key), now.get(key), [...at, key]));
  }
  // A pair, or a list of names, is one value.
  if (Array.isArray(before) && Array.isArray(after) && [...before, ...after].every(isTable)) {
    const edits = rowDifferences(path, at, before, after);
    if (edits) return edits;
  }
  const way = at.length > 0 ? { at } : {};
  return [after === undefined ? { unset: path, ...way } : { set: path, ...way, to: after }];
}
