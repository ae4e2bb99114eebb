// A hand's end, as it is told.

import { retirement } from "../news.js";
import { briefName, claimText, highestFirst, name, names, some, worth } from "../phrases.js";
import { clearResult, isAwaited } from "../results.js";
import { resultScene } from "../scenes.js";
import { h } from "../vendor/preact.js";
import { say, text } from "../wording.js";
import { button, cardRow, classes, line } from "./elements.js";
import { felt } from "./felt.js";
import { dock } from "./table.js";

/** @import { HandOver } from "../model.js" */
/** @import { Result, Stage } from "../state.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @typedef {(news: HandOver, named: (player: number) => string) => ComponentChildren[]} Telling */

const [ROOMY_LINES, MOST_LINES, MOST_ACCUSERS] = [2, 6, 2];

/** @param {Result} told */
export function result(told) {
  const goOn =
    told.stage === "paid" && isAwaited() && button(text("page.go_on"), clearResult, { class: "small" });
  return [
    felt(resultScene(told)),
    dock(`result ${told.news.hand} ${told.stage}`, [story(told.news, told.stage, exhibit(told)), goOn]),
  ];
}

/** The seats show the rest, and the chat has it all. @param {HandOver} news @param {Stage} stage */
export function story(news, stage, above = /** @type {ComponentChildren} */ (null)) {
  const tell = { shown, accused, verdict, paid }[stage];
  const isCrowded = tell(news, name).length > ROOMY_LINES;
  const lines = tell(news, isCrowded ? briefName : name).slice(0, MOST_LINES);
  return h(
    "div",
    { class: classes("story", isCrowded && "crowded") },
    above,
    lines.map((each) => line(each)),
  );
}

/** Of a hand that stands accused alone: its cards, which then turn into the real ones. @param {Result} told */
function exhibit({ news, stage }) {
  const [hand, another] = news.shown.filter(({ accusers }) => accusers.length);
  if (!hand || another || (stage !== "accused" && stage !== "verdict")) return null;
  const claimed = highestFirst(hand.shown.cards);
  const real = stage === "verdict" && hand.real && highestFirst(hand.real.cards);
  return h(
    "div",
    { key: stage, class: `exhibit ${stage}` },
    real && [cardRow(claimed, "beside"), "→"],
    cardRow(real || claimed),
  );
}

/** @type {Telling} */
const shown = () => [say("page.showdown")];

/** @type {Telling} */
const accused = (news, named) =>
  news.shown
    .filter(({ accusers }) => accusers.length)
    .map(({ player, accusers }) => {
      const facts = {
        count: accusers.length,
        accusers: some(accusers, MOST_ACCUSERS, named),
        name: named(player),
      };
      return say("result.accusation", facts);
    });

/** @type {Telling} */
const verdict = (news, named) =>
  news.shown
    .filter(({ accusers }) => accusers.length)
    .map(({ player, real }) =>
      say(real ? "result.caught" : "result.honest", { name: named(player), claim: real && claimText(real) }),
    );

/** The most important come first. @type {Telling} */
function paid(news, named) {
  const facts = (/** @type {{ player: number, chips: number }} */ { player, chips }) => ({
    name: named(player),
    chips,
  });
  const hands =
    news.wins.length > 1 ? [] : news.shown.filter(({ player }) => player === news.wins[0]?.player);
  return [
    ...news.wins.map((win) => [
      say(news.shown.length ? "win" : "result.uncontested", facts(win)),
      hands.map((hand) => ` · ${worth(hand.real ?? hand.shown)}`),
    ]),
    ...news.fines.map((fine) =>
      say(fine.for_lying ? "result.liar_fined" : "result.accuser_fined", facts(fine)),
    ),
    ...news.retirements.map(retirement),
    ...news.jackpots.map((jackpot) => say(`result.prize_${jackpot.prize}`, facts(jackpot))),
    ...(news.unpaid.length ? [say("result.unpaid", { names: names(news.unpaid) })] : []),
    ...(news.rebuys.length
      ? [say("result.rebuys", { names: names(news.rebuys), count: news.rebuys.length })]
      : []),
    ...news.fines.flatMap(({ shares }) =>
      shares.filter(({ chips }) => chips).map((share) => say("page.reward", facts(share))),
    ),
  ];
}
