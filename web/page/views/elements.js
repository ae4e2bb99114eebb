// The few elements that every view is made of.

import { cardsText, rankText, SUITS } from "../phrases.js";
import { h } from "../vendor/preact.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  back: "m14.5 5-7 7 7 7",
  standings: "M6 19v-7M12 19V5M18 19V9",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6.5a7.5 7.5 0 0 1 0 11",
  silence: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5",
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "m14.5 6-6 6 6 6",
  next: "m9.5 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
};

/** @param {unknown[]} names Whatever is no string is left out. */
export const classes = (...names) => names.filter((name) => name && typeof name === "string").join(" ");

/** @param {ComponentChildren} label @param {() => unknown} onClick @param {{ [name: string]: unknown }} more */
export const button = (label, onClick, more = {}) =>
  h("button", { type: "button", onClick: () => onClick(), ...more }, label);

/** @param {keyof typeof ICONS} icon @param {string} label @param {() => unknown} onClick @param {{ [name: string]: unknown }} more */
export function iconButton(icon, label, onClick, more = {}) {
  const picture = h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[icon] }));
  return button(picture, onClick, { class: "icon", "aria-label": label, title: label, ...more });
}

/** @param {ComponentChildren[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {ComponentChildren[]} children */
export const line = (...children) => h("p", null, ...children);

/** @param {ComponentChildren[]} children */
export const aside = (...children) => h("p", { class: "faint" }, ...children);

/** Its text is the chat's. The suit is drawn over it, since phones make emoji of those. @param {string} suit */
export const suitMark = (suit) => h("i", { class: "suit", "data-suit": suit }, SUITS[suit]);

/** @param {string | null} card Null is face down. @param {{ key?: string, class?: string, place?: number }} more */
export function playingCard(card, { key, class: look, place = 0 } = {}) {
  const common = { key, class: classes("card", card ? "face" : "back", look), style: { "--place": place } };
  if (!card) return h("span", common);
  const [rank, suit] = card;
  return h(
    "span",
    { ...common, role: "img", "aria-label": cardsText([card]), "data-suit": suit },
    h("b", null, rankText(rank)),
    suitMark(suit),
  );
}

/** @param {string[]} cards */
export const cardRow = (cards, look = "") =>
  h(
    "span",
    { class: classes("cards", look) },
    cards.map((card) => playingCard(card)),
  );
