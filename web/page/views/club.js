// The group's record across its games.

import { tidy } from "../phrases.js";
import { me, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { entry, number, say, text } from "../wording.js";
import { aside, classes, line } from "./elements.js";

/** @import { Feat } from "../model.js" */

export function club() {
  if (!state.club) return null;
  const { club: record, names } = state.club;
  if (!record) return aside(text("refusal.no_club"));
  /** @param {number} player */
  const name = (player) => tidy(names[player] ?? "") || text("nameless", { number: String(player) });
  /** @param {string} key @param {Feat | null} found */
  const feat = (key, found) => found && line(say(key, { name: name(found.player), count: found.figure }));
  const rows = record.members.map(({ player, rating, wins, games }, index) =>
    h(
      "li",
      { key: player, class: classes(player === me() && "own") },
      h("span", { class: "position" }, index + 1),
      h("span", { class: "name" }, name(player)),
      h("small", null, text("club.wins", { wins, count: games })),
      h("b", null, number(rating)),
    ),
  );
  const rivalries = record.rivalries.map(({ friend, ahead, behind }) =>
    line(say("club.rivalry", { name: name(friend), ahead, behind })),
  );
  return [
    h(
      "div",
      { class: "panel" },
      line(say("club.title", { season: record.season, count: record.games })),
      rows.length
        ? line(say("club.champions", { names: record.champions.map(name).join(entry("comma")) }))
        : line(say("club.empty")),
      feat("club.best_liar", record.best_liar),
      feat("club.best_detective", record.best_detective),
      record.past_seasons.map(
        ({ number: season, games, best }) =>
          best && aside(say("club.past", { season, count: games, name: name(best) })),
      ),
    ),
    rows.length > 0 && [h("ol", { class: "panel list standings" }, rows), aside(text("club.rating"))],
    rivalries.length > 0 &&
      h("div", { class: "panel" }, line(say("club.rivalries", { name: name(me() ?? 0) })), rivalries),
  ];
}
