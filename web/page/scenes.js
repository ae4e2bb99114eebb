// What lies on the felt at one moment. The live table, a hand's end and the replayer each make one.

import { draftAt, falseCards, heldCards } from "./drafts.js";
import { briefWorth, byRank, highestFirst, worth } from "./phrases.js";
import { me } from "./state.js";
import { text } from "./wording.js";

/** @import { HandOver, PlayedMove, PotView, Prompt, SeatSummary, SeenTable, TableView } from "./model.js" */
/** @import { Result, Stage } from "./state.js" */

/**
 * @typedef {object} HiddenCard
 * @property {string | null} card Null is face down.
 * @property {number} [place] Among the cards as they were dealt.
 * @property {boolean} [isFalse]
 * @property {boolean} [isMarked]
 *
 * @typedef {object} Seat
 * @property {number} player
 * @property {number} chips
 * @property {HiddenCard[]} hidden
 * @property {string[]} open
 * @property {{ text: string, tone?: string }} [note] Their bet, their last move or their hand.
 * @property {string} [hand] The name of the viewer's own.
 * @property {string} [badge]
 * @property {boolean} [isOut]
 * @property {boolean} [hasButton]
 * @property {Prompt | null} [turn]
 * @property {boolean} [hasPaid] Their chips are on the way to the pot.
 * @property {number} [won]
 * @property {"accused" | "lie" | "truth" | "stood"} [verdict]
 *
 * @typedef {object} Scene
 * @property {string} id Cards are dealt anew when it changes.
 * @property {Seat[]} seats Clockwise.
 * @property {string[] | null} board Null in a variant that has none.
 * @property {number} pot
 * @property {PotView[]} pots
 */

/** @param {SeenTable} seen @returns {Scene} */
export function liveScene(seen) {
  const table = seen.public;
  const seats = table.seats.map((line) => {
    const seat = publicSeat(table, line);
    return line.player === me() && seen.own?.real ? { ...seat, ...ownCards(seen, line) } : seat;
  });
  const board = table.has_board ? table.board : null;
  return { id: `${table.id}/${table.hand}`, seats, board, pot: table.pot, pots: table.pots };
}

/** @param {Result} result @returns {Scene} */
export function resultScene({ seen, news, stage }) {
  const scene = liveScene(seen);
  const isThatHand = seen.public.hand === news.hand;
  const seats = scene.seats.map((seat) =>
    isThatHand ? seat : { ...seat, hidden: [], open: [], hand: undefined },
  );
  return atTheEnd({ ...scene, seats }, news, stage);
}

/** @param {Scene} scene As the betting ended. @param {HandOver} news @param {Stage} stage @returns {Scene} */
export function atTheEnd(scene, news, stage) {
  const [isJudged, isPaid] = [stage === "verdict" || stage === "paid", stage === "paid"];
  const seats = scene.seats.map((seat) => {
    const { player } = seat;
    const hand = news.shown.find((each) => each.player === player);
    const won = sum(news.wins.filter((each) => each.player === player));
    /** @type {Seat} */
    const end = {
      ...seat,
      turn: null,
      hasPaid: false,
      note: undefined,
      badge: undefined,
      isOut: !hand && !won,
    };
    if (hand) {
      const claim = (isJudged && hand.real) || hand.shown;
      const real = seat.hidden.flatMap(({ card, isFalse }) => (card && !isFalse ? [card] : []));
      const cards = highestFirst(claim.cards);
      const areFalse =
        player === me() && claim === hand.shown && seat.hidden.some((each) => each.isFalse)
          ? falseCards(cards, real)
          : [];
      end.hidden = cards.map((card, index) => ({ card, isFalse: areFalse[index] }));
      end.open = hand.open;
      end.note = { text: briefWorth(claim), tone: "hand" };
      end.hand = worth(claim);
      if (hand.accusers.length && stage !== "shown")
        end.verdict = !isJudged ? "accused" : hand.real ? "lie" : "truth";
    } else if (!won && player !== me()) {
      end.hidden = [];
      end.open = [];
    }
    if (stage === "accused" && news.shown.some(({ accusers }) => accusers.includes(player))) end.badge = "🚨";
    if (!isPaid) return end;
    const fined = sum(news.fines.filter((each) => each.player === player));
    const rewards = [...news.fines.flatMap(({ shares }) => shares), ...news.jackpots];
    const net = won - fined + sum(rewards.filter((each) => each.player === player));
    return { ...end, won: net, chips: news.bankrolls[player] ?? seat.chips };
  });
  const pot = isPaid ? 0 : sum(news.wins);
  return { ...scene, seats, board: scene.board && news.board, pot, pots: isPaid ? [] : scene.pots };
}

