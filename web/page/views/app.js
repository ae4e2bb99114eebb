// The whole page: a bar at the top, and under it the table or one of the sheets around it.

import { clock } from "../clocks.js";
import { goBack, openSheet, wayBack } from "../navigation.js";
import { hashtag, variantName } from "../phrases.js";
import { overlooked, turnTo } from "../prompts.js";
import { toggleSound } from "../sounds.js";
import { currentSheet, currentTable, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { text } from "../wording.js";
import { club } from "./club.js";
import { dialog } from "./dialogs.js";
import { duels, hasDuels } from "./duels.js";
import { button, cardRow, classes, iconButton } from "./elements.js";
import { hands, lies, replayer } from "./past.js";
import { result } from "./result.js";
import { standings } from "./standings.js";
import { table } from "./table.js";
import { groupName, today } from "./today.js";

/** @import { GameView, TableView } from "../model.js" */
/** @import { Sheet } from "../state.js" */

const PASSING = ["connecting", "offline", "dealer_is_out"];
const TABS = { today, standings, hands, lies, duels };
const SHEETS = { ...TABS, club };

export function app() {
  const { game, welcome, link } = state;
  if (!game || !welcome || !(link === "live" || PASSING.includes(link)))
    return splash(link === "live" ? "connecting" : link);
  return [
    bar(game),
    h("main", null, reminder(), content(game)),
    h(
      "div",
      { class: "toasts", role: "status" },
      link !== "live" && h("p", { class: "link" }, text(`page.${link}`)),
      state.toasts.map(({ id, text: words, isAlert }) =>
        h("p", { key: id, class: classes(isAlert && "alert") }, words),
      ),
    ),
    dialog(),
  ];
}

function reminder() {
  const asking = overlooked();
  return (
    asking &&
    button([text("page.waits_for_you"), clock(asking.prompt)], () => turnTo(asking.table), {
      class: "reminder",
    })
  );
}

/** @param {string} why */
function splash(why) {
  return h(
    "main",
    { class: "splash" },
    cardRow(["As", "Ah"]),
    h("h1", null, text("page.title")),
    h("p", { role: "status" }, text(`page.${why}`)),
  );
}

/** @param {GameView} game */
function content(game) {
  const [sheet, seen] = [currentSheet(), currentTable()];
  if (state.replay) return replayer(state.replay);
  if (!sheet) return state.result ? result(state.result) : seen && table(seen);
  const offered = /** @type {Sheet[]} */ (Object.keys(TABS)).filter((each) =>
    each === "duels" ? hasDuels(game) : each !== "lies" || !game.tournament,
  );
  return [
    h(
      "section",
      { key: sheet, class: "sheet", tabIndex: 0, "aria-label": text(`page.${sheet}`) },
      SHEETS[sheet](game),
    ),
    h(
      "nav",
      { class: "tabs" },
      offered.map((each) =>
        button(text(`page.${each}`), () => openSheet(each), {
          "aria-current": each === sheet ? "page" : undefined,
        }),
      ),
    ),
  ];
}

/** @param {GameView} game */
function bar(game) {
  const isAround = currentSheet() !== null;
  const [title, subtitle] = titles(game);
  return h(
    "header",
    null,
    isAround
      ? wayBack() && iconButton("back", text("page.back"), goBack)
      : iconButton("menu", text("page.menu"), () => openSheet("today")),
    h("div", null, h("h1", null, title), h("p", null, subtitle)),
    !isAround && iconButton("standings", text("page.standings"), () => openSheet("standings")),
    iconButton(state.hasSound ? "sound" : "silence", text("page.sound"), toggleSound, {
      "aria-pressed": state.hasSound,
    }),
  );
}

/** @param {GameView} game */
function titles(game) {
  const group = game.solo ? text("page.title") : groupName(state.welcome?.games[0].title ?? "");
  const shown = (state.result?.seen ?? currentTable())?.public;
  if (state.replay) {
    const { hand, variant } = state.replay.story;
    return [`${text("table.hand", { hand })} · ${variantName(variant)}`, text("page.replaying")];
  }
  return currentSheet() || !shown
    ? [group, text(`format.${game.format}`)]
    : [tableTitle(shown), stakes(shown)];
}

/** @param {TableView} table */
function tableTitle({ hand, variant, parallel, id, private: own }) {
  const which = own ? hashtag(own.tag) : parallel && text("table.numbered", { table: id });
  return [which, hand && text("table.hand", { hand }), variantName(variant)].filter(Boolean).join(" · ");
}

/** @param {TableView} table */
function stakes({ has_blinds: hasBlinds, min_bet: big, ante, day, final, tournament }) {
  const when = final
    ? text("table.final")
    : tournament
      ? text("tournament.level", { level: day })
      : text("table.day", { day });
  const bets = text(hasBlinds ? "table.blinds" : "table.min_bet", { small: Math.floor(big / 2), big });
  return `${when} · ${ante ? text("table.with_ante", { stakes: bets, ante }) : bets}`;
}
