// Reminding people to rest.

import "./keys.js";
import { settings } from "./settings.js";

const AWAY_MS = 5 * 60_000; // So long without a key or a click is a break.
const reminder = document.getElementById("reminder");

/** The sitting is kept for the tab, since pages come and go within one. */
function noteActivity(isFreshStart) {
  const now = Date.now();
  const { began = now, last = now } = JSON.parse(sessionStorage.getItem("sitting")) ?? {};
  const start = isFreshStart || now - last > AWAY_MS ? now : began;
  sessionStorage.setItem("sitting", JSON.stringify({ began: start, last: now }));
  reminder.hidden = !settings.breakMinutes || now - start < settings.breakMinutes * 60_000;
}

for (const name of ["keydown", "click"]) {
  document.addEventListener(name, ({ target }) => noteActivity(name === "click" && reminder.contains(target)));
}
