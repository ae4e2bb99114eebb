// A scene on the felt: the seats around it, the board and the pots.

import { clock } from "../clocks.js";
import { cardsText, name, signed } from "../phrases.js";
import { me } from "../state.js";
import { h } from "../vendor/preact.js";
import { number, text } from "../wording.js";
import { button, classes, playingCard } from "./elements.js";

/** @import { HiddenCard, Scene, Seat } from "../scenes.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */

/**
 * @typedef {object} Taps What on the felt can be tapped.
 * @property {(place: number) => unknown} [onCard] One of the viewer's own.
 * @property {number[]} [suspects]
 * @property {(player: number) => unknown} [onSuspect]
 */

// How far down the seats on each side are, in percent. Up to six keep clear of the board.
/** @type {{ [seats: number]: number[] }} */
const SIDE_ROWS = {
  3: [17],
  4: [25],
  5: [66, 17],
  6: [66, 25],
  7: [68, 41, 14],
  8: [68, 44, 20],
  9: [67.5, 49, 30.5, 12],
  10: [71, 53, 35, 17],
};
const MOST_WITH_ROOM = 6;
const POTS_NAMED = 3;
const LONG_HAND_NAME = 20;

/** @param {Scene} scene @param {Taps} taps @param {ComponentChildren} overlay */
export function felt(scene, taps = {}, overlay = null) {
  const first = Math.max(
    scene.seats.findIndex(({ player }) => player === me()),
    0,
  );
  const seats = [...scene.seats.slice(first), ...scene.seats.slice(0, first)];
  const spots = spotsFor(seats.length);
  return h(
    "section",
    { class: "room", "aria-label": text("page.table") },
    h(
      "div",
      { class: classes("felt", seats.length <= MOST_WITH_ROOM && "roomy", !scene.board && "boardless") },
      h("div", { class: "cloth", "data-suit": "s" }),
      middle(scene),
      h(
        "ul",
        null,
        seats.map((each, index) => seat(scene, each, spots[index], taps)),
      ),
      overlay,
    ),
  );
}

/** Clockwise from the bottom. `side` is -1 on the left and 1 on the right. @param {number} count */
function spotsFor(count) {
  const rows = SIDE_ROWS[count] ?? [];
  return [
    { side: 0, y: 88.5 },
    ...rows.map((y) => ({ side: -1, y })),
    ...(count % 2 ? [] : [{ side: 0, y: count > MOST_WITH_ROOM ? 9.5 : 12.5 }]),
    ...rows.map((y) => ({ side: 1, y })).reverse(),
  ];
}

/** @param {Scene} scene */
function middle({ id, board, pot, pots }) {
  const cards = board && Array.from({ length: 5 }, (_, place) => board[place]);
  const sides = pots.map(({ chips, players }, index) => {
    const label = text(index ? "page.side_pot" : "page.main_pot", { chips });
    return h(
      "span",
      { class: classes(players.every((each) => each !== me()) && "not-mine") },
      index < POTS_NAMED ? label : number(chips),
    );
  });
  return h(
    "div",
    { class: "middle" },
    h(
      "p",
      { class: classes("pot", !pot && "empty") },
      h("i", { class: "chip" }),
      pot ? text("table.pot", { pot }) : "\u00a0",
    ),
    cards &&
      h(
        "div",
        { class: "cards board", role: "group", "aria-label": text("page.board") },
        cards.map((card, place) =>
          card
            ? playingCard(card, { key: `${id}/${place}`, place: place < 3 ? place : 0 })
            : h("span", { key: place, class: "card gap" }),
        ),
      ),
    h("p", { class: "pots" }, sides),
  );
}

/** @param {Scene} scene @param {Seat} seat @param {{ side: number, y: number }} spot @param {Taps} taps */
function seat(scene, seat, { side, y }, taps) {
  const { player, note, verdict, won = 0 } = seat;
  const isMine = player === me();
  const label = isMine ? seat.hand || text("table.you") : name(player);
  const badge = isMine && won ? signed(won) : seat.badge;
  const isSuspect = taps.suspects?.includes(player);
  const isJudged = verdict && verdict !== "accused";
  const cards = h(
    "span",
    { class: "cards", "data-count": seat.hidden.length + seat.open.length },
    seat.hidden.map((card, index) =>
      hiddenCard(`${scene.id}/${isJudged && verdict}`, card, index, isMine ? taps.onCard : undefined),
    ),
    seat.open.map((card, index) => playingCard(card, { key: `${scene.id}/open/${index}`, class: "open" })),
  );
  const plate = h(
    "span",
    { class: "plate" },
    h("span", { class: classes("name", isMine && label.length > LONG_HAND_NAME && "long") }, label),
    h(
      "span",
      { class: classes("stack", won > 0 && "up", won < 0 && "down") },
      won && !isMine ? signed(won) : number(seat.chips),
    ),
    seat.hasButton && h("span", { class: "dealer", role: "img", "aria-label": text("page.dealer") }, "D"),
    seat.turn && clock(seat.turn),
  );
  const body = [
    cards,
    plate,
    note &&
      !isJudged &&
      !(isMine && note.tone === "hand") &&
      h("span", { key: note.text, class: classes("note", note.tone) }, note.text),
    badge && h("span", { key: badge, class: classes("badge", won > 0 && "gain", won < 0 && "loss") }, badge),
    isJudged && h("span", { key: verdict, class: `stamp ${verdict}` }, text(`page.stamp_${verdict}`)),
  ];
  return h(
    "li",
    {
      key: player,
      class: classes(
        "seat",
        isMine && "mine",
        seat.isOut && "out",
        seat.turn && "turn",
        won > 0 && "winner",
        verdict === "accused" && "accused",
      ),
      style: { "--side": side, "--y": y },
      "aria-current": seat.turn ? "true" : undefined,
    },
    isSuspect
      ? button(body, () => taps.onSuspect?.(player), { class: "body suspect" })
      : h("div", { class: "body" }, body),
    seat.hasPaid && h("i", { key: `${scene.id}/${seat.chips}`, class: "chip flying in" }),
    won > 0 &&
      [0, 1, 2, 3].map((place) => h("i", { class: "chip flying home", style: { "--place": place } })),
  );
}

/**
 * A card whose key changes is turned over anew. So at a verdict every card is, whether or not it was false.
 * @param {string} deal @param {HiddenCard} hidden @param {number} index @param {Taps["onCard"]} onCard
 */
function hiddenCard(deal, { card, place = 0, isFalse, isMarked }, index, onCard) {
  const drawn = playingCard(card, {
    key: `${deal}/${index}/${card}`,
    class: classes(isFalse && "false"),
    place: index,
  });
  const more = { key: `${deal}/${index}`, class: classes("held", isMarked && "marked") };
  if (!onCard || !card) return h("span", more, drawn);
  return button(drawn, () => onCard(place), {
    ...more,
    "aria-pressed": Boolean(isMarked),
    "aria-label": cardsText([card]),
  });
}
