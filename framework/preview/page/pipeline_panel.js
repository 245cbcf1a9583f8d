// The stages in order, and the config's top-level settings.
/** @import {Catalogue} from "./types.js" */
import { byId, replaceKeepingFocus } from "./dom.js";
import { addStage, moveStage, removeStage } from "./edits.js";
import { SettingsForm } from "./settings_form.js";
import { StageCard } from "./stage_card.js";
import { pickStage } from "./stage_picker.js";
import { active } from "./variant.js";

const stages = () => active().config?.stages ?? [];

/** @param {string} id */
const indexOf = (id) => stages().findIndex((stage) => stage.id === id);

/**
 * @param {string} id
 * @param {number} index Its place once it has moved.
 */
function moveTo(id, index) {
  if (index < 0 || index >= stages().length || index === indexOf(id)) return;
  moveStage(id, stages().filter((stage) => stage.id !== id)[index]?.id);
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
    // The seed has controls of its own.
    const options = Object.entries(catalogue.options.properties ?? {});
    this.#options = new SettingsForm("", Object.fromEntries(options.filter(([k]) => k !== "seed")));
    byId("options").append(this.#options.element);
    byId("add-stage").onclick = () => this.add();
  }

  /** @param {string} [before] */
  add(before) {
    pickStage(this.#types, (use) => (this.#added = addStage(stages(), use, before)));
  }

  update() {
    const { config, problems, busy } = active();
    // An answer to an earlier edit would pull a slider back from under the pointer.
    if (!config || busy || (this.#shows[0] === config && this.#shows[1] === problems)) return;
    this.#shows = [config, problems];

    // Of two stages with one id, which is a problem in the file, edits reach only the first.
    const unique = config.stages.filter((stage, index) => indexOf(stage.id) === index);
    const elements = unique.map((stage) => {
      const card = this.#cardFor(stage.id);
      card.update(
        stage,
        problems.some((problem) => problem.stage === stage.id),
      );
      return card.element;
    });
    const list = byId("stages");
    if (elements.length !== list.children.length || elements.some((e, i) => e !== list.children[i]))
      replaceKeepingFocus(list, elements);
    this.#options.update(config);

    const added = this.#added && this.#cardFor(this.#added);
    this.#added = null;
    if (!added) return;
    added.element.open = true;
    added.title.focus();
  }

  /** @param {string} id */
  #cardFor(id) {
    const known = this.#cards.get(id);
    if (known) return known;
    const card = new StageCard(id, this.#types, {
      move: (by) => moveTo(id, indexOf(id) + by),
      addAfter: () => this.add(stages()[indexOf(id) + 1]?.id),
      remove: () => {
        const next = stages()[indexOf(id) + 1] ?? stages()[indexOf(id) - 1];
        if (next) this.#cardFor(next.id).title.focus();
        removeStage(id);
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
    element.ondragover = (event) => {
      if (this.#dragged === null || this.#dragged === id) return;
      event.preventDefault();
      element.dataset.drop = indexOf(this.#dragged) < indexOf(id) ? "after" : "before";
    };
    element.ondragleave = unmark;
    element.ondrop = (event) => {
      event.preventDefault();
      unmark();
      if (this.#dragged !== null) moveTo(this.#dragged, indexOf(id));
    };
  }
}
