// Clocks tick by themselves, so that the rest of the page is drawn only when something happens.

import { state } from "./state.js";
import { h } from "./vendor/preact.js";

/** @import { Prompt } from "./model.js" */

const SHORT_SHARE = 0.25;

/** It stays full until everyone who is asked has seen the prompt. @param {Prompt} prompt */
export function clock({ banked, clock_running, ends_at, seconds, patient }) {
  if (patient) return null;
  return h("span", {
    class: "clock",
    role: "timer",
    "data-seconds": seconds,
    "data-banked": banked ? "yes" : "",
    "data-ends": clock_running ? ends_at : "",
  });
}

export function showClocks() {
  const now = performance.now() / 1000 + state.ahead;
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".clock"))) {
    const whole = Number(node.dataset.seconds);
    const left = node.dataset.ends
      ? Math.ceil(Math.min(Math.max(Number(node.dataset.ends) - now, 0), whole))
      : whole;
    if (node.textContent === digits(left)) continue;
    node.textContent = digits(left);
    node.style.setProperty("--left", String(left / whole));
    node.toggleAttribute("data-short", Boolean(node.dataset.banked) || left <= whole * SHORT_SHARE);
  }
}

/** @param {number} seconds */
function digits(seconds) {
  if (seconds < 100) return String(seconds);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, place) => String(part).padStart(place ? 2 : 1, "0"))
    .join(":");
}
