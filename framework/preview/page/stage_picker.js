// The dialog that chooses a stage to add.
/** @import {StageType} from "./types.js" */
import { byId, el } from "./dom.js";

/**
 * @param {StageType[]} types
 * @param {(use: string) => void} onPick
 */
export function pickStage(types, onPick) {
  const dialog = byId("picker", HTMLDialogElement);
  const filter = byId("picker-filter", HTMLInputElement);
  const list = byId("picker-list");

  /** @param {StageType} type */
  const choice = ({ name, summary }) => {
    const onclick = () => {
      dialog.close();
      onPick(name);
    };
    return el("button", { onclick }, el("b", {}, name), el("small", {}, summary));
  };
  const fill = () => {
    const sought = filter.value.trim().toLowerCase();
    /** @param {string} text */
    const has = (text) => text.toLowerCase().includes(sought);
    const named = types.filter((type) => has(type.name));
    const found = [...named, ...types.filter((type) => !has(type.name) && has(type.summary))];
    list.replaceChildren(...found.map(choice));
  };

  filter.oninput = fill;
  filter.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  };
  filter.value = "";
  fill();
  dialog.showModal();
  filter.focus();
}
