// Names, cards, hands, odds and times, in the words that the chat uses for them.

import { state } from "./state.js";
import { entry, language, text } from "./wording.js";

/** @import { FineCost, HandClaim, HandName, Refusal, TimedPause } from "./model.js" */

export const RANKS = "23456789TJQKA";
/** @type {{ [suit: string]: string }} */
export const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const CATEGORIES = [
  "high_card",
  "pair",
  "two_pair",
  "three_of_a_kind",
  "straight",
  "flush",
  "full_house",
  "four_of_a_kind",
  "straight_flush",
  "five_of_a_kind",
  "royal_flush",
];
const ALWAYS_BOTH = CATEGORIES.indexOf("four_of_a_kind");
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @param {number} player */
export const name = (player) => nameWithin(player, 20);

/** For where many lines must fit. @param {number} player */
export const briefName = (player) => nameWithin(player, 10);

/** @param {number} player @param {number} longest */
function nameWithin(player, longest) {
  if (player < 0) {
    const names = entry("robots");
    const [lap, own] = [Math.floor((-player - 1) / names.length), names[(-player - 1) % names.length]];
    return text("robot", { name: lap ? `${own} ${lap + 1}` : own });
  }
  const written = state.names[player];
  if (!written) return text("nameless", { number: String(player) });
  const cut = tidy(written, longest);
  const shown = RIGHT_TO_LEFT.test(cut) ? `\u2068${cut}\u2069` : cut;
  const alike = Object.values(state.names).filter((other) => other.toLowerCase() === written.toLowerCase());
  return alike.length > 1 ? text("namesake", { name: shown, number: String(player) }) : shown;
}

/** So that it cannot break a line, turn the text around it, or pass for a computer's. @param {string} written */
export function tidy(written, longest = 20) {
  const kept = written
    .replace(/\s/g, " ")
    .replace(/(?!\u200c|\u200d)[\p{Cc}\p{Cf}\p{Cs}🤖\u115f\u1160\u2800\u3164\uffa0]/gu, "");
  const letters = [...kept.replace(/ +/g, " ").trim()];
  if (!/[^\p{C}\p{M}\p{Z}]/u.test(kept)) return "";
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : letters.join("");
}

/** @param {number[]} players */
export const names = (players) => new Intl.ListFormat(language()).format(players.map(name));

/** The first few, and how many more there are. @param {number[]} players @param {number} most */
export function some(players, most, named = name) {
  const more = players.length > most ? [text("more", { count: players.length - most })] : [];
  return [...players.slice(0, most).map(named), ...more].join(entry("comma"));
}

/** @param {string} rank @returns {string} */
export const rankText = (rank) => entry("card.ranks")[RANKS.indexOf(rank)];

/** @param {string[]} cards */
export const cardsText = (cards) => cards.map(([rank, suit]) => rankText(rank) + SUITS[suit]).join(" ");

/** @param {string} one @param {string} other */
export const byRank = (one, other) =>
  RANKS.indexOf(other[0]) - RANKS.indexOf(one[0]) || other[1].localeCompare(one[1]);

/** So that the order of hidden cards says nothing. @param {string[]} cards */
export const highestFirst = (cards) => [...cards].sort(byRank);

/** @param {HandName} hand */
export function handName({ category, ranks }) {
  const [first, second] = [...(ranks + ranks)].map((rank) => RANKS.indexOf(rank));
  const many = entry("card.many");
  const facts = { one: entry("card.one")[first], many: many[first], second: many[second] };
  return text(`hand.${CATEGORIES[category]}`, facts);
}

/** The hand, and in high/low what it is declared for. @param {HandClaim} claim */
export function worth({ name: hand, low, side }) {
  const high = handName(hand);
  if (side === "both" && hand.category >= ALWAYS_BOTH) return text("side.always_both", { high });
  return side || low ? text(`side.${side ?? "undeclared"}`, { high, low: lowText(low) }) : high;
}

/** Its cards, and what they make. @param {HandClaim} claim */
export const claimText = (claim) => `${cardsText(highestFirst(claim.cards))} · ${worth(claim)}`;

/** Short enough for a seat. @param {HandClaim} claim */
export function briefWorth({ name: hand, low, side }) {
  const high = entry("page.categories")[hand.category];
  if (side === "low") return text("side.low", { low: lowText(low?.slice(0, 2) ?? "") });
  return side === "both" && hand.category < ALWAYS_BOTH ? text("page.both", { high }) : high;
}

/** @param {string | null} low */
const lowText = (low) => [...(low ?? "")].map(rankText).join("-");

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language(), { style: "percent" });

/** Nobody can feel a tenth of a percent, so rare things are one in so many. @param {number} share */
export function chance(share, often = "card.often") {
  if (share >= 0.05) return text(often, { share: percent(share) });
  return text("card.seldom", { times: Number((1 / share).toPrecision(2)) });
}

/** @param {"caught" | "wrong"} fine @param {FineCost} cost */
export function costKey(fine, { bankroll, ruin }) {
  if (!bankroll && !ruin) return "cost.nothing";
  return `cost.${fine}${!bankroll ? "_all_in" : ruin ? "_ruin" : ""}`;
}

/** @param {number} chips */
export const signed = (chips) =>
  text(chips > 0 ? "change.up" : chips ? "change.down" : "change.none", { chips: Math.abs(chips) });

/** @param {string} variant */
export const variantName = (variant) => text(`variant.${variant}`);

/** @param {number} tag */
export const hashtag = (tag) => text("table.hashtag", { tag: String(tag) });

/** In the reader's own zone. @param {number} at @param {Intl.DateTimeFormatOptions} parts */
export const time = (at, parts = { weekday: "short", hour: "numeric", minute: "2-digit" }) =>
  new Date(at * 1000).toLocaleString(language(), parts);

/** @param {TimedPause | null} quiet */
export function pause(quiet) {
  if (!quiet) return text("table.paused");
  return text(quiet.after_outage ? "table.after_outage" : "table.quiet", { time: time(quiet.until) });
}

/** The buttons show what is legal, so that part is left out. @param {Refusal} refused */
export function refusal({ code, number, name: named, player, at, choices, options, too_late }) {
  const key = code === "raise_too_small" && !options?.bet ? "bet_too_small" : code;
  const ending = at !== null && ["no_table_open", "paused"].includes(code) ? "_until" : "";
  return text(`refusal.${key}${too_late ? "_too_late" : ending}`, {
    number,
    count: number,
    name: named,
    player: player === null ? "" : name(player),
    time: at === null ? "" : time(at),
    choices: choices.join(entry("comma")),
    options: "",
  });
}
