// What has been played: the list of hands, the replayer, and the book of lies.

import { readHands, readLies, replayHand } from "../navigation.js";
import { highestFirst, name, signed, variantName, worth } from "../phrases.js";
import { stepsOf } from "../replays.js";
import { change, me, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { entry, text } from "../wording.js";
import { aside, button, cardRow, iconButton, line, row } from "./elements.js";
import { felt } from "./felt.js";
import { story as told } from "./result.js";
import { dock } from "./table.js";

/** @import { GameView, HandClaim, HandHistory, Lie } from "../model.js" */

export function hands() {
  if (!state.hands) return null;
  const { stories, earlier } = state.hands;
  if (!stories.length) return aside(text("history.none"));
  return [
    earlier !== null && findHand(stories[0].hand),
    stories.map(summary),
    earlier !== null && row(button(text("page.earlier"), () => readHands(earlier))),
  ];
}

/** @param {number} latest */
function findHand(latest) {
  const onSubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    replayHand(Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("hand")));
  };
  const label = text("page.hand_number");
  const field = h("input", {
    type: "number",
    name: "hand",
    min: 1,
    max: latest,
    required: true,
    inputMode: "numeric",
    placeholder: label,
    "aria-label": label,
  });
  return h("form", { class: "row", onSubmit }, field, h("button", { type: "submit" }, text("page.replay")));
}

/** @param {HandHistory} story */
function summary(story) {
  const { end, hand } = story;
  const mine = String(me());
  const own = story.rounds.findLast((round) => round.own.length)?.own ?? [];
  const wins =
    end.kind === "hand_over"
      ? end.wins.map(({ player, chips }) => text("table.won", { name: name(player), chips }))
      : [text("history.void")];
  const gain =
    end.kind === "hand_over" && mine in story.stacks ? end.bankrolls[mine] - story.stacks[mine] : null;
  const marks =
    (end.shown.some(({ accusers }) => accusers.length) ? " 🚨" : "") +
    (story.lies.length || story.own_lie ? " 🎭" : "");
  const content = [
    h(
      "span",
      null,
      h("b", null, text("table.hand", { hand }), marks),
      ` · ${variantName(story.variant)}`,
      h("small", null, wins.join(entry("comma"))),
    ),
    cardRow(highestFirst(own)),
    gain !== null &&
      h(
        "b",
        { class: gain > 0 ? "gain" : gain ? "loss" : "" },
        signed(gain),
        h("small", null, text("page.net")),
      ),
  ];
  return button(content, () => change({ replay: { story, step: 0 } }), { key: hand, class: "panel entry" });
}

/** @param {{ story: HandHistory, step: number }} replay */
export function replayer({ story, step }) {
  const steps = stepsOf(story);
  const { scene, caption, stage } = steps[step];
  /** @param {"first" | "previous" | "next" | "last"} which @param {number} to */
  const jump = (which, to) =>
    iconButton(which, text(`page.${which}`), () => change({ replay: { story, step: to } }), {
      disabled: to === step || !steps[to],
    });
  return [
    felt(scene),
    dock("replay", [
      stage && story.end.kind === "hand_over"
        ? told(story.end, stage)
        : h("div", { class: "story" }, line(caption)),
      h("progress", { max: steps.length - 1, value: step, "aria-label": text("page.replay") }),
      h(
        "div",
        { class: "row stepper" },
        jump("first", 0),
        jump("previous", step - 1),
        jump("next", step + 1),
        jump("last", steps.length - 1),
      ),
    ]),
  ];
}

/** @param {GameView} game */
export function lies({ settings, status }) {
  if (!state.lies || settings.kind !== "championship") return null;
  const { lies: known, earlier } = state.lies;
  const isOver = status === "finished" || status === "cancelled";
  return [
    !isOver && aside(text(`page.book_${settings.lies_out}`)),
    !known.length && earlier === null && line(text(isOver ? "finale.no_lies" : "page.no_lies_yet")),
    known.map(lieEntry),
    earlier !== null && row(button(text("page.earlier"), () => readLies(earlier))),
  ];
}

/** @param {Lie} lie */
function lieEntry({ player, hand, day, shown, real, caught, won, void: isVoid }) {
  const outcome = caught ? text("page.caught_mark") : isVoid ? text("history.void") : won ? signed(won) : "";
  /** @param {string} key @param {HandClaim} claim */
  const side = (key, claim) =>
    h(
      "span",
      null,
      h("small", null, text(key)),
      cardRow(highestFirst(claim.cards)),
      h("small", null, worth(claim)),
    );
  const content = [
    h(
      "span",
      null,
      h("b", null, `${caught ? "🚨" : "🎭"} ${name(player)}`),
      h("small", null, `${text("table.day", { day })} · ${text("table.hand", { hand })}`),
    ),
    h("b", { class: caught ? "loss" : "gain" }, outcome),
    h("span", { class: "sides" }, side("page.showed", shown), side("page.had", real)),
  ];
  return button(content, () => replayHand(hand), {
    key: `${hand}/${player}`,
    class: "panel entry lie-entry",
  });
}
