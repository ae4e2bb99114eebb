// The switches between users, groups and (on a phone) the two chats, with their unread marks.

import { avatar, element, redraw } from "./dom.js";

const phone = matchMedia("(width < 760px)");
const readUpTo = new Map();

/** What a chat held when the page first met it counts as read. */
function lastRead(key, newest, isInView) {
  if (isInView || !readUpTo.has(key)) readUpTo.set(key, newest);
  return readUpTo.get(key);
}

export function showTabs(screen) {
  for (const button of document.querySelector("#tabs").querySelectorAll("button")) {
    const { id, thread, messages } = screen[button.dataset.tab];
    const isOpen = button.dataset.tab === document.body.dataset.tab;
    const newest = Math.max(0, ...messages.map((message) => message.message_id));
    const read = lastRead(`${id}/${thread}`, newest, isOpen || !phone.matches);
    const unread = messages.filter((message) => message.message_id > read && message.from_id !== screen.user);
    button.ariaSelected = String(isOpen);
    Object.assign(button.querySelector(".badge"), {
      textContent: unread.length,
      hidden: unread.length === 0,
    });
  }
}

export function showUsers({ users, user: current, bot }, onChoose) {
  const list = document.querySelector("#users");
  redraw(
    list,
    users.map(({ id, name }) => [id, name]),
    () =>
      users.map(({ id, name }) =>
        element("button", { onclick: () => onChoose(id) }, avatar(id, name, bot), name),
      ),
  );
  users.forEach(({ id, last_message_id }, index) => {
    const hasUnread = last_message_id > lastRead(`${id}/null`, last_message_id, false);
    const button = list.children[index];
    if (id === current && button.ariaPressed !== "true")
      button.scrollIntoView({ block: "nearest", inline: "nearest" });
    button.ariaPressed = String(id === current);
    button.classList.toggle("unread", hasUnread && id !== current);
  });
}

/** An option's value is the choice that it stands for, as JSON. */
export function showGroups({ groups, group: current }) {
  const select = /** @type {HTMLSelectElement} */ (document.querySelector("#groups"));
  const choices = groups.flatMap(({ id, title, topics }) => [
    [title, { group: id, thread: null }],
    ...topics.map(({ name, thread }) => [`${title} › ${name}`, { group: id, thread }]),
  ]);
  redraw(select, choices, () => choices.map(([label, choice]) => new Option(label, JSON.stringify(choice))));
  const value = JSON.stringify({ group: current.id, thread: current.thread });
  if (select.value !== value) select.value = value;
}
