// The live table: the felt, and under it the dock with whatever the player can do now.

import { clock } from "../clocks.js";
import { playing } from "../commands.js";
import { draftAt } from "../drafts.js";
import { pause } from "../phrases.js";
import { liveScene } from "../scenes.js";
import { me, mySeat, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { text } from "../wording.js";
import { accusing } from "./accusing.js";
import { betting } from "./betting.js";
import { choosing, comingBack, pickingNumbers } from "./choosing.js";
import { button, line, row } from "./elements.js";
import { felt } from "./felt.js";
import { guessing } from "./guessing.js";
import { showing } from "./showing.js";
import { waiting } from "./waiting.js";

/** @import { Prompt, SeenTable } from "../model.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { Taps } from "./felt.js" */

/**
 * @typedef {object} Controls
 * @property {string} meaning When this changes, a tap that was on its way is for something else.
 * @property {ComponentChildren} dock
 * @property {Taps} [taps]
 * @property {ComponentChildren} [overlay] It lies on the felt.
 */

/** @param {SeenTable} seen */
export function table(seen) {
  const { meaning, dock: content, taps, overlay } = controls(seen);
  const { prompt, paused, turn, phase } = seen.public;
  const shared = prompt && !paused && !turn && phase !== "betting" ? prompt : null;
  return [felt(liveScene(seen), taps, overlay), dock(meaning, content, shared)];
}

/** @param {string} meaning @param {ComponentChildren} content @param {Prompt | null} prompt One that several share. */
export function dock(meaning, content, prompt = null) {
  return h(
    "section",
    {
      class: "dock",
      "aria-label": text("page.controls"),
      "aria-live": "polite",
      inert: state.link !== "live",
    },
    prompt && clock(prompt),
    h("div", { key: meaning, class: "controls", tabIndex: -1, ref: keepFocus }, content),
  );
}

/** A keyboard's place would be lost with the button that was pressed. @param {HTMLElement | null} node */
function keepFocus(node) {
  if (node && document.activeElement === document.body && document.hasFocus()) node.focus();
}

/** @param {SeenTable} seen @returns {Controls} */
function controls(seen) {
  const { public: table, own } = seen;
  const { turn, tournament } = table;
  if (table.paused) return { meaning: "paused", dock: line(pause(table.quiet)) };
  if (mySeat(table)?.away) {
    return {
      meaning: "away",
      dock: [
        line(text("page.away")),
        row(button(text("button.back"), playing({ kind: "back" }), { class: "go" })),
      ],
    };
  }
  if (table.prompt && tournament?.awaited.some((each) => each === me())) {
    return tournament.picks ? pickingNumbers(table, tournament.picks) : comingBack();
  }
  if (turn && turn.player === me() && !own?.early?.queued) return betting(table, turn);
  if (own?.choosing && own.real) return choosing(table, own.choosing, own.real.cards);
  if (own?.showing && (table.phase === "showing" || draftAt(seen))) return showing(seen, own.showing);
  if (own?.accusing) return accusing(table, own.accusing);
  return table.phase === "accusing" && table.hand && !table.private
    ? guessing(table, table.hand)
    : waiting(seen);
}
