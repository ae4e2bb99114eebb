// Lie or true? Whoever cannot accuse taps the hand that they doubt.

import { play } from "../commands.js";
import { name } from "../phrases.js";
import { change, state } from "../state.js";
import { say, text } from "../wording.js";
import { aside, button, line, row } from "./elements.js";

/** @import { TableView } from "../model.js" */

/** @param {TableView} table @param {number} hand @returns {import("./table.js").Controls} */
export function guessing({ id, seats }, hand) {
  const made = state.guessed?.hand === hand ? state.guessed.answer : null;
  /** @param {number | null} player */
  async function guess(player) {
    const seat = seats.find((each) => each.player === player)?.seat ?? null;
    const answer = await play({ kind: "guess", table: id, hand, seat });
    if (answer?.kind === "guessed") change({ guessed: { hand, answer } });
  }
  const told =
    made &&
    (made.suspect === null ? text("guess.all_true") : text("guess.a_lie", { name: name(made.suspect) }));
  return {
    meaning: `guessing ${hand}`,
    taps: { suspects: seats.filter(({ shown }) => shown).map(({ player }) => player), onSuspect: guess },
    dock: [
      line(told ?? say("page.lie_or_true")),
      aside(text(made ? `guess.scored_${made.lies_out}` : "page.how_to_guess")),
      row(button(text("button.guess_true"), () => guess(null), { "aria-pressed": made?.suspect === null })),
    ],
  };
}
