// Taking in the engine's updates, and turning to whatever the player is newly asked.

import { ask } from "./connection.js";
import { reweigh, warnOfUnsentLie } from "./drafts.js";
import { refreshSheet } from "./navigation.js";
import { tellNews } from "./news.js";
import { tidy } from "./phrases.js";
import { hurry, turnToNewPrompt } from "./prompts.js";
import { giveWayIfTold, tellResult } from "./results.js";
import { playSound } from "./sounds.js";
import { change, currentTable, me, state } from "./state.js";

/** @import { HandOver, SeenTable, Update } from "./model.js" */

/** @param {Update} update @param {boolean} isFirst It has every view, and the news of a while. */
export function takeUpdate(update, isFirst) {
  const before = currentTable();
  const [day, status] = [state.game?.day, state.game?.status];
  const tables = Object.entries({ ...(isFirst || update.snapshot ? {} : state.tables), ...update.tables });
  const duels = Object.entries({ ...(isFirst || update.snapshot ? {} : state.duels), ...update.duels });
  const names = Object.entries(update.names).map(([player, written]) => [player, tidy(written)]);
  change({
    game: update.game ?? state.game,
    tables: Object.fromEntries(tables.flatMap(([id, seen]) => (seen ? [[id, seen]] : []))),
    duels: Object.fromEntries(duels.flatMap(([number, duel]) => (duel ? [[number, duel]] : []))),
    names: { ...state.names, ...Object.fromEntries(names) },
    ahead: update.now - performance.now() / 1000,
  });

  const news = update.notices.map((notice) => notice.news);
  const ends = news.flatMap((each) => (each.kind === "hand_over" ? [each] : []));
  const end = ends.findLast(({ table }) => table === before?.public.id);
  if (before && end && !(isFirst && isOvertaken(end))) tellResult(before, end);
  for (const each of news)
    if (each.kind === "duel_over" && `${me()}` in each.gains) change({ lastDuel: each });
  if (Object.values(update.duels).some((duel) => duel && !duel.timezone))
    ask({
      kind: "play",
      command: { kind: "timezone", name: Intl.DateTimeFormat().resolvedOptions().timeZone },
    });
  giveWayIfTold();
  dropWhatIsStale(before);
  tellNews(news);
  turnToNewPrompt();
  for (const each of news) if (each.kind === "time_is_short") hurry(each.table);
  if (isFirst) reweigh();
  if (day !== state.game?.day || status !== state.game?.status) refreshSheet();
  if (!isFirst && !end) playSoundOf(before, currentTable());
}

/** Another hand has begun since. @param {HandOver} end */
const isOvertaken = (end) => Boolean(state.tables[end.table]?.public.hand);

/** @param {SeenTable | undefined} before */
function dropWhatIsStale(before) {
  const [was, is] = [before?.public, currentTable()?.public];
  const isAnotherPrompt = was?.id !== is?.id || was?.prompt?.id !== is?.prompt?.id;
  const isAboutTheHand =
    state.question && !["confirm", "confirm_duel_accusation"].includes(state.question.kind);
  if (isAnotherPrompt)
    change({ suspect: null, size: null, question: isAboutTheHand ? null : state.question });
  if (before && was?.phase === "showing" && is?.phase !== "showing") warnOfUnsentLie(before);
  // A new card changes what the draft is worth.
  if (was?.hand !== is?.hand || was?.street !== is?.street || was?.phase !== is?.phase)
    change({ draft: null, sent: null });
}

/** @param {SeenTable | undefined} before @param {SeenTable | undefined} after */
function playSoundOf(before, after) {
  const [was, is] = [before?.public, after?.public];
  if (!is?.hand) return;
  if (was?.hand !== is.hand || was.street !== is.street || was.phase !== is.phase) playSound("cards");
  else if (is.pot > was.pot) playSound("chips");
}
