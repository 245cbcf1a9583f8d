// The fields of one stage, or of the top level, kept in step with the config.
/** @import {Json, JsonTable, Schema} from "./types.js" */
import { field } from "./controls.js";
import { el, iconButton, replaceKeepingFocus } from "./dom.js";
import { isEdited, revert, setValue } from "./edits.js";

/**
 * Equal for equal values, whatever the order of their keys.
 * @param {Json | undefined} value
 */
function fingerprint(value) {
  return JSON.stringify(value ?? null, (_key, each) =>
    each instanceof Object && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}

class Setting {
  element = el("div", { className: "setting" });
  /** The value that the control holds. It is rebuilt only for another, so a drag is never cut. */
  #holds = "";
  #reset;

  /**
   * @param {string} key
   * @param {string} path
   * @param {Schema} schema
   */
  constructor(key, path, schema) {
    this.key = key;
    this.path = path;
    this.schema = schema;
    this.#reset = iconButton("undo", "", () => {
      this.element.querySelector("input")?.focus();
      if (isEdited(path)) revert(path);
      else setValue(path, undefined);
    });
  }

  /** @param {Json | undefined} given */
  update(given) {
    const { key, path, schema } = this;
    const edited = isEdited(path);
    const value = given ?? schema.default;
    this.element.classList.toggle("edited", edited);
    this.#reset.hidden = !edited && (given === undefined || schema.default !== undefined);
    this.#reset.title = this.#reset.ariaLabel = edited ? `Revert ${path}` : `Clear ${path}`;
    this.#reset.querySelector("use")?.setAttribute("href", edited ? "#i-undo" : "#i-close");
    if (fingerprint(value) === this.#holds) return;
    this.#holds = fingerprint(value);
    /** @param {Json | undefined} to */
    const emit = (to) => {
      this.#holds = fingerprint(to);
      setValue(path, to);
    };
    replaceKeepingFocus(this.element, [
      field(key, { schema, value, label: path, emit }, this.#reset),
    ]);
  }
}

export class SettingsForm {
  #settings;

  /**
   * @param {string} prefix "ID." for a stage, and empty for the top level.
   * @param {Record<string, Schema>} properties
   */
  constructor(prefix, properties) {
    this.#settings = Object.entries(properties).map(
      ([key, schema]) => new Setting(key, prefix + key, schema),
    );
    this.element = el("div", { className: "form" }, ...this.#settings.map((s) => s.element));
  }

  /** @param {JsonTable} values */
  update(values) {
    for (const setting of this.#settings) setting.update(values[setting.key]);
  }
}
