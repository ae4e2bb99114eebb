// One chat on screen, and all that its reader can do in it.

import { post } from "./api.js";
import { Composer } from "./composer.js";
import { showAlert } from "./dialogs.js";
import { paintAvatar, withDarkSuits } from "./dom.js";
import { History } from "./history.js";

const TOAST_MS = 3500;

export class Pane {
  #toastTimer = null;

  constructor(root, { feed, onLink, onApp }) {
    this.root = root;
    this.feed = feed;
    this.onLink = onLink;
    this.onApp = onApp;
    root.append(document.querySelector("template").content.cloneNode(true));
    this.#find(".scroller").after(this.#find(".welcome"));
    this.history = new History(root, (message, button) => this.#press(message, button));
    this.composer = new Composer(root, {
      onText: (text) => this.send(text),
      onCommand: (command) => this.#sendCommand(command),
    });
    this.#find(".start").addEventListener("click", () => this.send("/start"));
    this.#find(".pin").addEventListener("click", () => this.history.reveal(this.chat.pin.message_id));
    this.#find(".stage").addEventListener("click", (event) => this.#onClick(event));
  }

  show(chat, user, bot) {
    this.chat = chat;
    this.user = user;
    this.bot = bot;
    const mustStart = this.#isPrivate && chat.bot_status !== "member";
    this.#showHeader();
    this.#find(".pin").hidden = !chat.pin;
    this.#find(".pin span").textContent = chat.pin?.text ?? "";
    this.#find(".welcome").hidden = chat.messages.length > 0;
    this.#find(".start").hidden = !mustStart;
    this.composer.show({
      commands: chat.commands,
      placeholder: `Message as ${user.name}`,
      hidden: mustStart,
    });
    this.history.show(chat, user.id, bot);
  }

  showMenuButton({ text, web_app }) {
    const onclick = () => this.onApp({ url: web_app.url });
    Object.assign(this.#find(".menu-button"), { hidden: !web_app, textContent: text, onclick });
  }

  /** Resolves to whether the message was sent. */
  async send(text) {
    await this.feed.settled;
    const { id: chat, thread } = this.chat;
    const sent = await this.attempt(() => post("send", { user: this.user.id, chat, thread, text }));
    if (!sent) return false;
    this.history.stick();
    const [command] = text.match(/^\/\w+(?=\s|$)/) ?? [];
    if (command && !sent.heard) {
      this.toast(`The bot did not get that: in a group it may hear only ${command}@${this.bot.username}`);
    }
    return true;
  }

  /** Resolves to the action's result, or shows why there is none. */
  attempt(action) {
    return action().catch((error) => this.toast(error.message));
  }

  toast(text) {
    const node = Object.assign(this.#find(".toast"), { hidden: false });
    node.replaceChildren(...withDarkSuits(text));
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (node.hidden = true), TOAST_MS + 20 * text.length);
  }

  get #isPrivate() {
    return this.chat.type === "private";
  }

  #find(selector) {
    return this.root.querySelector(selector);
  }

  #showHeader() {
    const { chat, user, bot } = this;
    const topic = chat.topics.find(({ thread }) => thread === chat.thread);
    const [id, title, subtitle] = this.#isPrivate
      ? [bot.id, bot.name, `bot · only ${user.name} sees this chat`]
      : [chat.id, topic ? `${chat.title} › ${topic.name}` : chat.title, `${chat.members} people and the bot`];
    paintAvatar(this.#find("header .avatar"), id, title, bot);
    this.#find(".heading h2").textContent = title;
    this.#find(".heading p").textContent = subtitle;
  }

  /** Telegram's apps address a tapped command to its bot, which gets it past privacy mode. */
  async #sendCommand(command) {
    await this.feed.settled;
    return this.send(this.#isPrivate || command.includes("@") ? command : `${command}@${this.bot.username}`);
  }

  async #press({ message_id, ephemeral_message_id }, button) {
    if (button.url) return this.onLink(button.url);
    if (button.web_app) return this.onApp({ url: button.web_app.url });
    const chat = this.chat.id;
    await this.feed.settled;
    const press = { user: this.user.id, chat, message_id, ephemeral_message_id, data: button.callback_data };
    const answer = await this.attempt(() => post("press", press));
    if (!answer) return;
    if (!answer.answered) this.toast("The bot did not answer");
    else if (answer.text && answer.alert) showAlert(this.bot.name, answer.text);
    else if (answer.text) this.toast(answer.text);
    if (answer.url) await this.onLink(answer.url);
  }

  #onClick(event) {
    const spoiler = event.target.closest(".spoiler:not(.open)");
    const link = event.target.closest("a:not([download])");
    if (spoiler || link) event.preventDefault();
    if (spoiler) spoiler.classList.add("open");
    else if (link?.matches(".command")) this.#sendCommand(link.textContent);
    else if (link) this.onLink(link.href);
    else event.target.closest(".expandable")?.classList.toggle("open");
  }
}
