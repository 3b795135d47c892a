// The expert's queue: the model's view of each tweet, and ruling by keyboard.

import { isShortcut, keyOf } from "./keys.js";
import { described, highlighted, showChances } from "./suggestion.js";

const MOVES = { j: 1, k: -1 };
const briefs = [...document.querySelectorAll(".brief")];
let at = 0;

for (const place of document.querySelectorAll(".suggestion")) {
  const { text, suggestion } = JSON.parse(place.textContent);
  place.closest(".brief").querySelector(".tweet").replaceChildren(...highlighted(text, suggestion));
  showChances(place.closest(".brief"), suggestion);
  place.replaceChildren(...described(text, suggestion));
}

function mark(index) {
  at = Math.max(0, Math.min(index, briefs.length - 1));
  briefs.forEach((brief, its) => brief.classList.toggle("current", its === at));
}

function moveTo(index) {
  mark(index);
  briefs[at]?.focus({ preventScroll: true });
  if (at) briefs[at].scrollIntoView({ block: "start" });
  else scrollTo(0, 0);
}

/** Make `label` the answer that Enter stores, from any field of `form`. */
function setChoice(form, label) {
  for (const button of form.elements.label) button.classList.toggle("chosen", button.value === label);
  showEnterAction(form);
}

/** Say what Enter stores now: the answer of `focusedButton` if given, or else the chosen one. */
function showEnterAction(form, focusedButton) {
  const label = (focusedButton ?? form.querySelector(".chosen"))?.value;
  form.querySelector(".choice-made").textContent = label ? `Enter rules ${label === "positive" ? "yes" : "no"}.` : "";
}

/** A key only chooses. Enter then rules, so that nothing is ruled unread. */
function choose(form, label) {
  form.closest("details")?.setAttribute("open", "");
  setChoice(form, label);
  form.elements.reason.focus();
}

function submitOnEnter(form, event) {
  if (event.key !== "Enter" || event.isComposing || event.target.matches("button, select")) return;
  const chosenButton = form.querySelector(".chosen");
  if (event.target.matches("textarea") && (event.shiftKey || !chosenButton)) return; // A line break.
  event.preventDefault();
  if (!chosenButton) form.querySelector(".choice-made").textContent = "Choose yes or no first.";
  else if (!event.repeat) form.requestSubmit(chosenButton);
}

document.addEventListener("keydown", (event) => {
  if (!isShortcut(event) || document.querySelector("dialog[open]")) return;
  const key = keyOf(event);
  const form = briefs[at]?.querySelector("form.ruling");
  if (key in MOVES) moveTo(at + MOVES[key]);
  else if (form && (key === "1" || key === "2")) choose(form, key === "1" ? "positive" : "negative");
  else return;
  event.preventDefault();
});

briefs.forEach((brief, index) => {
  brief.addEventListener("focusin", () => mark(index));
  const form = brief.querySelector("form.ruling");
  if (!form) return;
  form.addEventListener("submit", () => sessionStorage.setItem("brief", index));
  form.addEventListener("keydown", (event) => (event.key === "Escape" ? brief.focus() : submitOnEnter(form, event)));
  for (const button of form.elements.label) {
    button.addEventListener("click", () => setChoice(form, button.value));
    button.addEventListener("focus", () => showEnterAction(form, button));
    button.addEventListener("blur", () => showEnterAction(form));
  }
});

// After a ruling, the tweet that has taken its place is up.
const resumed = sessionStorage.getItem("brief");
sessionStorage.removeItem("brief");
if (resumed === null) mark(0);
else moveTo(document.querySelector(".notice.error:not([hidden])") ? 0 : Number(resumed));
