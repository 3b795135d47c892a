// A tweet and the model's suggestion for it. What people wrote goes in as text, never as markup.

import { settings } from "./settings.js";
import { slursIn } from "./slurs.js";

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const BASES = {
  likeness: "Its likeness to earlier yeses counts most",
  starter: "Its likeness to prejudice elsewhere counts most",
};

/** Twitter escapes these three, and nothing else. */
export const asWritten = (text) => text.replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity]);

const percent = (chance) => Math.min(99, Math.max(1, Math.round(chance * 100)));
const side = ({ weight }) => (weight > 0 ? "positive" : "negative");

function tag(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

/** Where reasons overlap, the heavier one shows. Places count code points, not UTF-16 units. */
export function highlighted(text, suggestion) {
  const characters = [...text];
  const sides = characters.map(() => "");
  for (const reason of [...(suggestion?.reasons ?? [])].reverse()) {
    for (const [start, end] of reason.places) sides.fill(side(reason), start, end);
  }
  const pieces = [];
  for (let start = 0, end = 0; start < characters.length; start = end) {
    while (sides[end] === sides[start]) end += 1;
    const piece = asWritten(characters.slice(start, end).join(""));
    pieces.push(sides[start] ? tag("mark", sides[start], piece) : piece);
  }
  return pieces;
}

export function described(text, { probability, reasons, basis }) {
  const slurSpans = findSlurSpans(text);
  const list = tag("ul", "words", ...reasons.map((reason) => reasonTag(reason, slurSpans)));
  list.ariaLabel = "Words behind the suggestion";
  const likeness = BASES[basis] ? [tag("span", "basis", BASES[basis])] : [];
  return [tag("span", "", `Model: ${percent(probability)}% likely yes`), ...likeness, list];
}

/** Return the `[start, end]` of each masked slur in `text`, in code points. */
function findSlurSpans(text) {
  const toCodePoints = (index) => [...text.slice(0, index)].length;
  const matches = settings.slurs ? slursIn(text) : [];
  return matches.map(({ 0: slur, index }) => [index, index + slur.length].map(toCodePoints));
}

/** A word that is only part of a slur of several words is masked too. */
function reasonTag(reason, slurSpans) {
  const overlapsSlur = ([start, end]) => slurSpans.some(([slurStart, slurEnd]) => start < slurEnd && slurStart < end);
  const isMasked = !reason.cue && reason.places.some(overlapsSlur);
  const content = isMasked ? tag("span", "slur", tag("span", "", reason.text)) : reason.text;
  const words = tag(reason.cue ? "em" : "bdi", "", content);
  return tag("li", `tag ${side(reason)}`, reason.weight > 0 ? "+ " : "− ", words);
}

/** Beside each sub-category's box. None is ever ticked for the reader. */
export function showChances(within, suggestion) {
  const chances = new Map(Object.entries(suggestion?.subcategories ?? {}));
  for (const place of within.querySelectorAll("[data-chance-of]")) {
    const chance = chances.get(place.dataset.chanceOf);
    place.textContent = chance === undefined ? "" : `model: ${percent(chance)}%`;
  }
}
