// The labelling desk: which tweet is up, and what the buttons do to it. It never waits for the server.

import { post, Refusal } from "./api.js";
import { keepCodebookAt, shownVersion } from "./desk_codebook.js";
import * as view from "./desk_view.js";
import { Hand } from "./hand.js";
import * as outbox from "./outbox.js";
import { asksFirst, getTitles, keepTicks, showTicks, ticked } from "./ticks.js";

// A press this soon after a tweet appears was meant for the one before.
const UNSEEN_MS = 280;

const { element, noteField } = view;
const desk = element("desk");
const hand = new Hand(desk.dataset.hand, Number(desk.dataset.round));
const answered = []; // {assignment, label, subcategories, kinds, note, hasVote, isUncounted}
const drafts = new Map(); // Notes, by assignment.
let earlier = null; // An index into `answered`, while looking back.
let shown;
let shownAt = 0;
let lastAnswer = null; // One of `answered`, or `{isNoteOnly}`.
let readyTimer;

function holdKeys() {
  desk.dataset.ready = false;
  clearTimeout(readyTimer);
  readyTimer = setTimeout(() => (desk.dataset.ready = Boolean(shown) || !hand.isWaiting), UNSEEN_MS);
}

function draw() {
  const entry = answered[earlier] ?? { assignment: hand.current };
  if (entry.assignment?.id !== shown?.id || !shown) {
    shown = entry.assignment;
    shownAt = performance.now();
    holdKeys();
    view.showTweet(shown, drafts.get(shown?.id) ?? "");
    showTicks(shown);
  }
  view.showState(hand, { label: entry.label, isEarlier: earlier !== null, canUndo: (earlier ?? answered.length) > 0 });
  view.showSaved(lastAnswer, outbox.waiting().length, answered.filter((entry) => entry.hasVote && !entry.isUncounted).length);
  keepCodebookAt(hand.assignments.at(-1)?.codebook_version);
}

function lookAt(index) {
  if (!saveEdits()) return;
  earlier = index;
  view.showRefusal("");
  draw();
}

const getNote = () => (drafts.get(shown.id) ?? "").replace(/[\0\p{Surrogate}]/gu, "");

/** Put a request about the tweet on show in the outbox, and return whether that worked. */
function enqueue(action, body) {
  try {
    outbox.add(shown.id, action, { ...body, take_next: false }); // Only an open desk takes more.
    return true;
  } catch {
    view.showRefusal("This browser’s storage is full or switched off, so your answer is not saved.");
    return false;
  }
}

function storeAnswer(label) {
  const [assignment, index] = [shown, earlier ?? answered.length];
  const action = !label ? "skip" : answered[index]?.hasVote ? "correction" : "vote";
  const content = { label, subcategories: label === "positive" ? ticked() : null, note: getNote() };
  const seconds = (performance.now() - shownAt) / 1000;
  const displayed = earlier === null ? hand.peekNext(label)?.id : undefined;
  if (!enqueue(action, { ...content, seconds, codebook_version: shownVersion(), displayed })) return false;
  answered[index] = lastAnswer = { ...content, assignment, hasVote: Boolean(label), kinds: getTitles(content.subcategories) };
  keepTicks(assignment, content.subcategories);
  return true;
}

/** Store changed ticks, or a changed note, on the earlier tweet on show. Return false if that failed. */
function saveEdits() {
  const entry = answered[earlier];
  if (!entry) return true;
  if (entry.label === "positive" && String(ticked() ?? []) !== String(entry.subcategories ?? [])) {
    return storeAnswer(entry.label);
  }
  const note = getNote();
  if (note === entry.note) return true;
  // The note goes alone, since the vote may have been changed in another tab.
  if (entry.hasVote && !enqueue("note", { note })) return false;
  entry.note = note;
  lastAnswer = entry.hasVote ? { isNoteOnly: true } : entry;
  return true;
}

/** No label is a skip. */
function answer(label) {
  if (!shown) return;
  if (desk.dataset.ready !== "true") return holdKeys();
  if (label === "positive" && asksFirst()) return holdKeys();
  if (storeAnswer(label)) lookAt(null);
}

async function setLighterMix(isOn) {
  try {
    await post(desk.dataset.lighter, { is_on: isOn }, view.showRefusal);
    view.showRefusal("");
    hand.refill({ afresh: true });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    view.showRefusal(error.message);
  }
}

function onClick(button, action) {
  button?.addEventListener("click", ({ detail: clicks }) => {
    // Otherwise a double click, or Space pressed to scroll, would answer the next tweet.
    if (clicks) button.blur();
    if (clicks < 2) action();
  });
}

for (const button of desk.querySelectorAll("[data-label]")) onClick(button, () => answer(button.dataset.label));
onClick(element("skip"), () => answer(null));
onClick(element("undo"), () => lookAt((earlier ?? answered.length) - 1));
onClick(element("resume"), () => lookAt(null));
onClick(element("add-note"), view.openNote);
onClick(element("check-again"), () => hand.refill());
onClick(element("toggle-codebook"), view.toggleCodebook);
onClick(element("lighter"), () => setLighterMix(!hand.isLighter));

noteField.addEventListener("input", () => drafts.set(shown.id, noteField.value));
noteField.addEventListener("keydown", (event) => {
  if (event.isComposing || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  element("sheet").focus();
  saveEdits();
  draw();
});
addEventListener("pagehide", saveEdits);

hand.addEventListener("change", draw);
outbox.news.addEventListener("change", draw);
outbox.news.addEventListener("refused", ({ detail: { assignment, action, why, status } }) => {
  const entry = answered.findLast((it) => it.assignment.id === assignment);
  const isFirstAnswer = ["vote", "skip"].includes(action);
  const isAnswered = status === 409 && isFirstAnswer;
  const hasVote = status === 409 || (!isFirstAnswer && entry?.hasVote);
  if (entry && action !== "note") Object.assign(entry, { label: null, hasVote });
  lastAnswer = null;
  draw();
  view.showRefusal(`An answer was not saved. ${why}${isAnswered && entry ? " Undo goes back to it." : ""}`);
});
outbox.news.addEventListener("uncounted", ({ detail: { assignment } }) => {
  const entry = answered.findLast((candidate) => candidate.assignment.id === assignment);
  if (entry) entry.isUncounted = true;
  draw();
  view.showRefusal(`A vote is stored, but does not count. ${outbox.UNCOUNTED_REASON}`);
});

// Time behind a dialog is not time spent reading, and leases may have lapsed meanwhile.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    shownAt = performance.now();
    holdKeys();
    hand.refill();
  });
}
document.addEventListener("visibilitychange", () => document.hidden || hand.refill());
hand.refill();
