// Accusing: the rivals' hands can be tapped, and each has its evidence.

import { playing } from "../commands.js";
import { briefName, chance, highestFirst, name, names, percent, worth } from "../phrases.js";
import { change, mySeat } from "../state.js";
import { h } from "../vendor/preact.js";
import { number, say, text } from "../wording.js";
import { aside, button, cardRow, line, row } from "./elements.js";

/** @import { AccusationView, Conduct, SeatSummary, Suspect, TableView } from "../model.js" */

/** @param {TableView} table @param {AccusationView} choice @returns {import("./table.js").Controls} */
export function accusing(table, { accused, suspects, if_wrong: cost, lying }) {
  const meaning = `accusing ${table.hand} ${accused}`;
  if (accused)
    return {
      meaning,
      dock: line(text(accused.length ? "seat.accused" : "seat.passed", { names: names(accused) })),
    };
  return {
    meaning,
    taps: { suspects: suspects.map(({ player }) => player), onSuspect: (suspect) => change({ suspect }) },
    dock: [
      line(say(table.jackpot_shown ? "seat.jackpot_shown" : "seat.accusing")),
      aside(text(mySeat(table) ? "page.how_to_accuse" : "seat.from_outside")),
      aside(
        say(cost.ruin ? "seat.stakes_ruin" : "seat.stakes", { passing: cost.bankroll, wrong: cost.left }),
        lying && ["\n", say("seat.if_lie_stands")],
      ),
      row(button(text("button.pass"), playing({ kind: "accuse", hand: table.hand }), { class: "go" })),
    ],
  };
}

/** @param {TableView} table @param {AccusationView} choice @param {Suspect} suspect */
export function evidence(
  table,
  { if_wrong: cost, lying },
  { player, seat, if_right: ifRight, break_even: breakEven },
) {
  const rival = table.seats.find((each) => each.player === player);
  if (!rival?.shown) return null;
  const open = [...rival.open, ...table.board];
  /** @param {string} key @param {string} figure @param {string} look */
  const outcome = (key, figure, look) =>
    h("div", { class: look }, h("dt", null, text(key)), h("dd", null, figure));
  return [
    h("h2", { id: "dialog-title" }, name(player)),
    h(
      "div",
      { class: "exhibit" },
      cardRow(highestFirst(rival.shown.cards)),
      open.length > 0 && cardRow(open, "beside"),
    ),
    line(h("b", null, worth(rival.shown))),
    h(
      "ul",
      { class: "facts" },
      factsAbout(rival).map((fact) => fact && h("li", null, fact)),
    ),
    h(
      "dl",
      { class: "outcomes" },
      outcome("page.if_a_lie", number(ifRight), "gain"),
      outcome("page.if_you_pass", number(cost.bankroll), ""),
      outcome("page.if_true", cost.ruin ? text("page.out") : number(cost.left), "loss"),
    ),
    breakEven !== 0 &&
      aside(
        breakEven === null ? text("seat.never_pays") : say("seat.how_sure", { sure: percent(breakEven) }),
      ),
    lying && aside(say("seat.if_lie_stands")),
    row(
      button(text("button.close"), () => change({ suspect: null })),
      button(
        text("button.accuse", { name: briefName(player) }),
        playing({ kind: "accuse", seats: [seat], hand: table.hand }),
        { class: "stop" },
      ),
    ),
  ];
}

/** @param {SeatSummary} rival */
function factsAbout({ odds, exchanged, record, conduct }) {
  return [
    odds !== null && text(exchanged === null ? "page.odds" : "page.odds_fresh", { odds: chance(odds) }),
    record?.hands ? text("stats.record", { ...record }) : text("page.no_record"),
    exchanged !== null && text("page.exchanged", { count: exchanged }),
    conduct && text("page.conduct", { conduct: betting(conduct) }),
  ];
}

/** @param {Conduct} conduct */
function betting({ raises, calls }) {
  if (raises) return text(raises === 2 ? "evidence.raised_twice" : "evidence.raised", { count: raises });
  return text(calls ? "evidence.called" : "evidence.checked");
}
