// The pace at which a hand's end is told. It depends only on whether anyone accused, never on who lied.

import { playSound } from "./sounds.js";
import { change, state } from "./state.js";

/** @import { HandOver, SeenTable } from "./model.js" */
/** @import { Stage } from "./state.js" */

/** Together they stay under the 8 s after which the chat takes over a prompt that has not been shown. */
const STAGE_MS = { shown: 1000, accused: 1700, verdict: 1500, paid: 2600 };
const LINGERS_MS = 6000;

let timer = 0;

/** @param {HandOver} news @param {boolean} wereShown The hands are face up already. @returns {Stage[]} */
export function stagesOf(news, wereShown) {
  if (news.shown.some(({ accusers }) => accusers.length)) return ["accused", "verdict", "paid"];
  return news.shown.length && !wereShown ? ["shown", "paid"] : ["paid"];
}

/** @param {SeenTable} seen @param {HandOver} news */
export function tellResult(seen, news) {
  /** @param {Stage[]} stages */
  function tell([stage, ...rest]) {
    change({ result: { seen, news, stage, isTold: false } });
    playSound(stage);
    after(STAGE_MS[stage], () => (rest.length ? tell(rest) : linger()));
  }

  function linger() {
    change({ result: { seen, news, stage: "paid", isTold: true } });
    after(LINGERS_MS, clearResult);
    giveWayIfTold();
  }

  tell(stagesOf(news, seen.public.phase === "accusing"));
}

/** Whether the table has gone on behind the result. */
export const isAwaited = () =>
  state.result !== null && state.tables[state.result.news.table]?.public.phase !== "dealing";

export function giveWayIfTold() {
  const { result, tables, watched } = state;
  const next = result && tables[watched ?? result.news.table]?.public;
  if (
    result?.isTold &&
    (next?.prompt || Object.values(tables).some((each) => each.own && each.public.prompt))
  )
    clearResult();
}

export function clearResult() {
  clearTimeout(timer);
  change({ result: null });
}

/** @param {number} ms @param {() => void} then */
function after(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}
