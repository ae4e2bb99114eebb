// Game time, and the formats of Telegram's date_time entity.

const PARTS = {
  w: { weekday: "short" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  T: { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" },
};
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

let lead = 0;
let locales = [];

/** Telegram's apps write times in their own language. A tag that is none leaves the browser's. */
export function setLanguage(tag) {
  try {
    locales = Intl.getCanonicalLocales(tag);
  } catch {
    locales = [];
  }
}

export function setGameTime(now) {
  lead = now - Date.now() / 1000;
}

export function gameTime() {
  return Date.now() / 1000 + lead;
}

export function formatTime(unix, format) {
  if (format === "r") return relative(unix - gameTime());
  return new Date(unix * 1000).toLocaleString(
    locales,
    Object.assign({}, ...[...format].map((part) => PARTS[part])),
  );
}

function relative(seconds) {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(locales, { numeric: "auto" }).format(Math.trunc(seconds / size), unit);
}

export function tick() {
  document.querySelector("#clock time").textContent = formatTime(gameTime(), "wt");
  for (const node of document.querySelectorAll("time")) {
    if (!node.dataset.format) continue;
    const text = formatTime(Number(node.dataset.unix), node.dataset.format);
    if (node.textContent !== text) node.textContent = text;
  }
}
