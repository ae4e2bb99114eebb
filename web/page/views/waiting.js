// The dock while nothing is asked of the viewer: how things stand, and what they can settle in advance.

import { playing } from "../commands.js";
import { edit } from "../drafts.js";
import { cardsText, highestFirst, name, names, some, variantName } from "../phrases.js";
import { me, mySeat, myStanding, state } from "../state.js";
import { say, text } from "../wording.js";
import { aside, button, line, row } from "./elements.js";

/** @import { EarlyMove, EarlyMoveView, PrivateTableView, SeenTable, TableView } from "../model.js" */

const MOST_NAMED = 2;

/** @param {SeenTable} seen @returns {import("./table.js").Controls} */
export function waiting(seen) {
  const { public: table, own } = seen;
  const [early, choice] = [own?.early, own?.showing];
  const lie =
    choice?.chose_a_lie &&
    choice.chosen &&
    text("seat.will_show_lie", { claim: cardsText(highestFirst(choice.chosen.cards)) });
  return {
    meaning: `waiting ${table.id} ${early && Object.values(early.stand)} ${table.private?.proposal}`,
    taps: choice?.may_lie ? { onCard: (place) => edit(seen, place) } : {},
    dock: [
      line(status(table)),
      aside(lie ? [lie, choice.useless && ["\n", say("seat.weaker")]] : hint(seen)),
      early ? row(early.moves.map((move) => queueButton(early, move))) : atLeisure(table),
    ],
  };
}

/** @param {TableView} table */
function status({ held, turn, phase, jackpot_shown: isJackpot, tournament }) {
  if (held) return say(`table.held_${held}`);
  if (turn && turn.player !== me())
    return say(turn.player < 0 ? "table.robot_turn" : "table.turn", { name: name(turn.player) });
  if (phase === "betting") return "…";
  return say(isJackpot ? "table.jackpot_shown" : `table.${phase}`, {
    names: some(tournament?.awaited ?? [], MOST_NAMED),
  });
}

/** @param {SeenTable} seen */
function hint({ public: table, own }) {
  const seat = mySeat(table);
  if (own?.early?.queued) return text(`seat.queued_${own.early.queued}`);
  if (own?.showing?.may_lie) return text("page.how_to_prepare");
  if (table.tournament?.out.some((each) => each === me())) return text("tournament.you_are_out");
  if (table.private?.proposal)
    return text("table.proposal", {
      names: names(table.private.agreed),
      variant: variantName(table.private.proposal),
    });
  if (seat && !seat.dealt_in && table.pot) return text(seat.chips ? "seat.not_dealt" : "seat.no_chips");
  return table.hand === null ? say(`about.${table.variant}`) : null;
}

/** Tapping the one that is queued takes it back. @param {EarlyMoveView} early @param {EarlyMove} move */
function queueButton({ stand, queued, to_call: price }, move) {
  const isQueued = move === queued || (move === "fold" && queued === "check_fold");
  const command = /** @type {const} */ ({ kind: "queue", stand, move: isQueued ? null : move });
  return button(text(`button.queue_${move}`, { amount: price }), playing(command), {
    class: "queue",
    "aria-pressed": isQueued,
  });
}

/** @param {TableView} table */
function atLeisure(table) {
  if (table.tournament?.out.some((each) => each === me()))
    return row(button(text("button.side_game_over"), playing({ kind: "ready" })));
  if (table.compulsory || myStanding()?.retired !== false) return null;
  if (!mySeat(table))
    return row(
      button(text("button.sit"), playing({ kind: "sit", table: table.private?.tag ?? 0 }), { class: "go" }),
    );
  if (table.private?.proposal && !table.private.agreed.some((each) => each === me()))
    return row(proposal(table.private));
  const isAlone =
    table.private &&
    table.seats.length < 2 &&
    state.game?.standings.some(({ player }) => player >= 0 && player !== me());
  return row(
    button(text("button.leave"), playing({ kind: "leave", table: table.id })),
    isAlone &&
      button(text("button.invite_everyone"), playing({ kind: "invite", everyone: true }), { class: "go" }),
  );
}

/** @param {PrivateTableView} table */
function proposal({ proposal: proposed, next_variant: present }) {
  return [
    ["button.keep_variant", present],
    ["button.agree", proposed ?? present],
  ].map(([key, variant]) =>
    button(text(key, { variant: variantName(variant) }), playing({ kind: "variant", variant })),
  );
}
