// Keeps an unsaved edit of a word list. Import and Copy reload the page, so they send the edit,
// and the server renders it again. Any other navigation asks for confirmation.

const editor = document.getElementById("list-editor");
const draftFields = ["entries", "reason", "based_on"].map((name) => editor.elements[name]);
const draftForms = [...document.querySelectorAll("form[data-sends-draft]")];
let isSubmitting = false;

const hasUnsavedEdit = () =>
  "unsaved" in editor.dataset || draftFields.some((field) => field.value !== field.defaultValue);

for (const form of draftForms) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const field of draftFields) formData.set(field.name, field.value);
  });
}
for (const form of [editor, ...draftForms]) form.addEventListener("submit", () => (isSubmitting = true));
addEventListener("pageshow", () => (isSubmitting = false));
addEventListener("beforeunload", (event) => {
  if (!isSubmitting && hasUnsavedEdit()) event.preventDefault();
});
