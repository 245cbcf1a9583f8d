// The list of what differs from the file on disk.
import { byId, el, iconButton, refill } from "./dom.js";
import { discard, editText } from "./edits.js";
import { editsOf, setEdits } from "./store.js";
import { active } from "./variant.js";

export function showChanges() {
  const edits = editsOf();
  // The marks of an earlier list would fall on other edits.
  const skipped = edits.flatMap((edit, index) => (active().skipped.includes(edit) ? [index] : []));
  byId("changes").hidden = edits.length === 0;
  byId("change-count").textContent = String(edits.length);
  refill(byId("change-list"), [edits, skipped], () =>
    edits.map((edit, index) => {
      const text = editText(edit);
      const stale = skipped.includes(index);
      return el(
        "li",
        { className: stale ? "skipped" : "", title: text },
        el("span", {}, text),
        stale && el("small", {}, "no longer fits"),
        iconButton("close", `Discard ${text}`, () => discard(index)),
      );
    }),
  );
}

byId("discard").onclick = () => setEdits([]);
