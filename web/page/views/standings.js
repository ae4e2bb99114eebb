// Who stands where, and every bankroll day by day.

import { openSheet } from "../navigation.js";
import { name, signed } from "../phrases.js";
import { me, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { entry, language, number, say, text } from "../wording.js";
import { aside, button, classes, line, row } from "./elements.js";

/** @import { Bankrolls, Detective, GameView, Standing } from "../model.js" */

const COLOURED = 7;
const MOST_DETECTIVES = 5;
const CHART = { width: 330, height: 170, left: 50, right: 320, top: 10, bottom: 148 };
const MOST_DAYS_LABELLED = 8;

/** @param {GameView} game */
export function standings(game) {
  const champions = game.status === "finished" ? game.standings.filter(({ position }) => position === 1) : [];
  const inDanger = game.in_danger.map(({ player }) => player);
  return [
    champions.length > 0 &&
      h(
        "p",
        { class: "champion" },
        say("finale.champion", {
          count: champions.length,
          name: champions.map(({ player }) => name(player)).join(entry("comma")),
        }),
      ),
    game.day > 0 &&
      state.bankrolls &&
      h(
        "div",
        { class: "panel" },
        line(say(game.tournament ? "finale.chart_by_level" : "finale.chart")),
        chart(game.standings, state.bankrolls),
      ),
    h(
      "ol",
      { class: "panel list standings" },
      game.standings.map((each, index) => place(game, each, index, inDanger.includes(each.player))),
    ),
    inDanger.length > 0 && aside(text("standings.danger")),
    game.detectives.length > 0 &&
      h(
        "div",
        { class: "panel" },
        line(say("guess.best_so_far")),
        game.detectives.slice(0, MOST_DETECTIVES).map(detective),
      ),
    !game.solo && row(button(text("button.club"), () => openSheet("club"))),
  ];
}

/** @param {Detective} found */
function detective({ player, score: { spotted, cleared, wrong }, points }) {
  const right = spotted + cleared;
  return line(say("guess.detective", { name: name(player), count: points, right, guesses: right + wrong }));
}

/** @param {Standing} standing @param {number} index */
const colourOf = ({ player }, index) => (index < COLOURED ? index : player === me() ? "own" : "other");

/** @param {GameView} game @param {Standing} standing @param {number} index @param {boolean} isInDanger */
function place({ status, day }, standing, index, isInDanger) {
  const { position, player, chips, retired, gain } = standing;
  const medal = status === "finished" && entry("finale.medals")[position - 1];
  // A game that ends on time retires all but its champion, so only their course tells what the others held.
  const atTheEnd = (status === "finished" && state.bankrolls?.[player]?.at(-1)) || null;
  const held = retired ? atTheEnd : chips;
  const figure = held === null ? status !== "finished" && text("page.out") : number(held);
  return h(
    "li",
    { key: player, class: classes(player === me() && "own", held === null && "faint") },
    h("span", { class: "position" }, medal || position),
    h("i", { class: "dot", "data-colour": colourOf(standing, index) }),
    h("span", { class: "name" }, name(player), isInDanger && " ⚠️"),
    gain !== 0 &&
      !retired &&
      status !== "finished" &&
      h("small", { class: gain > 0 ? "gain" : "loss" }, signed(gain)),
    day > 0 && figure && h("b", null, figure),
  );
}

/** Height goes by the square root of the chips, or the leader would flatten all the others. @param {Standing[]} places @param {Bankrolls} bankrolls */
function chart(places, bankrolls) {
  const { width, height, left, right, top, bottom } = CHART;
  const courses = places.map(({ player }) => bankrolls[player] ?? []);
  const days = Math.max(...courses.map(({ length }) => length - 1), 1);
  const most = Math.max(...courses.flat(), 1);
  const x = (/** @type {number} */ day) => left + ((right - left) * day) / days;
  const y = (/** @type {number} */ chips) => bottom - (bottom - top) * Math.sqrt(chips / most);

  const roundedDown = (/** @type {number} */ chips) => chips - (chips % 10 ** Math.floor(Math.log10(chips)));
  const gridlines = [0, ...[1 / 9, 4 / 9, 1].map((share) => roundedDown(most * share))];
  const grid = gridlines.map((chips) => [
    h("line", { x1: left, x2: right, y1: y(chips), y2: y(chips) }),
    h(
      "text",
      { x: left - 5, y: y(chips) + 3, "text-anchor": "end" },
      chips.toLocaleString(language(), { notation: "compact" }).replace(/\s/g, ""),
    ),
  ]);
  const labels = Array.from({ length: days + 1 }, (_, day) => day)
    .filter((day) => day % Math.ceil(days / MOST_DAYS_LABELLED) === 0)
    .map((day) => h("text", { x: x(day), y: height - 6, "text-anchor": "middle" }, day));
  const lines = courses.map((course, index) =>
    h("polyline", {
      points: course.map((chips, day) => `${x(day)},${y(chips)}`).join(" "),
      class: classes(places[index].player === me() && "own"),
      "data-colour": colourOf(places[index], index),
    }),
  );
  return h(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": text("finale.chart") },
    grid,
    labels,
    lines.reverse(),
  );
}
