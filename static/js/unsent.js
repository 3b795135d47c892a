// Says on any page that answers are waiting in this browser, and why.

import * as outbox from "./outbox.js";

const [notice, words, signIn, retry, discard] = ["", "-words", "-sign-in", "-retry", "-discard"].map((part) =>
  document.getElementById(`unsent${part}`),
);
const refusal = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });

function show() {
  const { length } = outbox.waiting();
  const { text, status, isRejection } = outbox.trouble ?? {};
  notice.hidden = !length || !text;
  if (notice.hidden) return;
  const count = length === 1 ? "1 answer is" : `${length} answers are`;
  const outlook = isRejection ? `This browser keeps ${length === 1 ? "it" : "them"}.` : "This browser keeps trying, also after a reload.";
  const message = `${text} ${count} not saved yet. ${outlook}`;
  if (words.textContent !== message) words.textContent = message; // Or it would be read out again.
  signIn.hidden = status !== 401;
  discard.hidden = retry.hidden = !isRejection;
}

function showRefusal(message) {
  if (document.getElementById("desk")) return; // It shows these itself.
  refusal.textContent = message;
  document.getElementById("main").prepend(refusal);
}

retry.addEventListener("click", outbox.retry);
discard.addEventListener("click", () => confirm("Throw the unsaved answers away?") && outbox.discard());
outbox.news.addEventListener("change", show);
outbox.news.addEventListener("refused", ({ detail }) => {
  showRefusal(`An answer that was waiting could not be saved. ${detail.why}`);
});
outbox.news.addEventListener("uncounted", () => {
  showRefusal(`A vote that was waiting is stored, but does not count. ${outbox.UNCOUNTED_REASON}`);
});
