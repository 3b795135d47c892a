// Keeping the codebook at the desk up to date, and showing what has changed in it.

import { attempt } from "./api.js";
import { restoreTicks } from "./ticks.js";

const element = (id) => document.getElementById(id);
const { dataset } = element("desk");
const dialog = element("changed");
let isFetching = false;

export const shownVersion = () => Number(dataset.codebook);

function showChanges() {
  if (element("veil").open) element("veil").addEventListener("close", showChanges, { once: true });
  else if (element("changes").childElementCount && !dialog.open) dialog.showModal();
}

export async function keepCodebookAt(version) {
  if (isFetching || !(version > shownVersion())) return;
  isFetching = true;
  const html = await fetch(location.href).then((response) => response.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  isFetching = false;
  if (!page.getElementById("desk") || page.body.dataset.owner !== document.body.dataset.owner) return;
  for (const id of ["question", "codebook", "changes", "ticks"]) {
    element(id).replaceChildren(...page.getElementById(id).childNodes);
  }
  dataset.codebook = page.getElementById("desk").dataset.codebook;
  restoreTicks();
  showChanges();
}

// If this fails, the changes are shown once more.
dialog.addEventListener("close", () => attempt(dataset.read, { version: shownVersion() }));
showChanges();
