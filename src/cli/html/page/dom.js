// Building elements and wording figures. A string always becomes a text node, never markup.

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
 * A labelled menu.
 * @param {string} label
 * @param {string[]} choices
 * @param {(index: number) => void} choose
 */
export function menu(label, choices, choose) {
  const select = el("select", "", ...choices.map((choice) => el("option", "", choice)));
  select.ariaLabel = label;
  select.addEventListener("change", () => choose(select.selectedIndex));
  return { select, element: el("label", "", label, select) };
}

/**
 * @param {Content[]} headings
 * @param {Content[][]} rows
 */
export function table(headings, rows) {
  const head = el("tr", "", ...headings.map((heading) => el("th", "", heading)));
  const body = el("tbody", "");
  for (const row of rows) body.append(el("tr", "", ...row.map((cell) => el("td", "", cell))));
  return el("div", "scroll", el("table", "", el("thead", "", head), body));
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
 * Shows `items` a page at a time, since a browser cannot lay out 100,000 of them.
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {(page: Item[]) => Node} draw
 */
export function paged(items, size, draw) {
  if (items.length <= size) return el("div", "", draw(items));
  const [content, position] = [el("div", ""), el("span", "muted")];
  let start = 0;
  /** @param {number} step */
  const turn = (step) => {
    start += step;
    const end = Math.min(start + size, items.length);
    content.replaceChildren(draw(items.slice(start, end)));
    position.textContent = `${count(start + 1)}–${count(end)} of ${count(items.length)}`;
    previous.disabled = start === 0;
    next.disabled = end === items.length;
    if (content.getBoundingClientRect().top < 0) content.scrollIntoView();
  };
  const previous = button("", () => turn(-size), "Previous");
  const next = button("", () => turn(size), "Next");
  turn(0);
  return el("div", "", content, el("div", "controls", previous, next, position));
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
