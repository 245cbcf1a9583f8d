// One stage in the pipeline: its title and, once opened, its algorithm and settings.
/** @import {Schema, Stage, StageType} from "./types.js" */
import { el, icon, iconButton } from "./dom.js";
import { stageOf, swapStage } from "./edits.js";
import { SettingsForm } from "./settings_form.js";
import { editsOf } from "./store.js";

/**
 * @typedef {object} Actions
 * @property {(by: number) => void} move
 * @property {() => void} addAfter
 * @property {() => void} remove
 */

/** @param {StageType | undefined} type The layers that it makes. */
const made = (type) => (type?.layers ?? []).filter((use) => use.access.startsWith("creates"));

/**
 * The stages to swap to, with those first that make the same layers.
 * @param {StageType[]} types
 * @param {StageType | undefined} current
 */
function algorithmOptions(types, current) {
  const names = made(current).map((use) => use.name);
  /** @param {StageType} type */
  const alike = (type) => type === current || made(type).some((use) => names.includes(use.name));
  return [true, false].map((wanted) =>
    el(
      "optgroup",
      { label: wanted ? "Make the same layers" : "Others" },
      ...types.filter((type) => alike(type) === wanted).map(({ name }) => new Option(name)),
    ),
  );
}

/** @param {StageType | undefined} type @returns {Schema} The schema of its `layers:` key. */
function renamesOf(type) {
  const uses = (type?.layers ?? []).map(({ name, kind, access }) => [
    name,
    { type: "string", title: name, description: `${access} (${kind})` },
  ]);
  return { type: "object", properties: Object.fromEntries(uses) };
}

export class StageCard {
  #id;
  #types;
  #use = el("small");
  #summary = el("p", { className: "summary" });
  #algorithm = el("select");
  #settings = el("div");
  /** @type {{use: string, forms: SettingsForm[]} | null} Built when first seen. */
  #built = null;
  /** @type {Stage | null} */
  #stage = null;

  /**
   * @param {string} id
   * @param {StageType[]} types
   * @param {Actions} actions
   */
  constructor(id, types, actions) {
    this.#id = id;
    this.#types = types;
    this.#algorithm.ariaLabel = `${id}.use`;
    this.#algorithm.onchange = () => swapStage(id, this.#algorithm.value);
    this.title = el(
      "summary",
      { draggable: true, ariaLabel: `Stage ${id}` },
      icon("chevron"),
      el("span", {}, id),
      this.#use,
    );
    this.title.onkeydown = (event) => {
      if (event.key === "Delete") actions.remove();
      if (!event.altKey || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      actions.move(event.key === "ArrowUp" ? -1 : 1);
    };
    const tools = el(
      "div",
      { className: "row" },
      this.#algorithm,
      iconButton("up", `Move ${id} up`, () => actions.move(-1)),
      iconButton("down", `Move ${id} down`, () => actions.move(1)),
      iconButton("plus", `Add a stage after ${id}`, actions.addAfter),
      iconButton("trash", `Remove ${id}`, actions.remove),
    );
    const body = el("div", { className: "body" }, tools, this.#summary, this.#settings);
    this.element = el(
      "details",
      { className: "card", ontoggle: () => this.#fill() },
      this.title,
      body,
    );
  }

  /**
   * @param {Stage} stage
   * @param {boolean} failing
   */
  update(stage, failing) {
    this.#stage = stage;
    this.#use.textContent = stage.use === stage.id ? "" : stage.use;
    this.element.classList.toggle("failing", failing);
    this.element.classList.toggle(
      "changed",
      editsOf().some((edit) => stageOf(edit) === stage.id),
    );
    this.#fill();
  }

  #fill() {
    const stage = this.#stage;
    if (!stage || !this.element.open) return;
    if (this.#built?.use !== stage.use) {
      const type = this.#types.find(({ name }) => name === stage.use);
      const settings = new SettingsForm(`${this.#id}.`, type?.settings.properties ?? {});
      const layers = new SettingsForm(`${this.#id}.`, { layers: renamesOf(type) });
      this.#built = { use: stage.use, forms: [settings, layers] };
      this.#algorithm.replaceChildren(...algorithmOptions(this.#types, type));
      this.#algorithm.value = stage.use;
      this.#summary.textContent = type?.summary ?? "";
      this.#settings.replaceChildren(
        settings.element,
        el("details", { className: "more" }, el("summary", {}, "Layer names"), layers.element),
      );
    }
    for (const form of this.#built.forms) form.update(stage);
  }
}