/** @param {PlayedMove} move @param {boolean} isAllIn @returns {Seat["note"]} */
export function moveNote({ move, total }, isAllIn) {
  if (isAllIn && move !== "fold") return { text: text("table.all_in_for", { amount: total }), tone: "allin" };
  return { text: text(`deed.${move}`, { amount: total }), tone: move };
}

/** @param {number} count @returns {HiddenCard[]} */
export const faceDown = (count) => Array.from({ length: count }, () => ({ card: null }));

/** @param {{ chips: number }[]} payments */
const sum = (payments) => payments.reduce((total, { chips }) => total + chips, 0);

/** @param {TableView} table @param {SeatSummary} line @returns {Seat} */
function publicSeat(table, line) {
  const holdsCards = line.dealt_in && !line.folded;
  const [mover, last] = table.last_deed ?? [];
  const exchanged =
    line.exchanged !== null && holdsCards && !line.shown
      ? text("page.drew", { count: line.exchanged })
      : undefined;
  return {
    player: line.player,
    chips: line.chips,
    hidden: line.shown
      ? highestFirst(line.shown.cards).map((card) => ({ card }))
      : faceDown(holdsCards ? table.hidden_cards : 0),
    open: holdsCards ? line.open : [],
    note: noteFor(table, line),
    badge: line.away ? "💤" : exchanged,
    isOut: line.away || (table.hand !== null && !holdsCards && !table.phase.startsWith("picking")),
    hasButton: line.button,
    turn: table.turn?.player === line.player && !table.paused ? table.prompt : null,
    hasPaid: mover === line.player && last?.move !== "fold" && last?.move !== "check",
  };
}

/** @param {TableView} table @param {SeatSummary} line @returns {Seat["note"]} */
function noteFor(table, line) {
  const [mover, closing] = table.last_deed ?? [];
  const numbers = table.phase === "picking" && table.tournament?.picks?.own[line.player];
  if (table.tournament?.out.includes(line.player)) return { text: text("page.side_game") };
  if (numbers) return { text: text("tournament.numbers", { numbers: numbers.join(" ") }) };
  if (line.shown) return { text: briefWorth(line.shown), tone: "hand" };
  if (!line.dealt_in)
    return table.street + table.pot && line.chips ? { text: text("table.next_hand") } : undefined;
  if (line.folded) return { text: text("table.folded"), tone: "fold" };
  const isBetting = table.phase === "betting";
  if (isBetting && line.last) return moveNote(line.last, !line.chips);
  if (!line.chips && table.pot) return { text: text("table.all_in"), tone: "allin" };
  if (line.bet && table.phase !== "showing")
    return { text: text("table.posted", { amount: line.bet }), tone: "call" };
  // The move that ends a round is in no view of that round.
  return mover === line.player && closing
    ? { text: text(`deed.${closing.move}`, { amount: closing.total }), tone: "fading" }
    : undefined;
}

/** @param {SeenTable} seen @param {SeatSummary} line @returns {Partial<Seat>} */
function ownCards(seen, line) {
  const { real, choosing, showing } = seen.own ?? {};
  if (!real) return {};
  if (choosing) {
    const hidden = real.cards.map((card, place) => ({
      card,
      place,
      isMarked: choosing.marked.includes(place),
    }));
    return { hidden: hidden.sort((one, other) => byRank(one.card, other.card)), hand: worth(real) };
  }
  const cards = line.shown ? highestFirst(line.shown.cards) : heldCards(seen);
  const [areFalse, draft] = [falseCards(cards, real.cards), draftAt(seen)];
  const hidden = cards.map((card, place) => ({
    card,
    place,
    isFalse: areFalse[place],
    isMarked: place === draft?.place,
  }));
  const claim = line.shown ?? (draft ? draft.offers[0]?.claim : showing?.chosen);
  if (line.folded) return { hidden };
  if (!areFalse.includes(true)) return { hidden, hand: worth(line.shown ?? real) };
  return {
    hidden,
    hand: `🎭 ${claim ? worth(draft && draft.offers.length > 1 ? { ...claim, side: null } : claim) : "…"}`,
  };
}
