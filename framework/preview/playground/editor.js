// What the playground adds to the page: a choice of config, and that config's text.
import { byId, el } from "../page/dom.js";

/** A pause in typing, in milliseconds, after which the map is made. */
const pause = 250;

/**
 * @param {{configs: string[], config: string, original: string}} about
 * @param {string} text
 * @param {(text: string) => Promise<string>} onChange Gives the reason if it refuses the text.
 */
export function offerEditor({ configs, config, original }, text, onChange) {
  const choice = el(
    "select",
    { id: "config-choice", ariaLabel: "Config" },
    ...configs.map((name) => el("option", { selected: name === config }, name)),
  );
  choice.onchange = () => location.assign(`?${new URLSearchParams({ config: choice.value })}`);
  // The browser may bring this page back as it was left, with the next config chosen.
  addEventListener("pageshow", () => (choice.value = config));

  const area = el("textarea", {
    value: text,
    ariaLabel: "The config's text",
    spellcheck: false,
  });
  const refusal = el("small", { role: "alert" });
  const restore = el("button", { className: "link", hidden: text === original }, "Restore");
  const panel = el(
    "section",
    { id: "config-text", hidden: true },
    el("h2", {}, `${config}.yaml`, restore),
    area,
    refusal,
  );

  let timer = 0;
  const apply = async () => {
    restore.hidden = area.value === original;
    refusal.textContent = await onChange(area.value);
  };
  area.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(apply, pause);
  };
  restore.onclick = () => {
    // Unlike setting the value, this can be undone.
    area.select();
    area.focus();
    if (!document.execCommand("insertText", false, original)) area.value = original;
    area.setSelectionRange(0, 0);
    area.scrollTo(0, 0);
    apply();
  };

  const toggle = el("button", { ariaPressed: "false" }, "Edit text");
  toggle.onclick = () => {
    panel.hidden = !panel.hidden;
    toggle.ariaPressed = String(!panel.hidden);
    document.body.classList.toggle("editing", !panel.hidden);
  };

  byId("config-name").before(choice, toggle);
  byId("changes").before(panel);
}
