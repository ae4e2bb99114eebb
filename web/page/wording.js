// The bot's own locale files. Only a message can hold markup, so whatever fills a placeholder stays text.

import { h } from "./vendor/preact.js";

/** @import { ComponentChild } from "./vendor/preact.js" */
/** @typedef {{ [name: string]: string | number | null }} Facts */

const TOKEN = /(<\/?[a-z]+>|\{\w+\})/;
const CLOCK = /\s*·?\s*⏱.*\{time\}$/gm;
const RETRY_MS = 1000;

/** @type {any} */
let messages;
let loaded = "";
let numbers = new Intl.NumberFormat();
let plurals = new Intl.PluralRules();

/** English is for a language that has no translation. @param {string} tag @returns {Promise<void>} */
export async function loadWording(tag) {
  const wanted = /^[a-z]{2,3}\b/.exec(tag.toLowerCase())?.[0] ?? "en";
  if (wanted === loaded) return;
  try {
    messages = await (await fetch(`wording/${wanted}.json`)).json();
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return loadWording(tag);
  }
  loaded = wanted;
  document.documentElement.lang = language();
  numbers = new Intl.NumberFormat(language());
  plurals = new Intl.PluralRules(language());
}

/** @returns {string} */
export const language = () => messages.tag;

/** @param {string} key */
export function entry(key) {
  const found = key.split(".").reduce((section, name) => section?.[name], messages);
  if (found === undefined) throw new Error(`There is no wording for ${key}`);
  return found;
}

/** @param {number} amount */
export const number = (amount) => numbers.format(amount);

/** With its bold and italics. @param {string} key @param {Facts} facts @returns {ComponentChild[]} */
export function say(key, facts = {}) {
  /** @type {ComponentChild[][]} */
  const nested = [[]];
  for (const token of tokens(key, facts)) {
    if (!token.startsWith("<")) nested.at(-1)?.push(filled(token, facts));
    else if (!token.startsWith("</")) nested.push([]);
    else nested.at(-2)?.push(h(token.slice(2, -1), null, ...(nested.pop() ?? [])));
  }
  return nested[0];
}

/** @param {string} key @param {Facts} facts */
export function text(key, facts = {}) {
  return tokens(key, facts)
    .map((token) => (token.startsWith("<") ? "" : filled(token, facts)))
    .join("");
}

/** The page has clocks of its own, so a line's is cut off. @param {string} key @param {Facts} facts */
function tokens(key, { count }) {
  const found = entry(key);
  const message = typeof found === "string" ? found : (found[plurals.select(Number(count))] ?? found.other);
  return String(message).replace(CLOCK, "").trim().split(TOKEN);
}

/** @param {string} token @param {Facts} facts */
function filled(token, facts) {
  if (!token.startsWith("{")) return token;
  const fact = facts[token.slice(1, -1)];
  if (fact === undefined) throw new Error(`Nothing was given for ${token}`);
  return typeof fact === "number" ? number(fact) : (fact ?? "");
}
