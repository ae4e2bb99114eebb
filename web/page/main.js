// Starts the page, and draws it again after each change.

import { showClocks } from "./clocks.js";
import { connect, disconnect, listen, reportPrompts } from "./connection.js";
import { takeUpdate } from "./feed.js";
import { goBack, wayBack } from "./navigation.js";
import { noteShownPrompts } from "./prompts.js";
import { change, onChange, state } from "./state.js";
import { launch, showBackButton, startTelegram } from "./telegram.js";
import { render } from "./vendor/preact.js";
import { app } from "./views/app.js";
import { loadWording } from "./wording.js";

listen({
  onLink: (link) => change({ link }),
  onUpdate: takeUpdate,
  async onWelcome(welcome) {
    change({ welcome });
    await loadWording(welcome.language);
    change();
  },
});

function draw() {
  render(app(), /** @type {HTMLElement} */ (document.querySelector("#app")));
  showClocks();
  showBackButton(wayBack() !== null);
  reportPrompts(noteShownPrompts());
}

/** @param {boolean} isVisible */
function followVisibility(isVisible) {
  if (isVisible) connect();
  else disconnect();
}

startTelegram({ onBack: goBack, onVisibility: followVisibility });
await loadWording(launch.language);
onChange(draw);
change({ link: launch.data ? state.link : "bad_launch" });
followVisibility(!document.hidden);
document.addEventListener("visibilitychange", () => followVisibility(!document.hidden));
document.addEventListener("keydown", ({ key }) => key === "Escape" && goBack());
window.addEventListener("pagehide", disconnect);
setInterval(showClocks, 250);
