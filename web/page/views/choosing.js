// What a player is asked besides betting: cards to exchange or turn up, a sealed deck's numbers, and to come back.

import { play, playing } from "../commands.js";
import { cardsText, highestFirst } from "../phrases.js";
import { me } from "../state.js";
import { h } from "../vendor/preact.js";
import { say, text } from "../wording.js";
import { aside, button, line, row } from "./elements.js";

/** @import { CardChoiceView, PickedNumbers, TableView } from "../model.js" */
/** @import { Controls } from "./table.js" */

const [PLACES, BOARD_PICKS, OWN_PICKS] = [52, 5, 2];

/** @param {TableView} table @param {CardChoiceView} choice @param {string[]} cards @returns {Controls} */
export function choosing({ hand, phase }, { marked, done }, cards) {
  const isExchange = phase === "exchanging";
  const taps = { onCard: (/** @type {number} */ place) => play({ kind: "mark", place, hand }) };
  const meaning = `${phase} ${hand} ${done}`;
  if (done) {
    const key = `seat.will_${isExchange ? "exchange" : "turn_up"}${marked.length ? "" : "_none"}`;
    const chosen = cardsText(highestFirst(marked.map((place) => cards[place])));
    return {
      meaning,
      taps: isExchange ? {} : taps,
      dock: [line(text(key, { cards: chosen })), aside(text("seat.others"))],
    };
  }
  if (!isExchange)
    return { meaning, taps, dock: line(say("seat.turning_up", { card: cardsText(cards.slice(-1)) })) };
  const label = text(marked.length ? "button.exchange" : "button.stand_pat", { count: marked.length });
  return {
    meaning,
    taps,
    dock: [
      line(say("seat.exchanging")),
      row(button(label, playing({ kind: "draw", hand }), { class: "go" })),
    ],
  };
}

/** @param {TableView} table @param {PickedNumbers} picks @returns {Controls} */
export function pickingNumbers({ hand, phase }, { board, own }) {
  const isBoard = phase === "picking_board";
  const mine = isBoard ? board : (own[String(me())] ?? []);
  const count = (isBoard ? BOARD_PICKS : OWN_PICKS) - mine.length;
  const taken = [...board, ...Object.values(own).flat()];
  const places = Array.from({ length: PLACES }, (_, index) => index + 1).map((place) =>
    button(place, playing({ kind: "numbers", numbers: [place], hand }), {
      disabled: !count || taken.includes(place),
      "aria-pressed": mine.includes(place),
    }),
  );
  return {
    meaning: `${phase} ${hand}`,
    overlay: h("div", { key: phase, class: "overlay numbers" }, places),
    dock: [
      line(
        count
          ? say(isBoard ? "tournament.pick_board" : "tournament.pick_own", { count })
          : text("seat.others"),
      ),
      row(
        button(text("button.auto_pick"), playing({ kind: "autopick", on: true })),
        button(text("button.pick_for_me"), playing({ kind: "numbers", hand }), { class: "go" }),
      ),
    ],
  };
}

/** @returns {Controls} */
export function comingBack() {
  const back = button(text("button.back"), playing({ kind: "ready" }), { class: "go" });
  return { meaning: "returning", dock: [line(say("tournament.come_back")), row(back)] };
}
