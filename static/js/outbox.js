// Answers wait here, in the browser's storage, until the server has them. Every page sends them.
//
// Each has a key of its own, so that tabs never overwrite each other. Two tabs may send the same
// one: the server knows it by its request_id.

import { attempt, owner, pause } from "./api.js";

const PREFIX = `outbox:${owner}:`;
const GONE_OR_ANSWERED = [404, 409];
const MAX_REJECTIONS = 3;

export const UNCOUNTED_REASON = "By the time it arrived, the tweet was with someone else or settled.";

/**
 * Fires "change" when the waiting answers change, "refused" when one can never be saved, and
 * "uncounted" when a vote is stored but does not count.
 */
export const news = new EventTarget();
/** Why the last try failed: `{text, status, isRejection}`. */
export let trouble = null;
let isSending = false;
// By key. An answer that has been rejected MAX_REJECTIONS times waits for `retry` or a reload.
const rejectionCounts = new Map();
let rejection = null; // The latest `trouble` that was one.

const tell = (name, detail) => news.dispatchEvent(new CustomEvent(name, { detail }));
const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
const read = (key) => JSON.parse(localStorage.getItem(key));

// The tab that learns of it need not be the desk at which the answer was given.
const otherTabs = new BroadcastChannel(PREFIX);
otherTabs.onmessage = ({ data }) => tell(data.name, data.detail);

function broadcast(name, detail) {
  tell(name, detail);
  otherTabs.postMessage({ name, detail });
}

/** The oldest first: `{assignment, action, body}`. */
export const waiting = () => keys().map(read).filter(Boolean);

export function add(assignment, action, body) {
  // After the last one even if the clock has been set back, since a correction must follow its vote.
  const last = parseInt(keys().at(-1)?.slice(PREFIX.length) ?? 0);
  const id = `${Math.max(Date.now(), last + 1)}-${crypto.getRandomValues(new Uint32Array(1))}`;
  const entry = { assignment, action, body: { ...body, request_id: id } };
  localStorage.setItem(PREFIX + id, JSON.stringify(entry));
  tell("change", entry);
  send();
}

export function discard() {
  for (const entry of waiting()) broadcast("refused", { ...entry, why: "You threw it away.", isDiscarded: true });
  for (const key of keys()) localStorage.removeItem(key);
  tell("change");
}

/** Send the rejected answers again. */
export function retry() {
  rejectionCounts.clear();
  send();
}

/** Return the keys to send: all but an answer at MAX_REJECTIONS, and later ones on its tweet. */
function getSendableKeys() {
  const blockedAssignments = new Set();
  return keys().filter((key) => {
    const assignment = read(key)?.assignment;
    if (rejectionCounts.get(key) >= MAX_REJECTIONS) blockedAssignments.add(assignment);
    return !blockedAssignments.has(assignment);
  });
}

async function send() {
  if (isSending) return;
  isSending = true;
  while (getSendableKeys().length) {
    if (!(await sendEach())) await pause();
  }
  isSending = false;
}

/** Send each answer once, and return whether all were sent. A rejection blocks only its own tweet. */
async function sendEach() {
  const blockedAssignments = new Set();
  for (const key of getSendableKeys()) {
    const entry = read(key);
    if (!entry || blockedAssignments.has(entry.assignment)) continue;
    const url = `/api/v1/assignments/${entry.assignment}/${entry.action}/`;
    const { status, body, isFromProxy, trouble: transientError } = await attempt(url, entry.body);
    if (transientError) {
      trouble = { text: transientError, status };
      tell("change");
      return false;
    }
    const isFinal = !isFromProxy && GONE_OR_ANSWERED.includes(status);
    if (status >= 300 && !isFinal) {
      rejectionCounts.set(key, (rejectionCounts.get(key) ?? 0) + 1);
      blockedAssignments.add(entry.assignment);
      trouble = rejection = { text: body.detail, status, isRejection: true };
      tell("change");
      continue;
    }
    if (isFinal && read(key)) broadcast("refused", { ...entry, why: body.detail, status });
    if (body.is_counted === false) broadcast("uncounted", entry);
    localStorage.removeItem(key);
    trouble = keys().some((other) => rejectionCounts.has(other)) ? rejection : null;
    tell("change");
  }
  return !blockedAssignments.size;
}

addEventListener("storage", ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  tell("change", JSON.parse(newValue));
  setTimeout(send, 3000); // In case the tab that added it closes first.
});
send();
