// What each tap should lead to. A guess can be laid over a view that already shows it, and changes nothing then.

import { me } from "./state.js";

/** @import { Act, OwnView, PageCommand, PickNumbers, SeenTable, Turn } from "./model.js" */
/** @typedef {(seen: SeenTable) => SeenTable} Apply */

/** @param {SeenTable} tapped The view that the player had before them. @param {PageCommand} command @returns {Apply | null} */
export function guessAt(tapped, command) {
  const { own, public: table } = tapped;
  switch (command.kind) {
    case "act":
      return table.turn && (command.move !== "allin" || command.confirmed) ? move(table.turn, command) : null;
    case "queue":
      return withOwn(({ early }) => ({ early: early && { ...early, queued: command.move ?? null } }));
    case "mark": {
      const [was, { place }] = [own?.choosing?.marked ?? [], command];
      const toggled = was.includes(place) ? was.filter((each) => each !== place) : [...was, place];
      const done = table.phase === "turning_up";
      return withOwn(({ choosing }) => ({
        choosing: { marked: done ? [place] : toggled, done: done || Boolean(choosing?.done) },
      }));
    }
    case "draw":
      return withOwn(({ choosing }) => ({ choosing: choosing && { ...choosing, done: true } }));
    case "show": {
      const chosen =
        !command.cards && own?.showing?.honest.find(({ side }) => side === (command.side ?? null));
      return chosen
        ? withOwn(({ showing }) => ({
            showing: showing && { ...showing, chosen, chose_a_lie: false, useless: false },
          }))
        : null;
    }
    case "accuse": {
      const accused = table.seats
        .filter(({ seat }) => command.seats?.includes(seat))
        .map(({ player }) => player);
      return accused.length && !command.confirmed
        ? null
        : withOwn(({ accusing }) => ({ accusing: accusing && { ...accusing, accused } }));
    }
    case "numbers":
      return numbers(command);
    default:
      return null;
  }
}

/** @param {(own: OwnView) => Partial<OwnView>} changes @returns {Apply} */
const withOwn = (changes) => (seen) =>
  seen.own ? { ...seen, own: { ...seen.own, ...changes(seen.own) } } : seen;

/** @param {Turn} turn @param {Act} command @returns {Apply} */
function move({ player, options }, command) {
  return ({ public: table, own }) => {
    const mine = table.seats.find((seat) => seat.player === player);
    if (!mine || !table.turn) return { public: table, own };
    const totals = {
      fold: mine.bet,
      check: mine.bet,
      call: mine.bet + options.to_call,
      allin: options.all_in_to,
    };
    const total =
      command.move === "bet" || command.move === "raise" ? (command.amount ?? 0) : totals[command.move];
    const last = {
      move: command.move !== "allin" ? command.move : options.bet ? /** @type {const} */ ("raise") : "bet",
      total,
    };
    const paid = total - mine.bet;
    const after = { ...mine, bet: total, chips: mine.chips - paid, last, folded: command.move === "fold" };
    const seats = table.seats.map((seat) => (seat === mine ? after : seat));
    return {
      public: { ...table, seats, pot: table.pot + paid, turn: null, last_deed: [player, last] },
      own: own && { ...own, early: null, showing: null },
    };
  };
}

/** @param {PickNumbers} command @returns {Apply} */
function numbers({ numbers: picked = [] }) {
  return (seen) => {
    const [{ tournament }, player] = [seen.public, String(me())];
    if (!tournament?.picks) return seen;
    const { board, own } = tournament.picks;
    const added = (/** @type {number[]} */ before = []) => [...new Set([...before, ...picked])];
    const changes =
      seen.public.phase === "picking_board"
        ? { board: added(board) }
        : { own: { ...own, [player]: added(own[player]) } };
    return {
      ...seen,
      public: { ...seen.public, tournament: { ...tournament, picks: { ...tournament.picks, ...changes } } },
    };
  };
}
