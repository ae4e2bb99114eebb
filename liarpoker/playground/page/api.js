const RETRY_MS = 1000;
const BREATHER_MS = 40;

async function request(path, options) {
  const response = await fetch(`/api/${path}`, options);
  const body = await response.json();
  if (!response.ok) throw new Error(body.error[0].toUpperCase() + body.error.slice(1));
  return body;
}

export function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Long-polls for what one user sees. Which user and group that is survives a reload. */
export class Feed {
  #choice = JSON.parse(sessionStorage.getItem("choice")) ?? {};
  #polling = new AbortController();

  constructor({ onScreen, onConnection }) {
    this.onScreen = onScreen;
    this.onConnection = onConnection;
  }

  /** The result, also kept as `settled`, resolves once the choice is on screen. */
  choose(choice = {}) {
    Object.assign(this.#choice, choice);
    this.#polling.abort();
    this.#polling = new AbortController();
    this.settled = new Promise((shown) => this.#poll(this.#polling.signal, shown));
    return this.settled;
  }

  async #poll(signal, shown) {
    let after = null;
    while (!signal.aborted) {
      const query = Object.entries({ ...this.#choice, after }).filter(([, value]) => value !== null);
      const screen = await request(`screen?${new URLSearchParams(query)}`, { signal }).catch(() => null);
      if (signal.aborted) break;
      this.onConnection(screen !== null);
      if (screen) {
        this.#show(screen);
        shown();
      }
      after = screen?.revision ?? null;
      await pause(screen ? BREATHER_MS : RETRY_MS);
    }
    shown();
  }

  #show(screen) {
    this.#choice = { user: screen.user, group: screen.group.id, thread: screen.group.thread };
    sessionStorage.setItem("choice", JSON.stringify(this.#choice));
    this.onScreen(screen);
  }
}
