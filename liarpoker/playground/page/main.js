import { Feed, post } from "./api.js";
import { ask } from "./dialogs.js";
import { MiniApp } from "./mini_app.js";
import { Pane } from "./pane.js";
import { showGroups, showTabs, showUsers } from "./switches.js";
import { setGameTime, setLanguage, tick } from "./time.js";

const BLITZ = [["/newgame", "blitz"], ["/join"], ["/addbot", "5"], ["/begin"]];

const find = (selector) => document.querySelector(selector);
const feed = new Feed({ onScreen: show, onConnection: (isUp) => (find("#offline").hidden = isUp) });
const panes = {
  group: new Pane(find("#group"), { feed, onLink: follow, onApp: openApp }),
  private: new Pane(find("#private"), { feed, onLink: follow, onApp: openApp }),
};
const miniApp = new MiniApp(find("#mini-app"));
let screen = null;

function show(latest) {
  screen = latest;
  setGameTime(screen.now);
  const user = screen.users.find(({ id }) => id === screen.user);
  setLanguage(user.language);
  for (const [name, pane] of Object.entries(panes)) pane.show(screen[name], user, screen.bot);
  panes.private.showMenuButton(screen.menu_button);
  miniApp.showFor(user.id);
  showTabs(screen);
  showUsers(screen, (id) => feed.choose({ user: id }));
  showGroups(screen);
  tick();
}

function openTab(name) {
  document.body.dataset.tab = name;
  showTabs(screen);
}

async function follow(address) {
  const url = new URL(address);
  if (url.host !== "t.me" || url.pathname !== `/${screen.bot.username}`) {
    window.open(url, "_blank", "noreferrer");
    return;
  }
  if (url.searchParams.has("startgroup")) {
    await openNewGroup("Poker with friends");
    openTab("group");
    return;
  }
  openTab("private");
  if (url.searchParams.has("startapp")) await openApp({ startapp: url.searchParams.get("startapp") });
  if (url.searchParams.has("start")) await panes.private.send(`/start ${url.searchParams.get("start")}`);
}

async function openApp(launch) {
  await feed.settled;
  await panes.private.attempt(() => miniApp.open(screen.user, launch));
}

async function openNewGroup(title) {
  const { id } = await post("groups", { title, creator: screen.user });
  await feed.choose({ group: id, thread: null });
  return id;
}

async function playBlitz() {
  const { user, bot, group, groups } = screen;
  const onlyGreeted = group.bot_messages <= 1;
  const isFree = onlyGreeted && ["member", "administrator"].includes(group.bot_status);
  await post("send", { user, chat: user, text: "/start" });
  const chat = isFree ? group.id : await openNewGroup(`Blitz ${groups.length}`);
  await feed.choose({ group: chat, thread: null });
  for (const [command, ...words] of BLITZ) {
    await post("send", { user, chat, text: [`${command}@${bot.username}`, ...words].join(" ") });
  }
  openTab("private");
}

async function addUser() {
  const fields = await ask("#new-user");
  if (fields) await feed.choose({ user: (await post("users", fields)).id });
}

async function addGroup() {
  const fields = await ask("#new-group");
  if (fields) await openNewGroup(fields.title);
}

/** A button rests while its action runs, and a burst of taps does it once. */
function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", async (event) => {
      if (event.detail > 1) return;
      button.disabled = true;
      await feed.settled;
      await panes[document.body.dataset.tab].attempt(async () => action(button.dataset));
      button.disabled = false;
    });
  }
}

onClick("#blitz", playBlitz);
onClick("#add-user", addUser);
onClick("#add-group", addGroup);
onClick("#clock button", ({ seconds }) => post("clock", seconds ? { seconds: Number(seconds) } : {}));
onClick("#tabs button", ({ tab }) => openTab(tab));
find("#groups").addEventListener("change", (event) => feed.choose(JSON.parse(event.target.value)));
setInterval(tick, 1000);
feed.choose();
