// Game time, and the formats of Telegram's date_time entity.

const PARTS = {
  w: { weekday: "short" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  T: { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

let lead = 0;

export function setGameTime(now) {
  lead = now - Date.now() / 1000;
}

export function gameTime() {
  return Date.now() / 1000 + lead;
}

export function formatTime(unix, format) {
  if (format === "r") return relative(unix - gameTime());
  return new Date(unix * 1000).toLocaleString([], Object.assign({}, ...[...format].map((part) => PARTS[part])));
}

function relative(seconds) {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat([], { numeric: "auto" }).format(Math.trunc(seconds / size), unit);
}

export function tick() {
  document.querySelector("#clock time").textContent = formatTime(gameTime(), "wt");
  for (const node of document.querySelectorAll("time[data-format=r]")) {
    node.textContent = formatTime(Number(node.dataset.unix), "r");
  }
}
