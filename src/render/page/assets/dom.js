// Building elements and wording figures. A string always becomes a text node, never markup.

import { recallIndex, remember } from "./address.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Content[]} children
 */
export function el(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Users' text, isolated so that its direction does not reorder what is around it.
 * @param {string} text
 */
export const quoted = (text) => el("bdi", "", text);

/**
 * @param {string} className
 * @param {() => void} action
 * @param {Content[]} label
 */
export function button(className, action, ...label) {
  const element = el("button", className, ...label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A labelled menu, whose choice the address keeps under `key`.
 * @param {string} label
 * @param {string} key
 * @param {string[]} choices
 * @param {() => void} changed
 */
export function menu(label, key, choices, changed) {
  const select = el("select", "", ...choices.map((choice) => el("option", "", choice)));
  select.ariaLabel = label;
  select.selectedIndex = recallIndex(key, choices.length);
  select.addEventListener("change", () => {
    remember(select, { [key]: select.selectedIndex });
    changed();
  });
  return { select, element: el("label", "", label, select) };
}

/**
 * A token or a phrase as a list shows it: with no unseen space at an end, and with a base for a
 * mark that would have none.
 * @param {string} text
 */
export const visible = (text) => text.replace(/^ | $/g, "␣").replace(/^(?=\p{M})/u, "◌");

/**
 * @param {Content[]} headings
 * @param {Content[][]} rows
 * @param {string[]} classes For the cells of each column.
 */
export function table(headings, rows, classes = []) {
  /** @type {(tag: "th" | "td", cells: Content[]) => Node} */
  const line = (tag, cells) => el("tr", "", ...cells.map((cell, at) => el(tag, classes[at], cell)));
  const body = el("tbody", "");
  for (const row of rows) body.append(line("td", row));
  return el("div", "scroll", el("table", "", el("thead", "", line("th", headings)), body));
}

/**
 * @param {string} title
 * @param {Content[]} children
 */
export function section(title, ...children) {
  const element = el("section", "", el("h2", "", title), ...children);
  element.id = title.toLowerCase();
  return element;
}

/** @param {Content[]} children */
export const remark = (...children) => el("p", "muted", ...children);

/**
 * Shows `items` a page at a time, since a browser cannot lay out 100,000 of them. In print it shows
 * all, up to `printed`. The address keeps the page under `key`, if there is one.
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {(page: Item[]) => Node} draw
 * @param {{key?: string, printed?: number}} options
 */
export function paged(items, size, draw, { key = "", printed = items.length } = {}) {
  if (items.length <= size) return el("div", "", draw(items));
  const [content, position] = [el("div", ""), el("span", "muted")];
  let page = recallIndex(key, Math.ceil(items.length / size));
  /** @type {(start: number, length: number) => void} */
  const fill = (start, length) => {
    const end = Math.min(start + length, items.length);
    content.replaceChildren(draw(items.slice(start, end)));
    position.textContent = `${count(start + 1)}–${count(end)} of ${count(items.length)}`;
    previous.disabled = start === 0;
    next.disabled = end === items.length;
  };
  /** @param {number} step */
  const turn = (step) => {
    page += step;
    fill(page * size, size);
    if (key) remember(content, { [key]: page });
    // A button that is disabled would lose the focus to the whole page.
    const [pressed, other] = step > 0 ? [next, previous] : [previous, next];
    (pressed.disabled ? other : pressed).focus({ preventScroll: true });
    if (content.getBoundingClientRect().top < 0) content.scrollIntoView();
  };
  const previous = button("", () => turn(-1), "Previous");
  const next = button("", () => turn(1), "Next");
  fill(page * size, size);
  const element = el("div", "paged", content, el("div", "controls", previous, next, position));
  element.addEventListener("beforeprint", () => fill(0, Math.max(printed, size)));
  element.addEventListener("afterprint", () => fill(page * size, size));
  return element;
}

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/** @param {number | null} rate */
export const percent = (rate) => (rate === null ? "undefined" : `${(rate * 100).toFixed(2)}%`);

/**
 * A difference of rates, in percentage points.
 * @param {number | null} difference
 */
export function points(difference) {
  if (difference === null) return "undefined";
  const sign = difference < 0 ? "−" : difference > 0 ? "+" : "";
  return sign + Math.abs(difference * 100).toFixed(2);
}
