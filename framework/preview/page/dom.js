// Building elements. Text is only ever set as text, so nothing in a config can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string | false | undefined)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/**
 * An element of index.html.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (element);
}

/** @param {string} name A symbol of index.html. */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#i-${name}`);
  return svg;
}

/** @type {MouseEvent[]} The last two, wherever they fell. */
let clicks = [];
addEventListener("click", (event) => (clicks = [event, clicks[0]]), { capture: true });

/**
 * A handler for which a double click is one click. The second would hit whatever has taken the
 * button's place.
 * @param {() => void} action
 */
export const singly = (action) => (/** @type {MouseEvent} */ event) => {
  const last = clicks[1];
  // Not every browser counts on once the first button is gone. A key press counts 0.
  const isSecond =
    last !== undefined &&
    event.detail > 0 &&
    event.timeStamp - last.timeStamp < 500 &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 4;
  if (event.detail < 2 && !isSecond) action();
};

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  const onclick = singly(action);
  return el("button", { className: "icon", title: label, ariaLabel: label, onclick }, icon(name));
}

/**
 * Gives a container these children, and leaves it alone if it has them.
 * @param {Element} container
 * @param {Element[]} children
 */
export function arrange(container, children) {
  const old = container.children;
  if (children.length !== old.length || children.some((child, index) => child !== old[index]))
    replaceKeepingFocus(container, children);
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Refills a container unless it already shows `key`. The keyboard stays on the control that has the
 * same label, or else the same place.
 * @param {Element} container
 * @param {unknown} key
 * @param {() => (Node | string)[]} build
 */
export function refill(container, key, build) {
  const text = JSON.stringify(key);
  if (shown.get(container) === text) return;
  shown.set(container, text);
  replaceKeepingFocus(container, build());
}

/**
 * @param {Element} container
 * @param {(Node | string)[]} children
 */
export function replaceKeepingFocus(container, children) {
  const controls = () =>
    [...container.querySelectorAll("button, input, select, summary")].filter(
      (control) => control instanceof HTMLElement,
    );
  const old = controls();
  const index = old.findIndex((control) => control === document.activeElement);
  container.replaceChildren(...children);
  if (index < 0) return;
  const now = controls();
  const label = old[index].ariaLabel;
  const same = old[index].isConnected
    ? old[index]
    : now.find((c) => label && c.ariaLabel === label);
  (same ?? now[Math.min(index, now.length - 1)])?.focus();
}
