// A turn: only the legal moves, each with its price.

import { playing } from "../commands.js";
import { change, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { number, text } from "../wording.js";
import { button, row } from "./elements.js";

/** @import { TableView, Turn } from "../model.js" */

const SLIDER_STEPS = 100;
/** The slider's curve. Most bets are small beside a stack, and need most of its length. */
const CURVE = 3;

/** @param {TableView} table @param {Turn} turn @returns {import("./table.js").Controls} */
export function betting(table, turn) {
  const { options, stand } = turn;
  const { to_call: price, raise_to: range } = options;
  const call = text(options.all_in_to <= options.bet ? "button.call_all_in" : "button.call", {
    amount: price,
  });
  const passive = price
    ? [
        button(text("button.fold"), playing({ kind: "act", move: "fold", stand }), { class: "stop" }),
        button(call, playing({ kind: "act", move: "call", amount: price, stand }), { class: "go" }),
      ]
    : [button(text("button.check"), playing({ kind: "act", move: "check", stand }), { class: "go" })];
  const amount = state.size?.amount ?? range?.[0] ?? 0;
  return {
    meaning: `turn ${Object.values(stand)}`,
    dock: [
      h(
        "div",
        { class: "heading" },
        h("p", null, h("b", null, text("page.your_turn"))),
        table.tournament?.more_time &&
          button(text("button.time"), playing({ kind: "time", hand: stand.hand }), { class: "small" }),
      ),
      range && range[0] < range[1] && sizes(table, turn, range, amount),
      row(passive, range && raise(turn, amount)),
    ],
  };
}

/** @param {Turn} turn @param {number} amount */
function raise({ options, stand }, amount) {
  const move = options.bet ? "raise" : "bet";
  if (amount === options.all_in_to && !options.capped) {
    return button(text("button.all_in", { amount }), playing({ kind: "act", move: "allin", stand }), {
      class: "lead",
    });
  }
  return button(text(`button.${move}`, { amount }), playing({ kind: "act", move, amount, stand }), {
    class: "lead",
  });
}

/** @param {TableView} table @param {Turn} turn @param {[number, number]} range @param {number} amount */
function sizes(table, { options }, [least, most], amount) {
  const choose = (/** @type {number} */ wanted) =>
    change({ size: { amount: Math.min(Math.max(wanted, least), most) } });
  // A raise of the pot first calls, and then adds all that the pot holds.
  const pot = table.pot + options.to_call;
  const shares = { half: options.bet + Math.ceil(pot / 2), pot: options.bet + pot };
  const usual = [
    /** @type {const} */ (["least", least]),
    ...Object.entries(shares).filter(([, size]) => least < size && size < most),
    /** @type {const} */ ([options.capped ? "most" : "all_in", most]),
  ];
  const unit = Math.max(Math.floor(table.min_bet / 10), 1);
  const slide = (/** @type {number} */ position) => {
    const wanted = least + (most - least) * (position / SLIDER_STEPS) ** CURVE;
    choose(position === SLIDER_STEPS ? most : position ? Math.round(wanted / unit) * unit : least);
  };
  const position = SLIDER_STEPS * ((amount - least) / (most - least)) ** (1 / CURVE);
  const step = (/** @type {number} */ direction) => choose(amount + direction * table.min_bet);
  return [
    h(
      "div",
      { class: "row sizes" },
      usual.map(([name, size]) =>
        button(text(`page.size_${name}`), () => choose(size), {
          class: "small",
          "aria-pressed": size === amount,
        }),
      ),
    ),
    h(
      "div",
      { class: "row slider" },
      button("−", () => step(-1), {
        class: "small",
        "aria-label": text("page.less"),
        disabled: amount === least,
      }),
      h("input", {
        type: "range",
        step: "any",
        max: SLIDER_STEPS,
        value: position,
        style: { "--filled": `${position}%` },
        "aria-label": text("page.size"),
        "aria-valuetext": number(amount),
        onInput: (/** @type {Event} */ { target }) =>
          slide(/** @type {HTMLInputElement} */ (target).valueAsNumber),
        onKeyDown: (/** @type {KeyboardEvent} */ event) => {
          const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
          if (!direction) return;
          event.preventDefault();
          step(direction);
        },
      }),
      button("+", () => step(1), {
        class: "small",
        "aria-label": text("page.more"),
        disabled: amount === most,
      }),
    ),
  ];
}
