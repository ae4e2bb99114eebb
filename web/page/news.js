// A line for the news that concerns someone at the table. The chat has all of it, in full.

import { hashtag, name, time, variantName } from "./phrases.js";
import { change, currentTable, me, state } from "./state.js";
import { text } from "./wording.js";

/** @import { News } from "./model.js" */

const TOAST_MS = 2500;
const MS_A_LETTER = 30;
const MOST_TOASTS = 2;

let lastToast = 0;

/** @param {string} line */
export function toast(line, { isAlert = false } = {}) {
  const id = ++lastToast;
  const others = state.toasts.filter((each) => each.text !== line);
  change({ toasts: [...others, { id, text: line, isAlert }].slice(-MOST_TOASTS) });
  const takeDown = () => change({ toasts: state.toasts.filter((each) => each.id !== id) });
  setTimeout(takeDown, TOAST_MS + MS_A_LETTER * Math.min(line.length, 200));
}

/** @param {News[]} news */
export function tellNews(news) {
  for (const line of news.map(lineFor)) if (line) toast(line);
}

/** @param {News} news */
function lineFor(news) {
  switch (news.kind) {
    case "accusation_void":
      return text("news.accusation_void", { hand: news.hand });
    case "bonus_paid":
      return text(news.hands ? "news.bonus_to_keep" : "news.bonus", {
        bonus: news.bonus,
        chips: news.bankroll,
        count: news.hands,
      });
    case "blitz_time_up":
      return text("news.blitz_time_up");
    case "second_chance":
      return text("news.second_chance", { name: name(news.player), chips: news.chips });
    case "day_closed":
      return text("news.day_closed", { day: news.day });
    case "dues_met":
      return text("dues.met", { count: news.hands });
    case "gm_said":
      return `${text("gm.said", { gm: name(news.gm) })} ${news.text}`;
    case "gm_table_opened":
      return currentTable()?.public.private ? text("survey.table_open") : null;
    case "half_time_up":
      return text("tournament.half_time_up", { half: news.half });
    case "hand_voided":
      return text("page.voided", { hand: news.hand });
    case "invited":
      return text("news.invited", {
        name: name(news.by),
        tag: hashtag(news.tag),
        variant: variantName(news.variant),
      });
    case "last_call":
      return text("news.last_call", {
        time: text("duration.minutes", { count: Math.round(news.seconds / 60) }),
        bonus: news.bonus,
      });
    case "left_early":
      return text(news.may_return ? "dues.left_early" : "dues.left_for_good", {
        chips: news.bill.dues + news.bill.bonus,
        count: news.hands,
      });
    case "level_began":
      return text("tournament.level_began", {
        level: news.level,
        small: Math.floor(news.big_blind / 2),
        big: news.big_blind,
      });
    case "lies_published":
      return news.lies.length ? text("page.lies_are_out") : null;
    case "marked_away":
      return text(news.keeps_seat ? "news.away_seated" : "news.away_standing");
    case "min_bet_changed":
      return text("news.min_bet", { min_bet: news.min_bet });
    case "moved":
      return news.player === me()
        ? text("tournament.you_moved", { table: news.table, seat: news.seat })
        : null;
    case "out_of_chips":
      return text(news.bonus_to_come ? "news.out_of_chips_for_now" : "news.out_of_chips");
    case "penalised":
      return text("tournament.penalised", { hand: news.hand });
    case "rebought":
      return text("tournament.rebought", { chips: news.chips });
    case "retired":
      return retirement(news.retirement);
    case "sign_up_opened":
      return text(news.final ? "news.final_soon" : "news.sign_up", {
        time: time(news.at),
        bonus: news.bonus,
      });
    case "table_time_up":
      return currentTable()?.public.private ? null : text("news.table_time_up");
    default:
      return null;
  }
}

/** @param {import("./model.js").Retirement} retired */
export const retirement = ({ player, place, reason }) =>
  text("retired.line", { name: name(player), place, reason: text(`retired.${reason}`) });
