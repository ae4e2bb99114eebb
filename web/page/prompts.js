// What the player is asked: turning the page to it, and knowing when it has been shown.

import { playSound } from "./sounds.js";
import { change, currentSheet, currentTable, me, state } from "./state.js";
import { vibrate } from "./telegram.js";

/** @import { Prompt, PromptShown, SeenTable } from "./model.js" */

/**
 * @typedef {object} Asking
 * @property {number | null} table Null is the leader's pick.
 * @property {Prompt} prompt
 * @property {boolean} isOpen The player has neither answered it nor queued an answer.
 */

let turnedTo = new Set();
let shown = new Set();

/** A prompt at a table that still wants an answer, while the page shows something else. */
export const overlooked = () =>
  askings().find((each) => each.isOpen && each.table !== null && !isInView(each));

/** It never takes the page from a question that is open there. The new one then has to wait its turn. */
export function turnToNewPrompt() {
  const open = askings().filter(({ isOpen }) => isOpen);
  const next =
    open.find((each) => isInView(each) && each.table !== null) ??
    open.find((each) => !turnedTo.has(keyOf(each)));
  turnedTo = new Set(
    askings()
      .filter((each) => turnedTo.has(keyOf(each)))
      .map(keyOf),
  );
  if (!next) return;
  turnedTo.add(keyOf(next));
  turnTo(next.table);
}

/** @param {number | null} table */
export function turnTo(table) {
  change(table === null ? { sheet: "today", replay: null } : { sheet: null, replay: null, watched: table });
}

/** The chat's warning that time is short, for someone whose chat is quiet. @param {number} table */
export function hurry(table) {
  if (!askings().some((each) => each.isOpen && each.table === table)) return;
  turnTo(table);
  callAttention();
}

/** Called after each drawing. @returns {PromptShown[]} Those that have been on the screen, or need not be. */
export function noteShownPrompts() {
  const standing = askings().filter(
    (each) => shown.has(keyOf(each)) || !each.isOpen || (isInView(each) && !state.result),
  );
  if (standing.some((each) => each.isOpen && !shown.has(keyOf(each)))) callAttention();
  shown = new Set(standing.map(keyOf));
  return standing.map(({ table, prompt }) => ({ table, prompt: prompt.id, restarts: prompt.restarts }));
}

function callAttention() {
  vibrate();
  playSound("turn");
}

/** @param {Asking} asking */
function isInView({ table }) {
  return table === null ? currentSheet() === "today" : !currentSheet() && table === currentTable()?.public.id;
}

/** @param {Asking} asking */
const keyOf = ({ table, prompt }) => [state.game?.id, table, prompt.id, prompt.restarts].join();

/** A turn comes first, since missing one can fold a hand. @returns {Asking[]} */
function askings() {
  const { game, tables } = state;
  const atTables = Object.values(tables)
    .sort((one, other) => Number(other.public.turn !== null) - Number(one.public.turn !== null))
    .flatMap((seen) => {
      const { id, prompt, paused } = seen.public;
      return !paused && prompt?.asked.some((each) => each === me())
        ? [{ table: id, prompt, isOpen: wantsAnswer(seen) }]
        : [];
    });
  const pick = game?.pick && game.pick.leader === me() && !game.paused ? game.pick : null;
  return pick ? [...atTables, { table: null, prompt: pick.prompt, isOpen: true }] : atTables;
}

/** @param {SeenTable} seen */
function wantsAnswer({ public: table, own }) {
  if (table.turn) return !own?.early?.queued;
  if (table.tournament) return table.tournament.awaited.some((each) => each === me());
  return own?.accusing ? own.accusing.accused === null : !(own?.choosing ?? own?.showing)?.done;
}
