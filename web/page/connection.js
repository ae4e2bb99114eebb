// The socket. It is open only while the page is visible, which is how the chat knows when to take over.

import { launch } from "./telegram.js";

/** @import { Answered, Failed, Found, FromPage, Hello, Play, PromptShown, Read, ToPage, Update, Welcome } from "./model.js" */

/**
 * @typedef {object} Listener
 * @property {(link: string) => void} onLink "live", "offline", "dealer_is_out", or why the page is shut out.
 * @property {(welcome: Welcome) => Promise<void>} onWelcome
 * @property {(update: Update, isFirst: boolean) => void} onUpdate
 */

const HEARTBEAT_MS = 1000;
const LONGEST_SILENCE_MS = 4000;
const LONGEST_WAIT_TO_OPEN_MS = 12_000;
const RETRY_MS = { first: 250, longest: 3000 };
/** New buttons take no tap for so long, and a clock should not start before they do. */
const ARMED_AFTER_MS = 300;
const FIRST_FINAL_CODE = 4100;

/** @type {{ socket: WebSocket, heartbeat: number, giveUpAt: number, isWelcome: boolean } | null} */
let open = null;
/** @type {Listener} */
let listener;
let retry = { timer: 0, ms: RETRY_MS.first };
let isShutOut = !launch.data;
/** @type {{ game: number | null, after: string | null }} */
let place = { game: launch.game, after: null };
/** @type {PromptShown[]} */
let prompts = [];
/** @type {Map<string, (reply: Answered | Found | Failed) => void>} */
const awaited = new Map();

/** @param {Listener} chosen */
export function listen(chosen) {
  listener = chosen;
}

export function connect() {
  if (open || isShutOut) return;
  clearTimeout(retry.timer);
  const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  const giveUpAt = performance.now() + LONGEST_WAIT_TO_OPEN_MS;
  const connection = {
    socket,
    heartbeat: setInterval(beat, HEARTBEAT_MS),
    giveUpAt,
    isWelcome: false,
  };
  let isCurrent = false;
  open = connection;

  socket.onopen = () => send({ launch: launch.data, onlookers_pass: launch.onlookersPass, ...place });
  socket.onclose = ({ code, reason }) => {
    isShutOut = code >= FIRST_FINAL_CODE;
    tryAgain(isShutOut || reason === "dealer_is_out" ? reason : "offline");
  };
  socket.onmessage = ({ data }) => {
    const frame = /** @type {ToPage} */ (JSON.parse(data));
    connection.giveUpAt = performance.now() + LONGEST_SILENCE_MS;
    if (frame.kind === "welcome") {
      connection.isWelcome = true;
      place.game = frame.game;
      listener.onWelcome(frame);
      beat();
    } else if (frame.kind === "updated") {
      place.after = frame.update.cursor;
      retry.ms = RETRY_MS.first;
      listener.onUpdate(frame.update, !isCurrent);
      listener.onLink("live");
      isCurrent = true;
    } else if (frame.kind === "heard") {
      if (frame.dealer_is_out) listener.onLink("dealer_is_out");
      isCurrent &&= !frame.dealer_is_out;
    } else {
      awaited.get(frame.id)?.(frame);
      awaited.delete(frame.id);
    }
  };
}

export function disconnect() {
  clearTimeout(retry.timer);
  if (!open) return;
  const { socket, heartbeat } = open;
  open = null;
  clearInterval(heartbeat);
  Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
  for (const [id, answer] of awaited) answer({ kind: "failed", id, why: "not_confirmed" });
  awaited.clear();
  listener.onLink("offline");
}

/** @param {number} game */
export function switchTo(game) {
  disconnect();
  place = { game, after: null };
  connect();
}

/**
 * A request is never sent again, since by then its player may want something else.
 * @param {Omit<Play, "id"> | Omit<Read, "id">} request
 * @returns {Promise<Answered | Found | Failed>}
 */
export function ask(request) {
  const id = crypto.randomUUID();
  if (!open?.isWelcome) return Promise.resolve({ kind: "failed", id, why: "not_confirmed" });
  send({ ...request, id });
  return new Promise((resolve) => awaited.set(id, resolve));
}

/** A clock starts once its prompt has been reported. @param {PromptShown[]} shown */
export function reportPrompts(shown) {
  if (JSON.stringify(shown) === JSON.stringify(prompts)) return;
  prompts = shown;
  setTimeout(beat, ARMED_AFTER_MS);
}

function beat() {
  if (!open) return;
  if (performance.now() > open.giveUpAt) tryAgain("offline");
  else if (open.isWelcome) send({ kind: "here", prompts });
}

/** @param {string} link */
function tryAgain(link) {
  disconnect();
  listener.onLink(link);
  // At random, or every page would come back to a restarted server in the same instant.
  const timer = setTimeout(connect, retry.ms * (0.5 + Math.random()));
  retry = { timer, ms: Math.min(2 * retry.ms, RETRY_MS.longest) };
}

/** @param {Hello | FromPage} frame */
function send(frame) {
  if (open?.socket.readyState === WebSocket.OPEN) open.socket.send(JSON.stringify(frame));
}
