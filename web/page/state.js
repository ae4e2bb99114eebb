// All that the page knows. Views are functions of it, and only `change` alters it.

/** @import { Bankrolls, DuelOver, DuelView, Found, GameView, Guessed, HandHistory, HandOver, HistoryShown, LiesPage, Question, SeenTable, ShowOption, TableView, Welcome } from "./model.js" */

/**
 * @typedef {"today" | "duels" | "standings" | "hands" | "lies" | "club"} Sheet
 * @typedef {"shown" | "accused" | "verdict" | "paid"} Stage
 *
 * @typedef {object} Result A hand's end, which stays on the table while it is told.
 * @property {SeenTable} seen The table as it last was.
 * @property {HandOver} news
 * @property {Stage} stage
 * @property {boolean} isTold It may give way to the next hand.
 *
 * @typedef {object} Guess What a tap should lead to, shown until the engine has had its say.
 * @property {number} table
 * @property {number | undefined} prompt It holds only as long as this one does.
 * @property {(seen: SeenTable) => SeenTable} apply
 *
 * @typedef {object} Draft Cards that the player is thinking of showing. Nothing is chosen yet.
 * @property {number} hand
 * @property {string[]} cards
 * @property {number | null} place Of the card that is being changed.
 * @property {ShowOption[]} offers Each way to declare them, once the engine has said.
 * @property {ShowOption[]} ready Before the showdown, the ready lies.
 *
 * @typedef {object} CloseUp One hand of a duel, which is open by itself.
 * @property {number} duel
 * @property {number} hand
 * @property {number} street For which the ready lies were drawn.
 * @property {ShowOption[]} lies
 * @property {string[] | null} cards That the player is thinking of showing.
 * @property {number | null} place Of the card that is being changed.
 */

export const noGame = () => ({
  welcome: /** @type {Welcome | null} */ (null),
  game: /** @type {GameView | null} */ (null),
  tables: /** @type {{ [table: string]: SeenTable }} */ ({}),
  duels: /** @type {{ [duel: string]: DuelView }} */ ({}),
  /** The one that was chosen. */
  duel: /** @type {number | null} */ (null),
  closeUp: /** @type {CloseUp | null} */ (null),
  lastDuel: /** @type {DuelOver | null} */ (null),
  names: /** @type {{ [player: string]: string }} */ ({}),
  watched: /** @type {number | null} */ (null),
  guesses: /** @type {Guess[]} */ ([]),
  result: /** @type {Result | null} */ (null),
  draft: /** @type {Draft | null} */ (null),
  /** Of the lie that was last sent, which the view does not repeat. */
  sent: /** @type {ShowOption | null} */ (null),
  size: /** @type {{ amount: number } | null} */ (null),
  suspect: /** @type {number | null} */ (null),
  question: /** @type {Question | null} */ (null),
  sheet: /** @type {Sheet | null} */ (null),
  hands: /** @type {HistoryShown | null} */ (null),
  lies: /** @type {LiesPage | null} */ (null),
  bankrolls: /** @type {Bankrolls | null} */ (null),
  club: /** @type {Found | null} */ (null),
  /** Who the viewer thinks is lying, which no view repeats. */
  guessed: /** @type {{ hand: number, answer: Guessed } | null} */ (null),
  replay: /** @type {{ story: HandHistory, step: number } | null} */ (null),
});

export const state = {
  ...noGame(),
  link: "connecting",
  /** Seconds by which the engine's clock is ahead of `performance.now()`. */
  ahead: 0,
  toasts: /** @type {{ id: number, text: string, isAlert: boolean }[]} */ ([]),
  hasSound: false,
};

let draw = () => {};
let isDue = false;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** Changes that come together are drawn once. @param {Partial<typeof state>} changes */
export function change(changes = {}) {
  const keys = /** @type {(keyof typeof state)[]} */ (Object.keys(changes));
  if (keys.length && keys.every((key) => state[key] === changes[key])) return;
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

export const me = () => state.welcome?.player ?? null;

export const myStanding = () => state.game?.standings.find(({ player }) => player === me());

/** @param {TableView} table */
export const mySeat = (table) => table.seats.find(({ player }) => player === me());

/** The one that was chosen, or else the viewer's own, or else the GM's. With the guesses at it. */
export function currentTable() {
  const open = Object.values(state.tables);
  const seen =
    open.find((each) => each.public.id === state.watched) ??
    open.find((each) => mySeat(each.public)) ??
    open.find((each) => !each.public.private);
  return state.guesses
    .filter(({ table, prompt }) => table === seen?.public.id && prompt === seen.public.prompt?.id)
    .reduce((guessed, { apply }) => guessed && apply(guessed), seen);
}

/** With no table to show, it is one of the sheets. @returns {Sheet | null} */
export function currentSheet() {
  if (state.sheet || state.result || currentTable()) return state.sheet;
  if (state.game?.status === "finished") return "standings";
  return Object.keys(state.duels).length || state.lastDuel ? "duels" : "today";
}
