// Starts the page, and draws it again after each change.

import { showClocks } from "./clocks.js";
import { connect, disconnect, reportPrompts } from "./connection.js";
import { noteShownPrompts, takeUpdate } from "./feed.js";
import { goBack, wayBack } from "./navigation.js";
import { change, onChange, state } from "./state.js";
import { launch, showBackButton, startTelegram } from "./telegram.js";
import { render } from "./vendor/preact.js";
import { app } from "./views/app.js";
import { loadWording } from "./wording.js";

/** @import { Listener } from "./connection.js" */

/** @type {Listener} */
const listener = {
  onLink: (link) => change({ link }),
  onUpdate: takeUpdate,
  async onWelcome(welcome) {
    change({ welcome });
    await loadWording(welcome.language);
    change();
  },
};

function draw() {
  render(app(), /** @type {HTMLElement} */ (document.querySelector("#app")));
  showClocks();
  showBackButton(wayBack() !== null);
  reportPrompts(noteShownPrompts());
}

/** @param {boolean} isVisible */
function followVisibility(isVisible) {
  if (isVisible) connect(listener);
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
