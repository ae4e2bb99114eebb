// The game as a whole: what the viewer owes, where they can play, and the days to come.

import { play, playing } from "../commands.js";
import { openGame, watch } from "../navigation.js";
import { hashtag, name, names, pause, some, tidy, time, variantName } from "../phrases.js";
import { me, mySeat, myStanding, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { entry, number, say, text } from "../wording.js";
import { aside, button, line, row } from "./elements.js";

/** @import { CalendarDay, GameView, LeadersChoiceView, TableSummary, TableView, TournamentView } from "../model.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */

const MOST_NAMED = 12;

/** @param {ComponentChildren[]} children */
const panel = (...children) => h("div", { class: "panel" }, ...children);

/** @param {GameView} game */
export function today(game) {
  const isIn = game.status === "running" && myStanding()?.retired === false;
  const hasPrivateTables = isIn && game.format === "championship";
  const isSeated = game.tables.some(({ players }) => players.some((each) => each === me()));
  return [
    game.pick && leadersPick(game.pick),
    panel(
      standing(game),
      isIn &&
        game.signing_up &&
        row(button(text("button.sign_up"), playing({ kind: "sit", table: 0 }), { class: "go" })),
    ),
    game.tables.map((table) => openTable(game, table, isIn)),
    hasPrivateTables && !isSeated && row(button(text("button.open_private"), playing({ kind: "table" }))),
    ["lobby", "running"].includes(game.status) &&
      (game.tournament ? levels(game.tournament) : calendar(game.calendar)),
    otherGames(),
  ];
}

/** @param {GameView} game */
function standing(game) {
  const { status, day, min_bet, next_day_at: nextDay } = game;
  if (status === "finished" || status === "cancelled") return line(text(`lobby.${status}`));
  const players = game.standings.map(({ player }) => player);
  const tables = game.table_times.map((at, index) =>
    text("survey.table_time", { time: time(at), variant: variantName(game.table_variants[index]) }),
  );
  const bill = game.bills.find(({ player }) => player === me());
  const peril = game.in_danger.find(({ player }) => player === me());
  return [
    day
      ? say(game.tournament ? "tournament.schedule" : "survey.schedule", { day, min_bet })
      : !nextDay && text("survey.lobby"),
    !day &&
      (players.length
        ? say("lobby.players", { count: players.length, names: some(players, MOST_NAMED) })
        : text("lobby.nobody")),
    game.paused && pause(game.quiet),
    tables.length > 0 && text("survey.next_tables", { times: tables.join(entry("comma")) }),
    nextDay && text(day ? "survey.next_day" : "lobby.starts_at", { time: time(nextDay) }),
    peril && say(`danger.you_${peril.by_dues ? "dues" : peril.reason}`),
    bill?.dues && text("dues.owed", { count: bill.missed, chips: bill.dues }),
    bill?.bonus && text("dues.bonus_owed", { chips: bill.bonus }),
  ].map((words) => (words ? line(words) : null));
}

/** @param {LeadersChoiceView} pick */
function leadersPick({ leader, candidates, prompt, paused }) {
  if (leader !== me()) return panel(line(say("pick.group", { leader: name(leader) })));
  const day = prompt.id;
  return panel(
    line(say("pick.direct")),
    paused ? null : aside(text("duration.ends", { when: time(prompt.ends_at) })),
    candidates.map(({ player, position, chips }) =>
      row(
        button(
          `${text("button.pick", { position, name: name(player) })} · ${number(chips)}`,
          playing({ kind: "pick", player, day }),
        ),
      ),
    ),
    row(button(text("button.pick_nobody"), playing({ kind: "pick", day }), { class: "go" })),
  );
}

/** @param {GameView} game @param {TableSummary} table @param {boolean} isIn */
function openTable(game, { id, tag, variant, players }, isIn) {
  const view = state.tables[id]?.public;
  const isMine = players.some((each) => each === me());
  const title = tag
    ? hashtag(tag)
    : game.tournament || view?.parallel
      ? text("table.numbered", { table: id })
      : text("page.gm_table");
  const sit =
    isIn &&
    !isMine &&
    view &&
    !view.compulsory &&
    button(text("button.sit"), playing({ kind: "sit", table: tag ?? 0 }), { class: "go" });
  return panel(
    line(h("b", null, title), " · ", variantName(variant)),
    aside(names(players)),
    row(
      button(text(isMine ? "page.to_my_seat" : "page.watch"), () => watch(id), { class: isMine ? "go" : "" }),
      sit,
      isMine && view && leave(view),
    ),
    isMine && view && h("div", { class: "others" }, hosting(game, view)),
  );
}

/** The page turns to the table, which shows what came of it. @param {TableView} table */
function leave(table) {
  /** @param {string} key @param {import("../model.js").PageCommand} command */
  const offer = (key, command) => button(text(key), () => [watch(table.id), play(command)]);
  if (mySeat(table)?.away) return offer("button.back", { kind: "back" });
  return table.compulsory
    ? offer("page.step_away", { kind: "away" })
    : offer("button.leave", { kind: "leave", table: table.id });
}

/** @param {GameView} game @param {TableView} table */
function hosting(game, { private: own, tournament, seats }) {
  /** @param {string} label @param {import("../model.js").PageCommand} command */
  const offer = (label, command) => button(label, playing(command), { class: "small" });
  if (tournament?.auto_pickers.some((each) => each === me()))
    return offer(text("button.pick_myself"), { kind: "autopick", on: false });
  if (!own) return null;
  const guests = game.standings.filter(
    ({ player, retired }) => !retired && seats.every((seat) => seat.player !== player),
  );
  return [
    own.variants
      .filter((each) => each !== own.next_variant)
      .map((variant) =>
        offer(text("button.propose", { variant: variantName(variant) }), { kind: "variant", variant }),
      ),
    guests.some(({ player }) => player >= 0) &&
      offer(text("button.invite_everyone"), { kind: "invite", everyone: true }),
    guests
      .slice(0, MOST_NAMED)
      .map(({ player }) => offer(text("page.invite", { name: name(player) }), { kind: "invite", player })),
  ];
}

/** @param {CalendarDay[]} days */
function calendar(days) {
  /** @param {CalendarDay} day */
  const dayLine = ({ number: day, min_bet, tables, cull, final, duels }) => {
    const planned = tables.map(({ at, latest, variant }) => {
      const when = [at, latest].flatMap((each, index) =>
        each === null
          ? []
          : [time(each, { weekday: index ? undefined : "short", hour: "numeric", minute: "2-digit" })],
      );
      return `${when.join("–")} ${variantName(variant)}`.trim();
    });
    if (duels) planned.unshift(text("calendar.duels", { variant: variantName(duels) }));
    const mark = final ? text("page.final_mark") : cull ? text("page.cull_mark") : "";
    return h(
      "li",
      null,
      h("b", null, text("table.day", { day })),
      h("span", null, planned.join(entry("comma")), mark && h("small", null, mark)),
      h("span", { class: "faint" }, text("page.bet", { min_bet })),
    );
  };
  return panel(line(say("calendar.undated")), h("ul", { class: "list" }, days.map(dayLine)));
}

/** @param {TournamentView} tournament */
function levels({ levels: coming, progress }) {
  const entries = coming.map(({ number: level, big_blind: big }) =>
    h("li", null, text("tournament.level_line", { level, small: Math.floor(big / 2), big })),
  );
  return panel(
    line(say("tournament.levels")),
    progress.level_ends_at &&
      aside(
        text("tournament.level_ends", { big: progress.next_big_blind, time: time(progress.level_ends_at) }),
      ),
    progress.half_ends_at && aside(text("tournament.half_ends", { time: time(progress.half_ends_at) })),
    h("ul", { class: "list" }, entries),
  );
}

/** @param {string} title A group's. */
export const groupName = (title) => tidy(title, 40) || text("survey.untitled");

function otherGames() {
  const others = state.welcome?.games.slice(1) ?? [];
  const buttons = others.map(({ id, title }) =>
    row(button(text("page.game", { group: groupName(title), number: String(id) }), () => openGame(id))),
  );
  return others.length > 0 && panel(line(h("b", null, text("page.other_games"))), buttons);
}
