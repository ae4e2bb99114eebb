// A chat's scrolling list of messages.

import { createMessage, updateMessage } from "./message.js";

const NEAR_BOTTOM_PX = 48;

export class History {
  #nodes = new Map();
  #key = null;
  #stuck = true;
  #lastTop = 0;

  constructor(root, onButton) {
    this.onButton = onButton;
    this.scroller = root.querySelector(".scroller");
    this.list = root.querySelector(".messages");
    this.toBottom = root.querySelector(".to-bottom");
    this.toBottom.addEventListener("click", () => this.stick());
    this.scroller.addEventListener("scroll", () => this.#noteScroll());
    const resizes = new ResizeObserver(() => this.#stuck && this.stick());
    for (const node of [this.scroller, this.list]) resizes.observe(node);
  }

  show(chat, user, bot) {
    const key = `${chat.id}/${chat.thread}`;
    const isSameChat = key === this.#key;
    this.#key = key;
    this.#noteScroll();
    this.#keepOnly(isSameChat ? chat.messages : []);
    chat.messages.forEach((message, index) => {
      const node = this.#nodes.get(keyOf(message)) ?? this.#add(message, bot, isSameChat);
      if (this.list.children[index] !== node) this.list.insertBefore(node, this.list.children[index] ?? null);
      const repliedTo =
        message.reply_to && chat.messages.find((other) => other.message_id === message.reply_to);
      updateMessage(node, message, { repliedTo, onButton: (button) => this.onButton(message, button) });
      node.classList.toggle("own", message.from_id === user && !message.service);
      node.classList.toggle("first", !inOneRun(chat.messages[index - 1], message));
      node.classList.toggle("last", !inOneRun(message, chat.messages[index + 1]));
    });
    if (this.#stuck || !isSameChat) this.stick();
  }

  stick() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
    this.#noteScroll();
  }

  reveal(messageId) {
    this.#nodes.get(messageId)?.scrollIntoView({ block: "center", behavior: "smooth" });
  }

  /** Only scrolling up lets go of the bottom: a list that grows under the reader does not. */
  #noteScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    const isNearBottom = scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PX;
    this.#stuck = isNearBottom || (this.#stuck && scrollTop >= this.#lastTop);
    this.#lastTop = scrollTop;
    this.toBottom.hidden = this.#stuck;
  }

  #keepOnly(messages) {
    const kept = new Set(messages.map(keyOf));
    for (const [id, node] of this.#nodes) {
      if (kept.has(id)) continue;
      node.remove();
      this.#nodes.delete(id);
    }
  }

  #add(message, bot, isFresh) {
    const node = createMessage(message, bot);
    node.classList.toggle("fresh", isFresh);
    this.#nodes.set(keyOf(message), node);
    return node;
  }
}

function keyOf({ message_id, ephemeral_message_id }) {
  return message_id || `ephemeral ${ephemeral_message_id}`;
}

function inOneRun(earlier, later) {
  return Boolean(earlier && later) && earlier.from_id === later.from_id && !earlier.service && !later.service;
}
