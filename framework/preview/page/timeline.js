// The stages with their times. Choosing one shows the map as it left it.
/** @import {MapInfo} from "./types.js" */
import { clamp } from "./camera.js";
import { byId, el, refill } from "./dom.js";
import { update } from "./store.js";
import { timeText } from "./text.js";
import { active } from "./variant.js";

/** @param {number} by Steps forward; past the last comes the finished map. */
export function stepBy(by) {
  const { map, step } = active();
  if (!map) return;
  const index = clamp((step ?? map.steps.length) + by, 0, map.steps.length);
  update({ step: map.steps.at(index)?.id ?? null });
}

/** @param {string | null} step */
function stop(step) {
  const name = step ?? "Finished";
  return el(
    "label",
    { className: step === null ? "stop finished" : "stop", title: name },
    el("input", { type: "radio", name: "step", ariaLabel: name, onchange: () => update({ step }) }),
    // The start of a member's id would leave no room for its own name.
    el("span", {}, name.replace(/^.*\./, "› ")),
    el("small"),
    el("i"),
  );
}

/**
 * @param {MapInfo} map
 * @param {number | undefined} step
 */
export function showTimeline(map, step) {
  const timeline = byId("timeline");
  const ids = [...map.steps.map(({ id }) => id), null];
  refill(timeline, ids, () => ids.map(stop));

  const times = [...(map.times ?? map.steps.map(() => 0))];
  const longest = Math.max(...times, 1e-3);
  times.push(times.reduce((sum, time) => sum + time));
  timeline.querySelectorAll("label").forEach((label, index) => {
    const [radio, , time] = label.children;
    const chosen = index === (step ?? map.steps.length);
    time.textContent = map.times ? timeText(times[index]) : "…";
    label.style.setProperty("--share", String(Math.min(1, times[index] / longest)));
    label.classList.toggle("later", step !== undefined && index > step);
    if (!(radio instanceof HTMLInputElement) || !chosen || radio.checked) return;
    radio.checked = true;
    label.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
