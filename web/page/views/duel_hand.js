// One hand of a duel: its cards, and the buttons that answer it.

import { playing } from "../commands.js";
import { briefName, briefWorth, chance, highestFirst, signed } from "../phrases.js";
import { h } from "../vendor/preact.js";
import { text } from "../wording.js";
import { lookCloser } from "./duel_close_up.js";
import { button, cardRow, classes, playingCard, row } from "./elements.js";

/** @import { DuelHandView, DuelView, Order } from "../model.js" */

/** @param {DuelView} duel @param {DuelHandView} hand */
export const markOf = (duel, hand) => "①②③④⑤"[duel.hands.findIndex((each) => each.hand === hand.hand)];

/** @param {DuelHandView} hand */
export const isOpen = ({ own, rival }) => !own.folded && !rival.folded;

/** @param {DuelHandView} hand */
export const isChangeable = (hand) => isOpen(hand) && Boolean(hand.options || hand.may_lie);

/** @param {DuelHandView} hand */
export const isSuspect = ({ rival, gain, own, pot }) =>
  Boolean(rival.shown) && (gain ?? 0) + own.put_in < pot;

/** @param {DuelHandView} hand */
export const isLieAtStake = (hand) =>
  isOpen(hand) && Boolean(hand.lie) && (hand.gain ?? 0) + hand.own.put_in > 0;

/** @param {DuelView} duel @param {DuelHandView} hand */
export function duelHand(duel, hand) {
  const mark = markOf(duel, hand);
  if (!isOpen(hand)) {
    const key = hand.own.timed_out ? "timed_out" : hand.own.folded ? "you_folded" : "rival_folded";
    const told = text(`duel.${key}`, { mark, name: briefName(duel.rival) });
    return h("li", { key: hand.hand, class: "faint" }, `${told} · ${signed(hand.gain ?? 0)}`);
  }
  const closer = button("…", () => lookCloser(duel, hand), {
    class: "small closer",
    "aria-label": text("button.duel_hand", { mark }),
  });
  const open = [...(hand.rival.shown ? [] : hand.own.open), ...hand.board];
  const rivals = [...highestFirst(hand.rival.shown?.cards ?? []), ...hand.rival.open];
  return h(
    "li",
    { key: hand.hand },
    h(
      "div",
      { class: "held-cards" },
      !hand.rival.shown && ownCards(duel, hand),
      open.length > 0 && cardRow(open, "beside"),
      rivals.length > 0 && cardRow(rivals, "rivals"),
      h("small", null, facts(duel, hand)),
    ),
    !duel.paused && row(answers(duel, hand, mark), isChangeable(hand) && closer),
  );
}

/** @param {DuelView} duel @param {DuelHandView} hand */
function ownCards(duel, { hand, real, lie, marked }) {
  if (!marked)
    return h(
      "span",
      { class: "cards" },
      highestFirst((lie ?? real).cards).map((card) => playingCard(card, { class: classes(lie && "false") })),
    );
  const toggles = real.cards.map((card, place) =>
    button(playingCard(card), playing({ kind: "duel_mark", duel: duel.number, hand, place }), {
      "aria-pressed": marked.includes(place),
    }),
  );
  return h("span", { class: classes("cards", duel.cards_shown === 5 && "exchange") }, toggles);
}

/** @param {DuelView} duel @param {DuelHandView} hand */
function facts(duel, { pot, rival, real, lie }) {
  const isBet = rival.last && ["bet", "raise"].includes(rival.last.move);
  const rivals = [
    rival.shown && briefWorth(rival.shown),
    rival.odds && chance(rival.odds, "evidence.top"),
    rival.exchanged !== null && text("evidence.drew", { count: rival.exchanged }),
    isBet && text(`deed.${rival.last?.move}`, { amount: rival.last?.total ?? 0 }),
  ].filter(Boolean);
  const own = `${briefWorth(lie ?? real)} · ${text("duel.pot", { pot })}`;
  if (rival.shown) return `${rivals.slice(0, 2).join(" · ")}\n${text("page.own_hand", { hand: own })}`;
  return rivals.length ? `${own}\n${briefName(duel.rival)}: ${rivals.join(" · ")}` : own;
}

/** @param {DuelView} duel @param {DuelHandView} hand @param {string} mark */
function answers(duel, hand, mark) {
  const about = { duel: duel.number, hand: hand.hand };
  if (hand.options) return orders(duel, hand, mark);
  if (duel.phase === "accusing")
    return (
      duel.ends_at &&
      isSuspect(hand) &&
      button(
        text("page.accuse_hand"),
        playing({ kind: "duel_accuse", duel: duel.number, hands: [hand.hand] }),
        { class: "small stop", "aria-label": text("button.duel_accuse", { mark }) },
      )
    );
  return hand.lies.map(({ claim, odds }) => {
    const isChosen = [...claim.cards].sort().join() === hand.lie?.cards.join();
    const label = [`🎭 ${briefWorth(claim)}`, h("small", null, chance(odds, "evidence.top"))];
    return button(label, playing({ kind: "duel_show", ...about, cards: isChosen ? null : claim.cards }), {
      class: "small",
      "aria-pressed": isChosen,
    });
  });
}

/** @param {DuelView} duel @param {DuelHandView} hand @param {string} mark */
function orders(duel, { hand, own, options, order: given, usual_orders: [fold, call, bet] }, mark) {
  const toCall = options?.to_call ?? 0;
  /** @param {Order} order @param {string} key @param {number} amount */
  const offer = (order, key, amount = 0) =>
    button(
      text(`button.${key}`, { mark, amount }),
      playing({ kind: "duel_order", duel: duel.number, hand, order }),
      {
        class: "small",
        "aria-pressed": given?.up_to === order.up_to,
      },
    );
  if (!own.stack) return offer(fold, "duel_ready");
  const betKey = !bet.raise_to ? "duel_call_all" : own.bet || toCall ? "duel_raise" : "duel_bet";
  return [
    offer(fold, toCall ? "duel_fold" : "duel_check"),
    offer(call, "duel_call", call.up_to - own.put_in),
    offer(bet, betKey, bet.raise_to),
  ];
}
