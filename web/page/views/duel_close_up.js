// One hand of a duel by itself: a single move, and a lie of any cards at any time.

import { play, playing } from "../commands.js";
import { falseCards } from "../drafts.js";
import { briefWorth, cardsText, chance, costKey, highestFirst, worth } from "../phrases.js";
import { change, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { say, text } from "../wording.js";
import { aside, button, cardRow, classes, line, playingCard, row } from "./elements.js";
import { cardPicker } from "./showing.js";

/** @import { DuelHandView, DuelView } from "../model.js" */
/** @import { CloseUp } from "../state.js" */

/** For a card that has yet to be dealt. */
const STAND_IN = "As";

const close = () => change({ closeUp: null });

/** The feed has no ready lies before the showdown, so they are asked for. @param {DuelView} duel @param {DuelHandView} hand */
export async function lookCloser({ number: duel }, { hand, street }) {
  change({ closeUp: { duel, hand, street, cards: null, place: null, lies: [] } });
  const answer = await play({ kind: "duel_look", duel, hand });
  const seen = answer?.kind === "duel_shown" && answer.duel.hands.find((each) => each.hand === hand);
  if (seen && state.closeUp?.hand === hand) change({ closeUp: { ...state.closeUp, lies: seen.lies } });
}

/** @param {DuelView} duel @param {DuelHandView} hand @param {CloseUp} closeUp */
export function handCloseUp(duel, hand, closeUp) {
  const open = [...hand.own.open, ...hand.board];
  const { keeps, left, bankroll } = duel.if_caught;
  return h(
    "div",
    { class: "panel close-up" },
    h(
      "div",
      { class: "exhibit" },
      cardRow(highestFirst(hand.real.cards)),
      open.length > 0 && cardRow(open, "beside"),
    ),
    line(h("b", null, worth(hand.real)), " · ", text("duel.pot", { pot: hand.pot })),
    closeUp.place === null && moves(duel, hand),
    hand.may_lie && [
      lying(duel, hand, closeUp),
      aside(text(costKey("caught", duel.if_caught), { keeps, left, bankroll })),
    ],
    row(button(text("button.menu_back"), close)),
  );
}

/** @param {DuelView} duel @param {DuelHandView} hand */
function moves({ number: duel }, { hand, street, options, is_awaited: isAwaited, order, own }) {
  if (!options) return null;
  if (!isAwaited)
    return order && row(button(text("button.duel_withdraw"), playing({ kind: "duel_order", duel, hand })));
  /** @param {string} key @param {number} upTo @param {number} amount @param {number} raiseTo */
  const once = (key, upTo, amount = 0, raiseTo = 0) =>
    button(text(`button.${key}`, { amount }), () => {
      close();
      play({ kind: "duel_order", duel, hand, order: { up_to: upTo, raise_to: raiseTo, street, once: true } });
    });
  const { to_call: price, bet, raise_to: sizes } = options;
  return [
    aside(text("duel.how_to_move")),
    row(price > 0 && once("fold", 0), once(price ? "call" : "check", own.put_in + price, price)),
    row([...new Set(sizes ?? [])].map((total) => once(bet ? "raise" : "bet", own.put_in, total, total))),
  ];
}

/** @param {DuelView} duel @param {DuelHandView} hand @param {CloseUp} closeUp */
function lying(duel, { hand, real, lie, lies: ready, street }, closeUp) {
  const { place } = closeUp;
  const prepared = highestFirst((lie ?? real).cards);
  const cards =
    closeUp.cards ?? Array.from({ length: duel.cards_shown }, (_, index) => prepared[index] ?? STAND_IN);
  const untrue = falseCards(cards, real.cards);
  /** @param {Partial<CloseUp>} changes */
  const edit = (changes) => change({ closeUp: { ...closeUp, ...changes } });
  /** @param {string[] | null} shown */
  const show = (shown) => () => {
    edit({ cards: null, place: null });
    play({ kind: "duel_show", duel: duel.number, hand, cards: shown });
  };
  const held = cards.map((card, index) =>
    button(playingCard(card, { class: classes(untrue[index] && "false") }), () => edit({ place: index }), {
      "aria-pressed": index === place,
    }),
  );
  const offers = (street === closeUp.street && !ready.length ? closeUp.lies : ready).map(({ claim, odds }) =>
    button([`🎭 ${briefWorth(claim)}`, h("small", null, chance(odds, "evidence.top"))], show(claim.cards), {
      class: "small",
    }),
  );
  /** @param {string} card */
  const turnInto = (card) => edit({ cards: cards.map((each, index) => (index === place ? card : each)) });
  return [
    line(
      lie
        ? say("seat.will_show_lie", { claim: `${cardsText(prepared)} · ${worth(lie)}` })
        : text("page.how_to_prepare"),
    ),
    h("div", { class: "exhibit held-out" }, held),
    place === null ? row(offers) : cardPicker(cards[place], turnInto, () => edit({ place: null })),
    row(
      lie && button(text("button.show_real"), show(null)),
      closeUp.cards && button(text("button.lie", { hand: cardsText(cards) }), show(cards), { class: "lie" }),
    ),
  ];
}
