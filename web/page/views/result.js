// A hand's end, as it is told.

import { retirement } from "../news.js";
import { name, names, worth } from "../phrases.js";
import { clearResult, isAwaited } from "../results.js";
import { resultScene } from "../scenes.js";
import { h } from "../vendor/preact.js";
import { say, text } from "../wording.js";
import { button, line } from "./elements.js";
import { felt } from "./felt.js";
import { dock } from "./table.js";

/** @import { HandOver } from "../model.js" */
/** @import { Result, Stage } from "../state.js" */

/** @param {Result} told */
export function result(told) {
  const goOn =
    told.stage === "paid" && isAwaited() && button(text("page.go_on"), clearResult, { class: "small" });
  return [
    felt(resultScene(told)),
    dock(`result ${told.news.hand} ${told.stage}`, [story(told.news, told.stage), goOn]),
  ];
}

/** @param {HandOver} news @param {Stage} stage */
export function story(news, stage) {
  const lines = { shown, accused, verdict, paid }[stage](news);
  return h(
    "div",
    { class: "story", tabIndex: 0, role: "group", "aria-label": text("result.title", { hand: news.hand }) },
    lines.map((each) => line(each)),
  );
}

const shown = () => [say("page.showdown")];

/** @param {HandOver} news */
function accused(news) {
  return news.shown
    .filter(({ accusers }) => accusers.length)
    .map(({ player, accusers }) =>
      say("result.accusation", { count: accusers.length, accusers: names(accusers), name: name(player) }),
    );
}

/** @param {HandOver} news */
function verdict(news) {
  return news.shown
    .filter(({ accusers }) => accusers.length)
    .map(({ player, real }) =>
      say(real ? "result.caught" : "result.honest", { name: name(player), claim: real && worth(real) }),
    );
}

/** @param {HandOver} news */
function paid(news) {
  const facts = (/** @type {{ player: number, chips: number }} */ { player, chips }) => ({
    name: name(player),
    chips,
  });
  const handOf = (/** @type {number} */ player) =>
    news.shown.filter((hand) => hand.player === player).map((hand) => ` · ${worth(hand.real ?? hand.shown)}`);
  return [
    ...news.wins.map((win) => [
      say(news.shown.length ? "win" : "result.uncontested", facts(win)),
      handOf(win.player),
    ]),
    ...news.fines.flatMap((fine) => [
      say(fine.for_lying ? "result.liar_fined" : "result.accuser_fined", facts(fine)),
      ...fine.shares.filter(({ chips }) => chips).map((share) => say("result.share", facts(share))),
    ]),
    ...news.jackpots.map((jackpot) => say(`result.prize_${jackpot.prize}`, facts(jackpot))),
    ...(news.unpaid.length ? [say("result.unpaid", { names: names(news.unpaid) })] : []),
    ...(news.rebuys.length
      ? [say("result.rebuys", { names: names(news.rebuys), count: news.rebuys.length })]
      : []),
    ...news.retirements.map(retirement),
  ];
}
