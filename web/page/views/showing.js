// Choosing what to show: the real cards, a ready lie, or any cards at all.

import { playing } from "../commands.js";
import { draftAt, edit, falseCards, heldCards, reweigh, sendLie, take, turnInto } from "../drafts.js";
import { briefWorth, cardsText, chance, highestFirst, RANKS, rankText, SUITS } from "../phrases.js";
import { change, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { say, text } from "../wording.js";
import { aside, button, cardRow, classes, line, row, suitMark } from "./elements.js";

/** @import { HandClaim, SeenTable, ShowChoiceView, ShowOption } from "../model.js" */
/** @import { Draft } from "../state.js" */

/** @param {SeenTable} seen @param {ShowChoiceView} choice @returns {import("./table.js").Controls} */
export function showing(seen, choice) {
  const { hand, phase } = seen.public;
  const [draft, real] = [draftAt(seen), seen.own?.real?.cards ?? []];
  const isLie = falseCards(heldCards(seen), real).includes(true);
  const truths = choice.honest.map((claim) => truthButton(hand, claim, choice));
  const meaning = `showing ${hand} ${phase}`;
  if (!choice.may_lie)
    return { meaning, dock: [line(say("seat.must_show")), truths.length > 1 && row(truths)] };

  const settled = !draft && choice.chosen && (choice.done || !choice.useless);
  const offers =
    draft?.offers ??
    (choice.chosen ? [{ claim: choice.chosen, odds: 1, jackpot: false, betrays: false }] : []);
  const lies = offers.map((offer) => lieButton(hand, offer, offers.length > 1));
  const cancel = phase !== "showing" && button(text("button.close"), () => change({ draft: null }));
  const decision = settled
    ? h("p", { class: "settled" }, text(isLie ? "page.will_lie" : "page.will_be_true"))
    : row(cancel, !isLie ? truths : lies.length ? lies : button("🎭 …", reweigh));
  return {
    meaning,
    taps: { onCard: (place) => edit(seen, place) },
    overlay:
      draft &&
      draft.place !== null &&
      cardPicker(draft.cards[draft.place], turnInto, () => change({ draft: { ...draft, place: null } })),
    dock: [
      h(
        "div",
        { class: "readout" },
        isLie
          ? risk(choice, draft)
          : [
              line(say("page.showing")),
              aside(text(seen.public.high_low ? "page.declaring" : "page.how_to_lie")),
            ],
      ),
      readyHands(seen, real, draft?.ready.length ? draft.ready : choice.lies),
      decision,
    ],
  };
}

/** @param {ShowChoiceView} choice @param {Draft | null} draft */
function risk({ if_caught: cost, lies_out: when, useless, chosen }, draft) {
  const isSent = chosen && state.sent && !falseCards(chosen.cards, state.sent.claim.cards).includes(true);
  const offer = draft ? draft.offers[0] : isSent ? state.sent : null;
  const warning = offer?.betrays ? "page.betrays" : offer?.jackpot ? "page.jackpot" : null;
  const ruin = cost.bankroll ? "page.caught_ruin" : "page.caught_all_in";
  const fine = cost.ruin ? ruin : cost.bankroll ? "page.caught" : "cost.nothing";
  return [
    line(offer ? text("page.odds", { odds: chance(offer.odds) }) : "\u00a0"),
    line(say(fine, { left: cost.left, bankroll: cost.bankroll })),
    aside(
      useless && !draft
        ? say("seat.weaker")
        : text(warning ?? (draft ? "page.not_sent_yet" : `lies.out_${when}`)),
    ),
  ];
}

/** @param {SeenTable} seen @param {string[]} real @param {ShowOption[]} lies */
function readyHands(seen, real, lies) {
  const held = cardsText(highestFirst(heldCards(seen)));
  /** @param {string} label @param {string[]} cards @param {ShowOption[]} offers */
  const choice = (label, cards, offers) => {
    const sorted = highestFirst(cards);
    const more = {
      class: classes("ready", offers.length > 0 && "untrue"),
      "aria-pressed": cardsText(sorted) === held,
    };
    return button([cardRow(sorted), h("span", null, label)], () => take(seen, cards, offers), more);
  };
  return row(
    choice(text("page.real"), real, []),
    lies.map((lie) => choice(briefWorth(lie.claim), lie.claim.cards, [lie])),
  );
}

/** @param {number | null} hand @param {HandClaim} claim @param {ShowChoiceView} choice */
function truthButton(hand, { side }, { chosen, chose_a_lie: lied }) {
  const isChosen = chosen !== null && !lied && chosen.side === side;
  return button(
    text(side ? `button.real_${side}` : "button.show_real"),
    playing({ kind: "show", hand, side }),
    { class: classes("go", isChosen && "chosen") },
  );
}

/** @param {number | null} hand @param {ShowOption} offer @param {boolean} isOneOfSeveral */
function lieButton(hand, offer, isOneOfSeveral) {
  const { claim, odds } = offer;
  const label = isOneOfSeveral
    ? [text(`page.lie_${claim.side}`), h("small", null, chance(odds, "evidence.top"))]
    : text("button.lie", { hand: briefWorth(claim) });
  return button(label, () => sendLie(hand, offer), {
    class: "lie",
  });
}

/**
 * A rank or a suit takes effect at once, and the other half of the card stays.
 * @param {string} card @param {(card: string) => unknown} onPick @param {() => unknown} onClose
 */
export function cardPicker([rank, suit], onPick, onClose) {
  const ranks = [...RANKS]
    .reverse()
    .map((each) => button(rankText(each), () => onPick(each + suit), { "aria-pressed": each === rank }));
  const suits = Object.keys(SUITS).map((each) =>
    button(suitMark(each), () => onPick(rank + each), {
      "aria-pressed": each === suit,
      "aria-label": SUITS[each],
    }),
  );
  const close = button("✓", onClose, {
    class: "done",
    "aria-label": text("button.close"),
  });
  return h(
    "div",
    { class: "overlay picker", role: "group", "aria-label": text("page.picker") },
    ranks,
    close,
    h("div", { class: "row" }, suits),
  );
}
