// Keeps the unsaved edits of a form marked data-draft="NAME" while another form is submitted.

const CONTROL_SELECTOR =
  "input[name]:not([name=csrfmiddlewaretoken], [type=file], [type=password]), select, textarea";
const editedForms = new Set();

const getStorageKey = (form) => `form-draft:${document.body.dataset.owner}:${location.pathname}:${form.dataset.draft}`;

/** Return each control of `form` with a key for it and the property that holds its state. */
function listControls(form) {
  return [...form.querySelectorAll(CONTROL_SELECTOR)].map((control) =>
    ["checkbox", "radio"].includes(control.type)
      ? { control, key: `${control.name}=${control.value}`, property: "checked" }
      : { control, key: control.name, property: "value" },
  );
}

function saveDraft(form) {
  const entries = listControls(form).map(({ control, key, property }) => [key, control[property]]);
  // Passwords and files are never stored.
  const unstored = [...form.querySelectorAll("[type=file], [type=password]")].filter((control) => control.value);
  const unstoredLabels = unstored.map((control) => control.labels[0].textContent.trim());
  sessionStorage.setItem(getStorageKey(form), JSON.stringify({ ...Object.fromEntries(entries), unstoredLabels }));
}

function restoreDraft(form) {
  const draft = JSON.parse(sessionStorage.getItem(getStorageKey(form)));
  if (!draft) return;
  sessionStorage.removeItem(getStorageKey(form));
  // The draft's fields keep their old baseline, and fields that are new since then keep theirs.
  draft.baseline &&= JSON.stringify({ ...JSON.parse(form.elements.baseline.value), ...JSON.parse(draft.baseline) });
  for (const { control, key, property } of listControls(form)) {
    if (Object.hasOwn(draft, key)) control[property] = draft[key];
  }
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", role: "status" });
  const requests = draft.unstoredLabels.map((label) => ` Fill in “${label}” again.`);
  notice.textContent = `These changes are not saved yet.${requests.join("")}`;
  form.querySelector("button").before(notice);
  editedForms.add(form);
}

for (const form of document.querySelectorAll("form[data-draft]")) {
  restoreDraft(form);
  form.addEventListener("input", () => editedForms.add(form));
}

addEventListener("submit", ({ target }) => {
  if (target.getAttribute("method") !== "post") return;
  for (const form of editedForms) {
    if (form === target) sessionStorage.removeItem(getStorageKey(form));
    else saveDraft(form);
  }
});
