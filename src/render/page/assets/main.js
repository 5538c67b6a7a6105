// Puts the page together. ../mod.rs joins these files into one module by dropping their imports,
// so an import takes one line and renames nothing, and top-level names are unique.

import { addressedSection, remember } from "./address.js";
import { el } from "./dom.js";
import { changeLists, errorLists } from "./errors.js";
import { keywordScores } from "./keywords.js";
import { languageScores, summary } from "./overview.js";
import { pairedDifferences } from "./ranking.js";
import { slices } from "./slices.js";
import { utteranceList } from "./utterances.js";

/**
 * Following a plain link would drop the rest of the address.
 * @param {HTMLElement} section
 */
function linkTo(section) {
  const link = Object.assign(el("a", "", section.id), { href: `#${section.id}` });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    remember(section, {});
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  });
  return link;
}

/**
 * Draws the view that the address holds.
 * @param {Data} data
 */
function drawReport(data) {
  const { element: utterances, show } = utteranceList(data);
  const sections = [
    summary(data),
    pairedDifferences(data),
    languageScores(data),
    slices(data, show),
    keywordScores(data, show),
    changeLists(data, show),
    errorLists(data, show),
    utterances,
  ].filter((section) => section !== null);
  const links = sections.map(linkTo);
  document.querySelector("nav")?.replaceChildren(el("strong", "", "werscore"), ...links);
  document.querySelector("main")?.replaceChildren(...sections);
  sections.find(({ id }) => id === addressedSection())?.scrollIntoView();
}

/** @type {Data} */
const embedded = JSON.parse(document.getElementById("data")?.textContent ?? "");
drawReport(embedded);
addEventListener("popstate", () => drawReport(embedded));
for (const name of ["beforeprint", "afterprint"]) {
  addEventListener(name, () => {
    for (const list of document.querySelectorAll(".paged")) list.dispatchEvent(new Event(name));
  });
}
