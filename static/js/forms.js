// Identifies each form submission for the server, drops double clicks, and shows validation errors.

const REPEAT_INTERVAL_MS = 1000;

const isPostForm = (form) => form?.getAttribute("method") === "post";

let submissionId;
let lastSubmission = {};

/** Start a new submission, so that a form runs again after Back unless it is marked data-once. */
function renewSubmissionId(isHistoryNavigation) {
  const isRepeat = isHistoryNavigation && document.querySelector("form[data-once]");
  // crypto.randomUUID is unavailable over plain HTTP.
  submissionId = (isRepeat && history.state?.submissionId) || crypto.getRandomValues(new Uint32Array(4)).join("-");
}

renewSubmissionId(performance.getEntriesByType("navigation")[0]?.type === "back_forward");
addEventListener("pageshow", ({ persisted }) => persisted && renewSubmissionId(true));

document.addEventListener("formdata", ({ target: form, formData }) => {
  if (!isPostForm(form)) return;
  formData.set("submission_id", submissionId);
  formData.set("page_owner", document.body.dataset.owner ?? "");
});

// Buttons are never disabled, since a form that starts a download stays on the screen.
addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (!isPostForm(form) || event.defaultPrevented) return;
  const body = String(new URLSearchParams(new FormData(form, submitter)));
  const isRepeat = form === lastSubmission.form && body === lastSubmission.body;
  if (isRepeat && timeStamp - lastSubmission.timeStamp < REPEAT_INTERVAL_MS) return event.preventDefault();
  lastSubmission = { form, body, timeStamp };
  history.replaceState({ submissionId }, "");
});

// The second click of a double click can land on the next page, on a button that undoes the first.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && isPostForm(button.form)) event.preventDefault();
});

// A rejected form that is far down the page would otherwise look as if it had been saved.
document.querySelector("form :is(.notice.error, ul.errorlist)")?.scrollIntoView({ block: "center" });
