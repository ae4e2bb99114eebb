// The engine's questions, and a suspect's evidence. Each lies over the table until it is answered or dismissed.

import { clock } from "../clocks.js";
import { playing } from "../commands.js";
import { chance, costKey, highestFirst, name, names, worth } from "../phrases.js";
import { change, currentTable, me, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { say, text } from "../wording.js";
import { evidence } from "./accusing.js";
import { isLieAtStake, isSuspect, markOf } from "./duel_hand.js";
import { aside, button, cardRow, line, row } from "./elements.js";

/** @import { Confirm, ConfirmAccusation, ConfirmLie, Question } from "../model.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */

const dismiss = () => change({ question: null, suspect: null });

export function dialog() {
  const content = state.question ? question(state.question) : suspectsEvidence();
  if (!content) return null;
  const prompt = ["confirm", "confirm_duel_accusation"].includes(state.question?.kind ?? "")
    ? null
    : currentTable()?.public.prompt;
  return h(
    "dialog",
    {
      key: JSON.stringify(state.question?.yes ?? state.suspect),
      "aria-labelledby": "dialog-title",
      ref: open,
      onCancel: dismiss,
      onClick: (/** @type {Event} */ { target, currentTarget }) => target === currentTarget && dismiss(),
    },
    prompt && clock(prompt),
    h("div", { class: "controls" }, content),
  );
}

/** @param {HTMLDialogElement | null} node */
function open(node) {
  if (node && !node.open) node.showModal();
}

function suspectsEvidence() {
  const seen = currentTable();
  const choice = seen?.own?.accusing;
  const suspect = choice?.suspects.find(({ player }) => player === state.suspect);
  return seen && choice && suspect && evidence(seen.public, choice, suspect);
}

/** @param {Question} asked */
function question(asked) {
  /** @param {ComponentChildren} words @param {string} yes @param {ComponentChildren} more */
  const asking = (words, yes, more = null) => [
    h("div", { id: "dialog-title", class: "question" }, words),
    more,
    row(
      button(text("button.no"), dismiss),
      button(yes, playing(/** @type {any} */ (asked.yes)), {
        class: asked.kind === "confirm_lie" ? "lie" : "stop",
      }),
    ),
  ];
  switch (asked.kind) {
    case "confirm_move": {
      const amount = asked.price + (asked.yes.move === "allin" ? asked.in_already : 0);
      const [key, facts] = [`confirm.${asked.yes.move}`, { name: name(me() ?? 0), amount }];
      return asking(line(say(key, facts)), text(`${key}_yes`, facts));
    }
    case "confirm_lie":
      return asking(lie(asked), text("confirm.lie_yes"));
    case "confirm_accusation":
      return asking(accusation(asked), text("page.yes_accuse"), othersToAccuse(asked));
    case "confirm_duel_accusation": {
      const { keeps, left, bankroll } = asked.duel.if_wrong;
      const words = [
        line(say("duel.accuse", { count: asked.yes.hands?.length ?? 0, chips: asked.if_right })),
        line(say(costKey("wrong", asked.duel.if_wrong), { keeps, left, bankroll })),
        asked.duel.hands.some(isLieAtStake) && aside(say("seat.if_lie_stands")),
      ];
      const more = asked.duel.hands
        .filter((hand) => isSuspect(hand) && !asked.yes.hands?.includes(hand.hand))
        .map((hand) =>
          button(
            text("button.duel_accuse_too", { mark: markOf(asked.duel, hand) }),
            playing({ ...asked.yes, hands: [...(asked.yes.hands ?? []), hand.hand], confirmed: false }),
            { class: "small" },
          ),
        );
      return asking(words, text("button.duel_yes"), h("div", { class: "others" }, more));
    }
    case "confirm": {
      const [key, facts] = [
        `confirm.${asked.yes.kind}`,
        { player: asked.player === null ? "" : name(asked.player) },
      ];
      return asking([line(say(key, facts)), consequences(asked)], text(`${key}_yes`, facts));
    }
  }
}

/** @param {ConfirmLie} asked */
function lie({ offer, first, if_caught: cost, lies_out: when }) {
  return [
    first && line(say("page.first_lie")),
    h("div", { class: "exhibit" }, cardRow(highestFirst(offer.claim.cards))),
    line(h("b", null, worth(offer.claim))),
    aside(
      text(offer.claim.cards.length === 5 ? "page.odds_fresh" : "page.odds", { odds: chance(offer.odds) }),
    ),
    offer.jackpot && line(say("seat.jackpot")),
    offer.betrays && line(say("seat.betrays")),
    line(
      say(costKey("caught", cost), { keeps: cost.keeps, left: cost.left, bankroll: cost.bankroll }),
      " ",
      text(`lies.out_${when}`),
    ),
  ];
}

/** @param {ConfirmAccusation} asked */
function accusation({ accused, if_wrong: cost }) {
  const facts = {
    names: names(accused.map(({ player }) => player)),
    chips: accused[0].if_right,
    cost: "",
  };
  return [
    line(say("confirm.accusation", facts)),
    accused.length > 1 && line(text("page.accuse_several")),
    line(say(costKey("wrong", cost), { keeps: cost.keeps, left: cost.left, bankroll: cost.bankroll })),
    currentTable()?.own?.accusing?.lying && aside(say("seat.if_lie_stands")),
  ];
}

/** @param {ConfirmAccusation} asked */
function othersToAccuse({ yes, others }) {
  const more = others.map(({ seat, player }) =>
    button(`+ ${name(player)}`, playing({ ...yes, seats: [...(yes.seats ?? []), seat], confirmed: false }), {
      class: "small",
      "aria-label": text("button.accuse_too", { name: name(player) }),
    }),
  );
  return more.length > 0 && [aside(text("page.accuse_too")), h("div", { class: "others" }, more)];
}

/** @param {Confirm} asked */
const consequences = (asked) =>
  asked.consequences.map(({ effect, players, chips }) =>
    line(say(`effect.${effect}`, { names: names(players), chips })),
  );
