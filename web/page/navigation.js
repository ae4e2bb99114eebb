// Going between the table, the sheets around it and the replayer, and reading what a sheet needs.

import { ask, switchTo } from "./connection.js";
import { toast } from "./news.js";
import { clearResult } from "./results.js";
import { change, currentSheet, currentTable, noGame, state } from "./state.js";
import { text } from "./wording.js";

/** @import { Read } from "./model.js" */
/** @import { Sheet } from "./state.js" */

/** What the back button would change, or null if it has nothing to close. @returns {Partial<typeof state> | null} */
export function wayBack() {
  const { question, suspect, replay, sheet, draft, closeUp } = state;
  if (question || suspect !== null) return { question: null, suspect: null };
  if (replay) return { replay: null };
  if (closeUp && currentSheet() === "duels") return { closeUp: null };
  if (sheet === "club") return { sheet: "standings" };
  if (sheet) return currentTable() || state.result ? { sheet: null } : null;
  if (!draft) return null;
  return { draft: draft.place === null ? null : { ...draft, place: null } };
}

export function goBack() {
  const changes = wayBack();
  if (changes) change(changes);
}

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  change({ sheet, replay: null });
  refreshSheet();
}

export async function refreshSheet() {
  const sheet = state.game?.status === "finished" ? (state.sheet ?? "standings") : currentSheet();
  if (sheet === "standings") change({ bankrolls: (await read("bankrolls"))?.bankrolls ?? state.bankrolls });
  if (sheet === "hands") await readHands(null);
  if (sheet === "club") change({ club: (await read("club")) ?? state.club });
  if (sheet === "lies") await readLies(null);
}

/** From the latest, or else on from that hand. @param {number | null} upTo */
export async function readHands(upTo) {
  const page = (await read("hands", upTo))?.hands;
  const later = state.hands?.stories.filter(({ hand }) => hand > (upTo ?? Infinity)) ?? [];
  if (page) change({ hands: { ...page, stories: [...later, ...page.stories] } });
}

/** @param {number | null} upTo */
export async function readLies(upTo) {
  const page = (await read("lies", upTo))?.lies;
  const later = state.lies?.lies.filter(({ hand }) => hand > (upTo ?? Infinity)) ?? [];
  if (page) change({ lies: { ...page, lies: [...later, ...page.lies] } });
}

/** @param {number} hand */
export async function replayHand(hand) {
  const [story] = (await read("hands", hand))?.hands?.stories ?? [];
  if (story?.hand === hand) change({ replay: { story, step: 0 } });
  else toast(text("page.no_such_hand"), { isAlert: true });
}

/** @param {number} table */
export function watch(table) {
  clearResult();
  change({ watched: table, sheet: null });
}

/** @param {number} game */
export function openGame(game) {
  clearResult();
  change(noGame());
  switchTo(game);
}

/** @param {Read["what"]} what @param {number | null} upTo */
async function read(what, upTo = null) {
  const reply = await ask({ kind: "read", what, up_to: upTo });
  if (reply.kind === "failed")
    toast(text(reply.why === "too_fast" ? "trouble.too_fast" : "page.not_read"), { isAlert: true });
  return reply.kind === "found" ? reply : null;
}
