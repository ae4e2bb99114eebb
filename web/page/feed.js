// Taking in the engine's updates, and turning to whatever the player is newly asked.

import { refreshSheet } from "./navigation.js";
import { tellNews } from "./news.js";
import { tidy } from "./phrases.js";
import { giveWayIfTold, tellResult } from "./results.js";
import { playSound } from "./sounds.js";
import { asksMe, change, currentSheet, currentTable, me, state } from "./state.js";
import { vibrate } from "./telegram.js";

/** @import { HandOver, PromptShown, SeenTable, Update } from "./model.js" */

/** The prompts that the page has turned to. */
let turnedTo = new Set();
/** And those that it has shown. */
let shown = new Set();

/** @param {Update} update @param {boolean} isFirst It has every view, and the news of a while. */
export function takeUpdate(update, isFirst) {
  const before = currentTable();
  const [day, status] = [state.game?.day, state.game?.status];
  const tables = Object.entries({ ...(isFirst || update.snapshot ? {} : state.tables), ...update.tables });
  const names = Object.entries(update.names).map(([player, written]) => [player, tidy(written)]);
  change({
    game: update.game ?? state.game,
    tables: Object.fromEntries(tables.flatMap(([id, seen]) => (seen ? [[id, seen]] : []))),
    names: { ...state.names, ...Object.fromEntries(names) },
    ahead: update.now - performance.now() / 1000,
  });

  const news = update.notices.map((notice) => notice.news);
  const ends = news.flatMap((each) => (each.kind === "hand_over" ? [each] : []));
  const end = ends.findLast(({ table }) => table === before?.public.id);
  if (before && end && !(isFirst && isOvertaken(end))) tellResult(before, end);
  giveWayIfTold();
  dropWhatIsStale(before);
  tellNews(news);
  turnToNewPrompts();
  if (day !== state.game?.day || status !== state.game?.status) refreshSheet();
  if (!isFirst && !end) playSoundOf(before, currentTable());
}

/** Called after each drawing. @returns {PromptShown[]} Those that have been on the screen, and still stand. */
export function noteShownPrompts() {
  const sheet = currentSheet();
  const inView = (/** @type {PromptShown} */ { table }) =>
    table === null ? sheet === "today" : !sheet && !state.result && table === currentTable()?.public.id;
  const standing = promptsForMe().filter((each) => shown.has(keyOf(each)) || inView(each));
  if (standing.some((each) => !shown.has(keyOf(each)))) {
    vibrate();
    playSound("turn");
  }
  shown = new Set(standing.map(keyOf));
  return standing;
}

/** Another hand has begun since. @param {HandOver} end */
const isOvertaken = (end) => Boolean(state.tables[end.table]?.public.hand);

/** @param {PromptShown} prompt */
const keyOf = ({ table, prompt, restarts }) => [state.game?.id, table, prompt, restarts].join();

/** @returns {PromptShown[]} */
function promptsForMe() {
  const { game, tables } = state;
  const pick = game?.pick?.leader === me() && !game.paused ? [{ id: null, prompt: game.pick.prompt }] : [];
  const asking = Object.values(tables).map((seen) => seen.public);
  return [...pick, ...asking.filter(asksMe)].flatMap(({ id, prompt }) =>
    prompt ? [{ table: id, prompt: prompt.id, restarts: prompt.restarts }] : [],
  );
}

function turnToNewPrompts() {
  const prompts = promptsForMe();
  const fresh = prompts.findLast((each) => !turnedTo.has(keyOf(each)));
  turnedTo = new Set(prompts.map(keyOf));
  if (!fresh) return;
  change(
    fresh.table === null
      ? { sheet: "today", replay: null }
      : { sheet: null, replay: null, watched: fresh.table },
  );
}

/** @param {SeenTable | undefined} before */
function dropWhatIsStale(before) {
  const [was, is] = [before?.public, currentTable()?.public];
  const isAnotherPrompt = was?.id !== is?.id || was?.prompt?.id !== is?.prompt?.id;
  const isAboutTheHand = state.question && state.question.kind !== "confirm";
  if (isAnotherPrompt)
    change({ suspect: null, size: null, question: isAboutTheHand ? null : state.question });
  // A new card changes what the draft is worth.
  if (was?.hand !== is?.hand || was?.street !== is?.street || was?.phase !== is?.phase)
    change({ draft: null });
}

/** @param {SeenTable | undefined} before @param {SeenTable | undefined} after */
function playSoundOf(before, after) {
  const [was, is] = [before?.public, after?.public];
  if (!is?.hand) return;
  if (was?.hand !== is.hand || was.street !== is.street || was.phase !== is.phase) playSound("cards");
  else if (is.pot > was.pot) playSound("chips");
}
