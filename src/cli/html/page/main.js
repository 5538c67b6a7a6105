// Puts the page together. The command joins these files into one module by dropping their imports,
// so an import takes one line and renames nothing, and top-level names are unique.

import { el } from "./dom.js";
import { changeLists, errorLists } from "./errors.js";
import { keywordScores, languageScores, pairedDifferences, summary } from "./overview.js";
import { slices } from "./slices.js";
import { utteranceList } from "./utterances.js";

/** @param {Data} data */
function drawReport(data) {
  document.title = `${data.systems.map(({ name }) => name).join(", ")} – werscore`;
  const { element: utterances, show } = utteranceList(data);
  const sections = [
    summary(data),
    pairedDifferences(data),
    languageScores(data),
    slices(data, show),
    keywordScores(data),
    changeLists(data, show),
    errorLists(data, show),
    utterances,
  ];
  for (const section of sections.filter((section) => section !== null)) {
    const link = el("a", "", section.id);
    link.href = `#${section.id}`;
    document.querySelector("nav")?.append(link);
    document.querySelector("main")?.append(section);
  }
}

drawReport(JSON.parse(document.getElementById("data")?.textContent ?? ""));
