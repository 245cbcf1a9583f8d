// Shortcuts. One list both binds them and fills the help.
import { byId, el, iconButton } from "./dom.js";
import { travel } from "./store.js";

/** @typedef {{help: string, keys: Record<string, (() => void) | null>}} Shortcut Null is only help. */

/** @param {EventTarget | null} target */
const takesText = (target) =>
  target instanceof Element && target.matches("[type=text], [type=number], textarea, select");

/**
 * The arrow keys go from choice to choice in a dialog, and its × or a click beside it closes it.
 * @param {HTMLDialogElement} dialog
 */
function equip(dialog) {
  dialog.append(iconButton("close", "Close", () => dialog.close()));
  // The second half of a double click on what opened it falls beside it too.
  dialog.onclick = (event) => event.target === dialog && event.detail < 2 && dialog.close();
  dialog.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const choices = [...dialog.querySelectorAll("input, .choices button")];
    if (!by || choices.length === 0) return;
    event.preventDefault();
    const index = choices.findIndex((choice) => choice === document.activeElement);
    const next = choices.at((index + by) % choices.length);
    if (next instanceof HTMLElement) next.focus();
  };
}

/** @param {Shortcut[]} shortcuts */
export function bindKeys(shortcuts) {
  const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
  actions.set("=", actions.get("+") ?? null);
  for (const { help, keys } of shortcuts) {
    const names = Object.keys(keys).map((key) => el("kbd", {}, key));
    byId("shortcuts").append(el("dt", {}, ...names), el("dd", {}, help));
  }
  document.querySelectorAll("dialog").forEach(equip);

  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    const key = event.key.toUpperCase();
    // Windows reports AltGr, which some layouts need for brackets, as Ctrl with Alt.
    const command = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (key === "ESCAPE" && event.target instanceof HTMLElement) event.target.blur();
    if (takesText(event.target)) return;
    if (command && (key === "Z" || key === "Y")) {
      travel(key === "Y" || event.shiftKey ? "redo" : "undo");
    } else if (!command && actions.get(key)) {
      actions.get(key)?.();
    } else {
      return;
    }
    event.preventDefault();
  });
}
