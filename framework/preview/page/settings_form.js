// The fields of one stage, of the params or of the top level, kept in step with the config.
/** @import {Json, JsonTable, Problem, Schema, Stage} from "./types.js" */
import { field } from "./controls.js";
import { fingerprint } from "./differences.js";
import { el, iconButton, replaceKeepingFocus } from "./dom.js";
import { changeValue, isEdited, revert } from "./edits.js";
import { numberControl } from "./scalar_controls.js";

class Setting {
  element = el("div", { className: "setting" });
  /** What the control was made for. It is rebuilt only for something else, so a drag is never cut. */
  #holds = "";
  /** @type {Json | undefined} */
  #given;
  #reset;
  #error = el("p", { className: "error" });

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
      else changeValue(path, this.#given, undefined);
    });
  }

  /**
   * @param {Json | undefined} given
   * @param {Problem[]} problems Those of its stage.
   * @param {Stage} [stage]
   */
  update(given, problems, stage) {
    const { key, path, schema } = this;
    const edited = isEdited(path);
    const value = given ?? schema.default;
    // Expressions rely on a param, so it cannot be left out.
    const isParam = !stage && path !== key;
    this.#given = given;
    this.element.classList.toggle("edited", edited);
    this.#reset.hidden =
      !edited && (given === undefined || schema.default !== undefined || isParam);
    this.#reset.title = this.#reset.ariaLabel = edited ? `Revert ${path}` : `Clear ${path}`;
    this.#reset.querySelector("use")?.setAttribute("href", edited ? "#i-undo" : "#i-close");
    const own = problems.find(({ message }) => message.startsWith(`${key}: `));
    this.#error.textContent = own?.message.slice(key.length + 2) ?? "";

    /** @param {Json | undefined} held `by` decides how far the sliders of a field go. */
    const keyOf = (held) => fingerprint([held ?? null, key !== "by" && (stage?.by ?? null)]);
    if (keyOf(value) === this.#holds) return;
    this.#holds = keyOf(value);
    /** @param {Json | undefined} to */
    const emit = (to) => {
      if (isParam && to === undefined) return revert(path);
      const before = this.#given;
      [this.#given, this.#holds] = [to, keyOf(to)];
      changeValue(path, before, to);
    };
    const slot = { schema, value, label: path, stage, emit };
    // A param cannot be an expression itself.
    const input = isParam && schema.slider ? numberControl(slot) : undefined;
    replaceKeepingFocus(this.element, [field(key, slot, this.#reset, input), this.#error]);
  }
}

export class SettingsForm {
  #settings;

  /**
   * @param {string} prefix "ID." for a stage, "params.", or empty for the top level.
   * @param {Record<string, Schema>} properties
   */
  constructor(prefix, properties) {
    this.#settings = Object.entries(properties).map(
      ([key, schema]) => new Setting(key, prefix + key, schema),
    );
    this.element = el("div", { className: "form" }, ...this.#settings.map((s) => s.element));
  }

  /**
   * @param {JsonTable} values
   * @param {Problem[]} problems
   * @param {Stage} [stage]
   */
  update(values, problems, stage) {
    for (const setting of this.#settings) setting.update(values[setting.key], problems, stage);
  }
}
