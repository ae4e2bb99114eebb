// Putting a lie together. The engine says what any cards are worth, and nothing is chosen until they are shown.

import { play } from "./commands.js";
import { toast } from "./news.js";
import { highestFirst } from "./phrases.js";
import { change, currentTable, me, state } from "./state.js";
import { text } from "./wording.js";

/** @import { SeenTable, ShowOption } from "./model.js" */
/** @import { Draft } from "./state.js" */

/** For a card that has yet to be dealt. */
const STAND_IN = "As";

/** The draft, unless the table has something else to ask. @param {SeenTable} seen @returns {Draft | null} */
export function draftAt({ public: table, own }) {
  const isBusy = table.turn?.player === own?.player || own?.choosing || table.paused;
  return own?.showing && !isBusy && state.draft?.hand === table.hand ? state.draft : null;
}

/** What the player holds out: a draft, or at the showdown their choice, or else the truth. @param {SeenTable} seen */
export function heldCards(seen) {
  const { own, public: table } = seen;
  const chosen = table.phase === "showing" && own?.showing?.chosen;
  return draftAt(seen)?.cards ?? highestFirst((chosen || own?.real)?.cards ?? []);
}

/** For each card, whether it is not among the real ones. @param {string[]} cards @param {string[]} real */
export function falseCards(cards, real) {
  const left = [...real];
  return cards.map((card) => !left.includes(card) || !left.splice(left.indexOf(card), 1));
}

/** @param {SeenTable} seen @param {number | null} place */
export async function edit(seen, place) {
  const [draft, hand] = [draftAt(seen), seen.public.hand ?? 0];
  if (draft) return change({ draft: { ...draft, place: draft.place === place ? null : place } });
  let [cards, ready] = [heldCards(seen), /** @type {ShowOption[]} */ ([])];
  if (seen.public.phase !== "showing") {
    const menu = await play({ kind: "compose", hand });
    if (menu?.kind !== "composing") return;
    const prepared = highestFirst(seen.own?.showing?.chosen?.cards ?? cards);
    cards = Array.from({ length: menu.count }, (_, index) => prepared[index] ?? STAND_IN);
    ready = menu.offers;
  }
  await weigh({ hand, cards, place, offers: [], ready });
}

/** Turns the card that is being changed into this one. @param {string} card */
export async function turnInto(card) {
  const { draft } = state;
  if (draft)
    await weigh({
      ...draft,
      cards: draft.cards.map((each, place) => (place === draft.place ? card : each)),
      offers: [],
    });
}

/** @param {SeenTable} seen @param {string[]} cards @param {ShowOption[]} offers */
export function take(seen, cards, offers) {
  const ready = draftAt(seen)?.ready ?? [];
  change({ draft: { hand: seen.public.hand ?? 0, cards: highestFirst(cards), place: null, offers, ready } });
}

/** The answer may have been lost with the connection. */
export async function reweigh() {
  if (state.draft && !state.draft.offers.length) await weigh(state.draft);
}

/** @param {SeenTable} seen As the showdown's time ran out. */
export function warnOfUnsentLie(seen) {
  const [draft, real] = [draftAt(seen), seen.own?.real?.cards ?? []];
  const shown = currentTable()?.public.seats.find(({ player }) => player === me())?.shown?.cards;
  if (!draft || !shown || !falseCards(draft.cards, real).includes(true)) return;
  if (falseCards(draft.cards, shown).includes(true)) toast(text("page.never_sent"), { isAlert: true });
}

/** @param {number | null} hand @param {ShowOption} offer */
export function sendLie(hand, offer) {
  change({ sent: offer });
  return play({ kind: "show", cards: offer.claim.cards, hand, side: offer.claim.side });
}

/** @param {Draft} draft */
async function weigh(draft) {
  change({ draft });
  const menu = await play({ kind: "compose", cards: draft.cards, hand: draft.hand });
  if (menu?.kind === "composing" && state.draft?.cards === draft.cards)
    change({ draft: { ...state.draft, offers: menu.offers } });
}
