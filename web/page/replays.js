// A finished hand as a row of scenes, each with a line that says what has just happened.

import { cardsText, claimText, highestFirst, name, worth } from "./phrases.js";
import { stagesOf } from "./results.js";
import { atTheEnd, faceDown, moveNote } from "./scenes.js";
import { me } from "./state.js";
import { text } from "./wording.js";

/** @import { BettingRound, HandHistory, Lie } from "./model.js" */
/** @import { Scene, Seat } from "./scenes.js" */
/** @import { Stage } from "./state.js" */
/** @typedef {{ scene: Scene, caption?: string, stage?: Stage }} Step */

/** @param {HandHistory} story @returns {Step[]} */
export function stepsOf(story) {
  const steps = [...betting(story)];
  const { end } = story;
  const last = steps[steps.length - 1].scene;
  if (end.kind === "hand_voided")
    return [...steps, { scene: last, caption: text("page.voided", { hand: end.hand }) }];
  /** @type {Stage[]} */
  const stages = [
    ...new Set([...(end.shown.length ? [/** @type {const} */ ("shown")] : []), ...stagesOf(end, true)]),
  ];
  const ending = stages.map((stage) => ({ scene: atTheEnd(last, end, stage), stage }));
  const own = story.own_lie && !story.own_lie.caught ? [story.own_lie] : [];
  const lies = [...own, ...story.lies.filter(({ player }) => player !== own[0]?.player)];
  return [...steps, ...ending, ...(lies.length ? [unmasked(ending[ending.length - 1].scene, lies)] : [])];
}

/** @param {HandHistory} story @returns {Generator<Step>} */
function* betting(story) {
  const hasBoard = story.variant.startsWith("holdem");
  const paid = (/** @type {number} */ player) =>
    Math.min(story.ante + (story.blinds[player] ?? 0), story.stacks[player]);
  const stacks = Object.values(story.stacks).reduce((total, chips) => total + chips);
  /** @type {Seat[]} */
  let seats = story.players.map((player) => ({
    player,
    chips: story.stacks[player] - paid(player),
    hidden: [],
    open: [],
  }));
  /** @type {{ [player: number]: number }} */
  let bets = Object.fromEntries(
    story.players.map((player) => [player, Math.max(paid(player) - story.ante, 0)]),
  );

  for (const [street, round] of story.rounds.entries()) {
    /** @returns {Scene} */
    const scene = () => {
      const pot = seats.reduce((left, { chips }) => left - chips, stacks);
      return { id: `replay/${story.hand}`, seats, board: hasBoard ? round.board : null, pot, pots: [] };
    };
    seats = seats.map((seat) => dealt(seat, round, hiddenCount(story, street), bets[seat.player]));
    yield {
      scene: scene(),
      caption: round.board.length
        ? text("table.board", { cards: cardsText(round.board) })
        : text(street ? "page.next_cards" : "page.the_deal"),
    };

    for (const [player, move] of round.deeds) {
      const price = move.total - (bets[player] ?? 0);
      bets[player] = move.total;
      seats = seats.map((seat) => {
        if (seat.player !== player) return { ...seat, hasPaid: false };
        const [chips, isOut] = [seat.chips - price, move.move === "fold"];
        const cards = isOut && player !== me() ? { hidden: [], open: [] } : {};
        return { ...seat, ...cards, chips, isOut, hasPaid: price > 0, note: moveNote(move, !chips) };
      });
      yield {
        scene: scene(),
        caption: text("history.deed", {
          name: name(player),
          deed: text(`deed.${move.move}`, { amount: move.total }),
        }),
      };
    }
    bets = {};
  }
}

/** @param {Seat} seat @param {BettingRound} round @param {number} hidden @param {number | undefined} blind @returns {Seat} */
function dealt(seat, round, hidden, blind) {
  if (seat.isOut) return { ...seat, hasPaid: false };
  const exchanged = round.exchanged[seat.player];
  return {
    ...seat,
    hidden: seat.player === me() ? highestFirst(round.own).map((card) => ({ card })) : faceDown(hidden),
    open: round.open[seat.player] ?? [],
    note: blind ? { text: text("table.posted", { amount: blind }), tone: "call" } : undefined,
    badge: exchanged === undefined ? undefined : text("page.drew", { count: exchanged }),
    hasPaid: false,
  };
}

/** @param {HandHistory} story @param {number} street */
function hiddenCount({ variant }, street) {
  const STUDS_LAST_STREET = 4;
  if (variant === "draw") return 5;
  return variant.startsWith("stud") && street === STUDS_LAST_STREET ? 3 : 2;
}

/** The lies that stood, with their real cards. @param {Scene} scene @param {Lie[]} lies @returns {Step} */
function unmasked(scene, lies) {
  const seats = scene.seats.map((seat) => {
    const real = lies.find(({ player }) => player === seat.player)?.real;
    const hidden = real && highestFirst(real.cards).map((card) => ({ card }));
    return hidden
      ? { ...seat, hidden, hand: worth(real), note: undefined, verdict: /** @type {const} */ ("stood") }
      : seat;
  });
  const lines = lies.map(({ player, real }) =>
    text("history.lie", { name: name(player), claim: claimText(real) }),
  );
  return { scene: { ...scene, seats }, caption: lines.join("\n") };
}
