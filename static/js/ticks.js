// Sub-categories at the desk. A yes with none ticked takes a second press, in case they were forgotten.

import { showChances } from "./suggestion.js";

const place = document.getElementById("ticks");
const prompt = document.getElementById("ticks-prompt");
const boxes = () => [...place.querySelectorAll("[type=checkbox]")];

const drafts = new Map(); // Ticks, by assignment. They outlast a look back, and a new codebook.
let shown;

place.addEventListener("change", () => drafts.set(shown?.id, ticked()));

export function showTicks(assignment) {
  shown = assignment;
  const names = drafts.get(assignment?.id) ?? [];
  for (const box of boxes()) Object.assign(box, { checked: names.includes(box.value), disabled: !assignment });
  showChances(place, assignment?.suggestion);
  prompt.hidden = true;
}

export const restoreTicks = () => showTicks(shown);

export const keepTicks = (assignment, names) => drafts.set(assignment.id, names);

/** Those ticked for a yes, or null if the codebook has none. */
export const ticked = () => (boxes().length ? boxes().filter((it) => it.checked).map((it) => it.value) : null);

/** Return the titles of the sub-categories `names`, or null if they were not asked. */
export const getTitles = (names) =>
  names && boxes().filter((box) => names.includes(box.value)).map((box) => box.nextElementSibling.textContent);

/** Prompt for the sub-categories if none is ticked and no prompt is up, and return whether it did. */
export function asksFirst() {
  const isAsking = ticked()?.length === 0 && prompt.hidden;
  if (isAsking) {
    prompt.hidden = false;
    document.getElementById("answer-controls").scrollIntoView({ block: "nearest" });
  }
  return isAsking;
}
