// The stages in order, each group with its members inside, and the config's top-level settings.
/** @import {Catalogue} from "./types.js" */
import { arrange, byId } from "./dom.js";
import { addStage, groupOf, moveStage, removeStage } from "./edits.js";
import { showParams } from "./params_panel.js";
import { SettingsForm } from "./settings_form.js";
import { StageCard } from "./stage_card.js";
import { pickStage } from "./stage_picker.js";
import { active } from "./variant.js";

const stages = () => active().config?.stages ?? [];

/**
 * The ids in a group, or for "" at the top level. Of two stages with one id, which is a problem in
 * the file, edits reach only the first. A stage whose group is missing is shown at the top level.
 * @param {string} group
 */
function membersOf(group) {
  const ids = new Set(stages().map(({ id }) => id));
  return [...ids].filter((id) => id && (ids.has(groupOf(id)) ? groupOf(id) : "") === group);
}

/** @param {string} id Among those of its group. */
const indexOf = (id) => membersOf(groupOf(id)).indexOf(id);

/** @param {string} id @param {number} by @returns {string | undefined} */
const neighbourOf = (id, by) => membersOf(groupOf(id))[indexOf(id) + by];

/**
 * @param {string} id
 * @param {number} index Its place in its group once it has moved.
 */
function moveTo(id, index) {
  const others = membersOf(groupOf(id)).filter((other) => other !== id);
  if (index < 0 || index > others.length || index === indexOf(id)) return;
  moveStage(id, others[index]);
}

export class PipelinePanel {
  #types;
  #options;
  /** @type {Map<string, StageCard>} By id. A card outlives its stage, so undo finds it still open. */
  #cards = new Map();
  /** @type {string | null} The stage to open once it is in the config. */
  #added = null;
  /** @type {string | null} */
  #dragged = null;
  /** @type {unknown[]} */
  #shows = [];

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#types = catalogue.stages;
    const options = { ...catalogue.options.properties };
    // These have controls of their own.
    delete options.seed;
    delete options.params;
    // The stage `keep` reads the key of that name, and declares what its entries hold.
    const keeper = this.#types.find(({ name }) => name === "keep");
    options.keep = { ...options.keep, items: keeper?.settings.properties?.cells.items };
    this.#options = new SettingsForm("", options);
    byId("options").append(this.#options.element);
    byId("add-stage").onclick = () => this.add();
  }

  /**
   * @param {string} [group]
   * @param {string} [before]
   */
  add(group = "", before) {
    pickStage(this.#types, (use) => (this.#added = addStage(stages(), use, group, before)));
  }

  update() {
    const { config, savedParams, problems, busy } = active();
    // An answer to an earlier edit would pull a slider back from under the pointer.
    if (!config || busy || (this.#shows[0] === config && this.#shows[1] === problems)) return;
    this.#shows = [config, problems];

    this.#list("", byId("stages"));
    this.#options.update(
      config,
      problems.filter((problem) => !problem.stage),
    );
    showParams(config, savedParams);

    const added = this.#added && this.#cardFor(this.#added);
    this.#added = null;
    if (!added) return;
    added.element.open = true;
    added.title.focus();
  }

  /**
   * @param {string} group
   * @param {Element} container
   */
  #list(group, container) {
    const elements = membersOf(group).map((id) => {
      const card = this.#cardFor(id);
      this.#list(id, card.members);
      const stage = stages().find((each) => each.id === id);
      if (stage) card.update(stage, active().problems);
      return card.element;
    });
    arrange(container, elements);
  }

  /** @param {string} id */
  #cardFor(id) {
    const known = this.#cards.get(id);
    if (known) return known;
    const card = new StageCard(id, this.#types, {
      move: (by) => moveTo(id, indexOf(id) + by),
      addAfter: () => this.add(groupOf(id), neighbourOf(id, 1)),
      addMember: () => this.add(id),
      remove: () => {
        const next = neighbourOf(id, 1) ?? neighbourOf(id, -1);
        if (next) this.#cardFor(next).title.focus();
        removeStage(id, active().skipped);
      },
    });
    this.#allowDragging(id, card);
    this.#cards.set(id, card);
    return card;
  }

  /**
   * @param {string} id
   * @param {StageCard} card
   */
  #allowDragging(id, { element, title }) {
    const unmark = () => delete element.dataset.drop;
    title.ondragstart = (event) => {
      this.#dragged = id;
      event.dataTransfer?.setData("text/plain", id);
    };
    title.ondragend = () => (this.#dragged = null);
    // A stage's group is part of its id, and so of its random stream. It moves only within that.
    element.ondragover = (event) => {
      if (this.#dragged === null || this.#dragged === id) return;
      if (groupOf(this.#dragged) !== groupOf(id)) return;
      event.preventDefault();
      element.dataset.drop = indexOf(this.#dragged) < indexOf(id) ? "after" : "before";
    };
    element.ondragleave = unmark;
    element.ondrop = (event) => {
      if (this.#dragged === null || !element.dataset.drop) return;
      event.preventDefault();
      unmark();
      moveTo(this.#dragged, indexOf(id));
    };
  }
}
