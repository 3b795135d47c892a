// Drawing the desk. What people wrote goes in as text, never as markup.

import { hideSlurs } from "./masks.js";
import { asWritten, described, highlighted } from "./suggestion.js";

const ANSWERS = { positive: "Yes", negative: "No", unsure: "Unsure" };

export const element = (id) => document.getElementById(id);
export const noteField = element("note");

function say(id, message) {
  element(id).hidden = !message;
  if (element(id).textContent !== message) element(id).textContent = message;
}

export function showTweet(assignment, note) {
  const { tweet = {}, suggestion } = assignment ?? {};
  element("tweet").replaceChildren(...highlighted(tweet.text ?? "", suggestion));
  for (const part of ["translation", "quoted_text"]) {
    element(part).textContent = asWritten(tweet[part] ?? "");
    element(part).parentElement.hidden = !tweet[part];
  }
  element("suggestion").hidden = !suggestion;
  element("suggestion").replaceChildren(...(suggestion ? described(tweet.text, suggestion) : []));
  element("note-field").hidden = !note;
  noteField.value = note;
  element("sheet").scrollTop = 0;
  if (assignment) element("sheet").scrollIntoView({ block: "nearest" }); // The page may be at the ticks.
  hideSlurs();
}

export function showState(hand, { label, isEarlier, canUndo }) {
  const hasTweet = isEarlier || Boolean(hand.current);
  const idle = hand.isAtLimit ? "limit" : hand.isWaiting ? "waiting" : hand.state;
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = hasTweet || part.dataset.when !== idle;
  for (const button of document.querySelectorAll("[data-label]")) {
    button.ariaPressed = isEarlier ? String(button.dataset.label === label) : null;
    // Not `disabled`, which would take the focus away from someone who votes with Enter.
    button.ariaDisabled = String(!hasTweet);
  }
  element("assignment").hidden = !hasTweet;
  element("looking-back").hidden = !isEarlier;
  element("undo").disabled = !canUndo;
  element("skip").disabled = !hasTweet || isEarlier;
  element("add-note").disabled = !hasTweet;
  element("lighter")?.setAttribute("aria-pressed", hand.isLighter);
  element("why-waiting").textContent = hand.trouble;
  element("sign-in").hidden = !hand.isSignedOut;
  element("why-refused").textContent = hand.trouble;
}

function describeAnswer({ label, kinds, note, isUncounted, isNoteOnly }) {
  if (isNoteOnly) return "Saved: your note";
  if (!label) return note.trim() ? "Skipped, without your note. To send it, undo and vote" : "Skipped";
  const kindList = kinds ? ` (${kinds.join(", ") || "none of the kinds"})` : "";
  return `${isUncounted ? "Not counted" : "Saved"}: ${ANSWERS[label]}${kindList}${note.trim() ? ", with a note" : ""}`;
}

export function showSaved(lastAnswer, unsaved, count) {
  const state = unsaved ? `${unsaved} not saved yet` : lastAnswer && describeAnswer(lastAnswer);
  element("saved").textContent = [state, count && `${count} in this sitting`].filter(Boolean).join(" · ");
  element("saved").dataset.unsaved = unsaved;
}

export function showRefusal(message) {
  say("trouble", message);
  if (message) element("trouble").scrollIntoView({ block: "nearest" });
}

export function openNote() {
  element("note-field").hidden = false;
  noteField.focus();
}

export function toggleCodebook() {
  const codebook = element("codebook");
  codebook.hidden = !codebook.hidden;
  element("toggle-codebook").ariaExpanded = String(!codebook.hidden);
}
