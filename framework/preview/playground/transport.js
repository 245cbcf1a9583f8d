// Takes the place of page/transport.js: requests go to a worker, and the config is text in the page.
import { byId } from "../page/dom.js";
import { offerEditor } from "./editor.js";
import { Runner } from "./runner.js";

const config = new URLSearchParams(location.search).get("config");
const storageKey = `mapstage ${location.pathname} ${config}`;

/**
 * The text outlives a reload, unless the browser forbids storage.
 * @param {(storage: Storage) => string | null | void} use
 */
function stored(use) {
  try {
    return use(sessionStorage) ?? null;
  } catch {
    return null;
  }
}

/** Null while it is the built-in config's own. */
let text = stored((storage) => storage.getItem(storageKey));
let revision = 1;
let wake = () => {};

const runner = new Runner(() => ({ config, text }));
byId("progress").hidden = false;
const opened = await runner.send("open", { config, text });
byId("progress").hidden = true;
if (!opened.ok) {
  const message = await opened.text();
  Object.assign(byId("offline"), { textContent: message, hidden: false });
  throw new Error(message);
}
/** @type {{configs: string[], config: string, original: string}} */
const about = await opened.json();

offerEditor(about, text ?? about.original, async (changed) => {
  // This request waits its turn, but the page must know at once, to call off the work before it.
  const reply = runner.send("open", { config, text: changed });
  revision++;
  wake();
  const response = await reply;
  if (!response.ok) return response.text();
  text = changed === about.original ? null : changed;
  stored((kept) => (text === null ? kept.removeItem(storageKey) : kept.setItem(storageKey, text)));
  return "";
});

/**
 * @param {string} name
 * @param {object} request
 * @param {RequestInit} [options]
 */
export async function send(name, request, options) {
  // The runner goes by the signal.
  if (name === "cancel") return Response.json({});
  if (name !== "watch") return runner.send(name, request, options?.signal);
  if ("revision" in request && request.revision === revision)
    await new Promise((done) => (wake = () => done(null)));
  return Response.json({ revision });
}
