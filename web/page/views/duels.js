// The viewer's duels, one to a screen, and challenges.

import { playing } from "../commands.js";
import { retirement } from "../news.js";
import { briefName, claimText, costKey, name, pause, signed, time, variantName } from "../phrases.js";
import { change, me, myStanding, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { say, text } from "../wording.js";
import { handCloseUp } from "./duel_close_up.js";
import { duelHand, isChangeable, isLieAtStake, isOpen, isSuspect } from "./duel_hand.js";
import { aside, button, line, row } from "./elements.js";

/** @import { DuelOver, DuelView, GameView } from "../model.js" */

const [NEW, MOST_NAMED] = [0, 12];

/** @param {GameView} game */
export const hasDuels = (game) =>
  Boolean(state.lastDuel) ||
  Object.keys(state.duels).length > 0 ||
  (game.status === "running" && myStanding()?.retired === false && Number(game.setting_texts.duel_hands) > 0);

/** @param {GameView} game */
export function duels(game) {
  const own = Object.values(state.duels).sort(
    (one, other) => (one.ends_at ?? Infinity) - (other.ends_at ?? Infinity) || one.number - other.number,
  );
  const current =
    state.duel === NEW ? null : (state.duels[state.duel ?? NEW] ?? (state.lastDuel ? null : own[0]));
  /** @param {string} label @param {number} number */
  const tab = (label, number) =>
    button(label, () => change({ duel: number, lastDuel: null, closeUp: null }), {
      class: "small",
      "aria-pressed": number === (current?.number ?? NEW),
    });
  return [
    own.length > 0 &&
      h(
        "div",
        { class: "others" },
        own.map((each) => tab(`${each.ends_at ? "👉" : "⚔️"} ${briefName(each.rival)}`, each.number)),
        tab(text("page.new_duel"), NEW),
      ),
    current ? duel(current) : [state.lastDuel && result(state.lastDuel), challenges(game)],
  ];
}

/** @param {DuelView} view */
function duel(view) {
  const { closeUp } = state;
  const chosen = view.hands.find((each) => each.hand === closeUp?.hand && isChangeable(each));
  if (closeUp && chosen && !view.paused) return handCloseUp(view, chosen, closeUp);
  return h(
    "div",
    {
      class: "panel duel",
      "aria-label": `${text("duel.title", { name: name(view.rival) })} · ${variantName(view.variant)}`,
      role: "group",
    },
    h(
      "ul",
      null,
      view.hands.map((hand) => duelHand(view, hand)),
    ),
    view.paused ? line(pause(null)) : asked(view),
    view.ends_at && !view.paused && aside(text("duration.ends", { when: time(view.ends_at) })),
  );
}

/** @param {DuelView} view */
function asked(view) {
  const { number: duel, phase, hands, ends_at: endsAt, rival, if_caught: caught, if_wrong: wrong } = view;
  const record = view.rival_record;
  if (hands.some((hand) => hand.is_awaited || (hand.options && !hand.order)))
    return aside(text(view.is_all_antes ? "duel.no_betting" : "duel.how_to_order"));
  if (!endsAt) return line(text(`duel.waiting_${phase}`, { name: name(rival) }));
  if (phase === "accusing")
    return [
      aside(
        text("duel.accusing", { name: name(rival), count: hands.filter(isSuspect).length }),
        record.hands > 0 && ` ${text("duel.record", { lies: record.lies, hands: record.hands })}`,
        " ",
        text(wrong.ruin ? "seat.stakes_ruin" : "seat.stakes", { passing: wrong.bankroll, wrong: wrong.left }),
        hands.some(isLieAtStake) && ` ${text("seat.if_lie_stands")}`,
      ),
      row(button(text("button.pass"), playing({ kind: "duel_accuse", duel }), { class: "go" })),
    ];
  const count = hands.filter((hand) => isOpen(hand) && hand.lie).length;
  const label = text(count ? "button.duel_reveal_lies" : "button.duel_reveal", { count });
  return [
    aside(
      text(costKey("caught", caught), { keeps: caught.keeps, left: caught.left, bankroll: caught.bankroll }),
    ),
    row(button(label, playing({ kind: "duel_reveal", duel, lying: count > 0 }), { class: "go" })),
  ];
}

/** The replayer has each of its hands. @param {DuelOver} over */
function result({ gains, hands, fines, retirements, bankrolls, unsettled }) {
  const own = me() ?? 0;
  const byFines = [
    ...fines.filter(({ player }) => player === own).map(({ chips }) => -chips),
    ...fines.flatMap(({ shares }) => shares.filter(({ player }) => player === own).map(({ chips }) => chips)),
  ];
  const inAll = byFines.reduce((sum, chips) => sum + chips, gains[own]);
  const rival = Number(Object.keys(gains).find((each) => Number(each) !== own));
  const verdicts = hands.flatMap(({ shown }) => shown.filter(({ accusers }) => accusers.length));
  return h(
    "div",
    { class: "panel" },
    line(say("duel.title", { name: name(rival) }), " · ", h("b", null, signed(inAll))),
    verdicts.map(({ player, real }) =>
      line(
        real
          ? say("result.caught", { name: name(player), claim: claimText(real) })
          : say("result.honest", { name: name(player) }),
      ),
    ),
    fines.map(({ player, chips, for_lying: lied, shares }) => [
      line(say(lied ? "result.liar_fined" : "result.accuser_fined", { name: name(player), chips })),
      shares.map((share) => line(say("result.share", { name: name(share.player), chips: share.chips }))),
    ]),
    retirements.map((each) => line(retirement(each))),
    myStanding()?.retired === false && line(say("result.bankroll", { chips: bankrolls[own] })),
    Boolean(unsettled[own]) && aside(text("duel.unsettled", { change: signed(unsettled[own]) })),
  );
}

/** @param {GameView} game */
function challenges(game) {
  if (game.status !== "running" || myStanding()?.retired !== false) return null;
  const waiting = game.challenges.filter(
    ({ by, to, accepted }) => !accepted && [by, to ?? me()].includes(me()),
  );
  const rivals = game.standings.filter(({ player, retired }) => !retired && player !== me());
  return h(
    "div",
    { class: "panel" },
    line(say("duel.about"), " ", text("duel.pace")),
    waiting.map(({ number: duel, by, to }) =>
      row(
        by === me()
          ? button(
              text("button.duel_take_back", { name: to === null ? text("button.duel_anyone") : name(to) }),
              playing({ kind: "duel_answer", duel, accept: false }),
            )
          : button(
              text("button.duel_accept_from", { name: name(by) }),
              playing({ kind: "duel_answer", duel }),
              { class: "go" },
            ),
      ),
    ),
    line(text("survey.duel")),
    h(
      "div",
      { class: "others" },
      rivals
        .slice(0, MOST_NAMED)
        .map(({ player }) =>
          button(name(player), playing({ kind: "duel", rival: player }), { class: "small" }),
        ),
      button(text("button.duel_anyone"), playing({ kind: "duel", anyone: true }), { class: "small" }),
    ),
  );
}
