// Masking slurs in all the text of a study's page, including text that scripts add later.

import { settings } from "./settings.js";
import { slursIn } from "./slurs.js";

const EXEMPT = ".slur, .unseen, script, noscript, textarea, option";
const HIGHLIGHT = "mark, ins, del, em, strong"; // One may start or end in the middle of a slur.
const main = document.getElementById("main");
const observer = new MutationObserver((records) => maskWithin(new Set(records.map(({ target }) => target))));

function cover(textNode, start, end) {
  const range = new Range();
  range.setStart(textNode, start);
  range.setEnd(textNode, end);
  range.surroundContents(document.createElement("span"));
  range.surroundContents(Object.assign(document.createElement("span"), { className: "slur" }));
}

/** Return the text nodes under `root`, in groups that read as one string. */
function groupTextNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const textNodes = [];
  while (walker.nextNode()) textNodes.push(walker.currentNode);
  const unmasked = textNodes.filter((node) => !node.parentElement.closest(EXEMPT));
  return Map.groupBy(unmasked, (node) => node.parentElement.closest(`:not(${HIGHLIGHT})`)).values();
}

function maskGroup(textNodes) {
  let text = "";
  const pieces = textNodes.map((node) => {
    // A line break or another element between two nodes separates their words.
    if (node.previousSibling?.matches?.(`:not(${HIGHLIGHT})`)) text += " ";
    return { node, start: text.length, end: (text += node.data).length };
  });
  // From the last, so that covering one leaves the offsets of the others valid.
  for (const { 0: slur, index } of slursIn(text).reverse()) {
    for (const { node, start, end } of pieces) {
      const [slurStart, slurEnd] = [Math.max(index, start), Math.min(index + slur.length, end)];
      if (slurStart < slurEnd) cover(node, slurStart - start, slurEnd - start);
    }
  }
}

function maskWithin(roots) {
  for (const root of roots) groupTextNodes(root).forEach(maskGroup);
  observer.takeRecords(); // The masks themselves.
}

function reveal(isOn) {
  document.body.classList.toggle("revealed", isOn);
  document.getElementById("reveal")?.setAttribute("aria-pressed", isOn);
}

/** Undo any reveal. Call it when a new tweet is drawn, so that each one starts masked. */
export const hideSlurs = () => reveal(false);

document.addEventListener("click", ({ target }) => {
  if (target.closest("#reveal, .slur")) reveal(!document.body.classList.contains("revealed"));
});

if (settings.slurs) {
  maskWithin([main]);
  observer.observe(main, { childList: true, subtree: true });
}
document.body.classList.add("is-masked");
