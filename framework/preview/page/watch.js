// Learns when the config on disk has changed, and when the program has stopped.
import { ask } from "./api.js";
import { byId } from "./dom.js";

/** @param {string} type */
const event = (type) =>
  new Promise((done) => document.addEventListener(type, done, { once: true }));

/** Waits for the program to be started again, which may be with other plugins or another config. */
async function reconnect() {
  byId("offline").hidden = false;
  byId("config-state").hidden = true;
  for (;;) {
    await new Promise((done) => setTimeout(done, 1000));
    if (await ask("watch", { revision: 0 }).catch(() => false)) return location.reload();
  }
}

/**
 * @param {number} revision The one that the page has.
 * @param {(revision: number) => void} onChange
 */
export async function watch(revision, onChange) {
  for (;;) {
    // A browser gives all tabs of one address six connections, and each wait holds one.
    while (document.hidden) await event("visibilitychange");
    /** @type {{revision: number} | null} */
    const now = await ask("watch", { revision }).catch(() => null);
    if (!now) return reconnect();
    if (now.revision !== revision) onChange((revision = now.revision));
  }
}
