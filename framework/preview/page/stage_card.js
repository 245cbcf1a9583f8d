// One stage in the pipeline: its title and, once opened, its algorithm and settings.
/** @import {Problem, Schema, Stage, StageType} from "./types.js" */
import { el, icon, iconButton } from "./dom.js";
import { concerns, swapStage } from "./edits.js";
import { SettingsForm } from "./settings_form.js";
import { editsOf } from "./store.js";

/**
 * @typedef {object} Actions
 * @property {(by: number) => void} move
 * @property {() => void} addAfter
 * @property {() => void} addMember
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

/**
 * The settings that a stage's card shows first, and those that it folds away.
 * @param {StageType | undefined} type
 * @returns {Record<string, Schema>[]}
 */
function settingsOf(type) {
  const own = { ...type?.settings.properties };
  const layers = renamesOf(type);
  if (type?.name !== "group") {
    const within = { title: "selection", description: "The only cells that the stage may change." };
    return [own, own.within ? { layers } : { within, layers }];
  }
  // These have become its members, which have cards of their own.
  delete own.stages;
  delete own.config;
  return [own, { layers }];
}

export class StageCard {
  /** Holds the cards of a group's members. */
  members = el("div", { className: "members" });
  #id;
  #types;
  #use = el("small");
  #summary = el("p", { className: "summary" });
  #algorithm = el("select");
  #settings = el("div");
  #group;
  #more = el("details", { className: "more" });
  /** @type {Problem[]} */
  #problems = [];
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
      el("span", {}, id.slice(id.lastIndexOf(".") + 1)),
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
    const ariaLabel = `Add a stage to ${id}`;
    const add = el(
      "button",
      { className: "link", ariaLabel, onclick: actions.addMember },
      icon("plus"),
      "Add to the group",
    );
    this.#group = el("div", {}, this.members, add);
    const body = el(
      "div",
      { className: "body" },
      tools,
      this.#summary,
      this.#group,
      this.#settings,
    );
    this.element = el(
      "details",
      { className: "card", ontoggle: () => this.#fill() },
      this.title,
      body,
    );
  }

  /**
   * @param {Stage} stage
   * @param {Problem[]} problems All that the config has.
   */
  update(stage, problems) {
    const { id, use } = stage;
    this.#stage = stage;
    this.#problems = problems.filter((problem) => problem.stage === id);
    this.#use.textContent = `.${id}`.endsWith(`.${use}`) ? "" : use;
    this.#group.hidden = use !== "group" && this.members.children.length === 0;
    const failing = problems.some((problem) => `${problem.stage}.`.startsWith(`${id}.`));
    this.element.classList.toggle("failing", failing);
    this.element.classList.toggle(
      "changed",
      editsOf().some((edit) => concerns(edit, id)),
    );
    this.#fill();
  }

  #fill() {
    const stage = this.#stage;
    if (!stage || !this.element.open) return;
    if (this.#built?.use !== stage.use) {
      const type = this.#types.find(({ name }) => name === stage.use);
      const forms = settingsOf(type).map((each) => new SettingsForm(`${this.#id}.`, each));
      this.#built = { use: stage.use, forms };
      this.#algorithm.replaceChildren(...algorithmOptions(this.#types, type));
      this.#algorithm.value = stage.use;
      this.#summary.textContent = type?.summary ?? "";
      const title = stage.use === "group" ? "Layer names" : "Within, and layer names";
      this.#more.replaceChildren(el("summary", {}, title), forms[1].element);
      this.#more.open = stage.use !== "group" && stage.within !== undefined;
      this.#settings.replaceChildren(forms[0].element, this.#more);
    }
    for (const form of this.#built.forms) form.update(stage, this.#problems, stage);
  }
}
