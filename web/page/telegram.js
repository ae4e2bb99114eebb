// What Telegram gives a page. The launch and the theme are in the address, so its script is only a bonus.

/** @import { ThemeParams, WebApp } from "telegram-web-app" */

const SCRIPT = "https://telegram.org/js/telegram-web-app.js";

const fragment = new URLSearchParams(location.hash.slice(1));
const query = new URLSearchParams(location.search);
const data = fragment.get("tgWebAppData") ?? "";
const signed = new URLSearchParams(data);
const game = query.get("game") ?? signed.get("start_param") ?? "";

export const launch = {
  data,
  game: /^[1-9]\d{0,8}$/.test(game) ? Number(game) : null,
  onlookersPass: query.get("pass") ?? "",
  language: String(parsed(signed.get("user")).language_code ?? navigator.language),
};

/** @type {WebApp | undefined} */
let app;

/** @param {{ onBack: () => void, onVisibility: (isVisible: boolean) => void }} listener */
export function startTelegram({ onBack, onVisibility }) {
  applyTheme(parsed(fragment.get("tgWebAppThemeParams")));
  if ([null, "playground"].includes(fragment.get("tgWebAppPlatform"))) return;
  const script = Object.assign(document.createElement("script"), { src: SCRIPT });
  script.addEventListener("load", () => {
    const loaded = window.Telegram.WebApp;
    app = loaded;
    app.ready();
    app.expand();
    if (app.isVersionAtLeast("7.7")) app.disableVerticalSwipes(); // A slip on the slider would close the page.
    app.BackButton.onClick(onBack);
    app.onEvent("themeChanged", () => applyTheme(loaded.themeParams));
    app.onEvent("activated", () => onVisibility(true));
    app.onEvent("deactivated", () => onVisibility(false));
  });
  document.head.append(script);
}

/** @param {boolean} isShown */
export function showBackButton(isShown) {
  if (app?.isVersionAtLeast("6.1") && app.BackButton.isVisible !== isShown)
    app.BackButton.isVisible = isShown;
}

export function vibrate() {
  if (app?.isVersionAtLeast("6.1")) app.HapticFeedback.notificationOccurred("warning");
  else if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

/** Only the ground and the ink are Telegram's. Its other colours are often too faint to read. @param {ThemeParams} theme */
function applyTheme({ bg_color: ground, text_color: ink }) {
  if (!(ground && ink && /^#[0-9a-f]{6}$/i.test(ground))) return;
  const root = document.documentElement;
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(ground.slice(at, at + 2), 16));
  root.dataset.theme = 0.3 * red + 0.59 * green + 0.11 * blue < 128 ? "dark" : "light";
  root.style.setProperty("--ground", ground);
  root.style.setProperty("--ink", ink);
}

/** @param {string | null} json */
function parsed(json) {
  try {
    return JSON.parse(json ?? "") ?? {};
  } catch {
    return {};
  }
}
