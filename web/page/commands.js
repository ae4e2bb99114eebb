// Sending what the player has tapped, and showing it at once.

import { ask } from "./connection.js";
import { guessAt } from "./guesses.js";
import { toast } from "./news.js";
import { hashtag, names, refusal } from "./phrases.js";
import { change, currentTable, state } from "./state.js";
import { text } from "./wording.js";

/** @import { Answer, PageCommand } from "./model.js" */

/** An answer can come a moment before the update that shows it. */
const FOR_THE_UPDATE_MS = 1000;
const SEEN_AT_THE_TABLE = ["announced", "away", "ready", "more_time", "duel_over"];

/** @param {PageCommand} command @returns {Promise<Answer | null>} */
export async function play(command) {
  const seen = currentTable();
  const apply = seen && guessAt(seen, command);
  const guess = apply && { table: seen.public.id, prompt: seen.public.prompt?.id, apply };
  const takeBack = () => change({ guesses: state.guesses.filter((each) => each !== guess) });
  change({ question: null, suspect: null, guesses: guess ? [...state.guesses, guess] : state.guesses });

  const reply = await ask({ kind: "play", command });
  const answer = reply.kind === "answered" ? reply.answer : null;
  if (reply.kind === "failed") toast(text(`trouble.${reply.why}`), { isAlert: true });
  if (answer && tell(answer)) setTimeout(takeBack, FOR_THE_UPDATE_MS);
  else takeBack();
  return answer;
}

/** @param {PageCommand} command */
export const playing = (command) => () => play(command);

/** @param {Answer} answer @returns {boolean} Whether the command was carried out. */
function tell(answer) {
  switch (answer.kind) {
    case "refusal":
      toast(refusal(answer), { isAlert: true });
      return false;
    case "confirm":
    case "confirm_move":
    case "confirm_lie":
    case "confirm_accusation":
    case "confirm_duel_accusation":
      change({ question: answer });
      return false;
    case "inviting":
      toast(
        answer.invited.length
          ? text("survey.invited", { names: names(answer.invited) })
          : text("survey.all_invited", { tag: hashtag(answer.tag) }),
      );
      return true;
    case "duel_shown":
      change({ duel: answer.duel.number, lastDuel: null });
      return true;
    case "will_show":
      change({ draft: null });
      return true;
    case "done":
      if (!SEEN_AT_THE_TABLE.includes(answer.result)) toast(text(`done.${answer.result}`));
      return true;
    default:
      return true;
  }
}
