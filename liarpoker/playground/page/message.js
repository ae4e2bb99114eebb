// One message: drawn once, then kept up to date part by part.

import { avatar, colourOf, element, redraw, withDarkSuits } from "./dom.js";
import { formatted } from "./entities.js";
import { formatTime } from "./time.js";

export function createMessage(message, bot) {
  const node = element("article", { className: "message" });
  Object.assign(node.dataset, { id: message.message_id, colour: colourOf(message.from_id, bot) });
  node.classList.toggle("ephemeral", Boolean(message.ephemeral_message_id));
  if (message.service) {
    node.classList.add("service");
    node.append(element("p", {}, message.service));
  } else {
    const parts = ["bubble", "keyboard"].map((className) => element("div", { className }));
    node.append(
      avatar(message.from_id, message.from_name, bot),
      element("div", { className: "stack" }, ...parts),
    );
  }
  return node;
}

export function updateMessage(node, message, { repliedTo, onButton }) {
  if (message.service) return;
  const { buttons, ...content } = message;
  redraw(node.querySelector(".bubble"), content, () => [
    element("div", { className: "sender" }, message.from_name),
    message.ephemeral_message_id && element("div", { className: "only-you" }, "Only visible to you"),
    repliedTo &&
      element("div", { className: "reply" }, element("b", {}, repliedTo.from_name), repliedTo.text),
    message.media && attachment(message.media),
    element("span", { className: "text" }, ...formatted(message.text, message.entities)),
    stamp(message),
  ]);
  redraw(node.querySelector(".keyboard"), buttons, () =>
    buttons.map((row) => element("div", {}, ...row.map((button) => inlineButton(button, onButton)))),
  );
}

function stamp({ date, edit_date, heard }) {
  const node = element("span", { className: heard ? "stamp heard" : "stamp" });
  node.dataset.label = `${edit_date ? "edited " : ""}${formatTime(date, "t")}`;
  return node;
}

function attachment({ kind, file_id, name, size, width, height }) {
  const address = `/api/files/${file_id}`;
  if (kind === "photo") return element("img", { className: "photo", src: address, alt: name, width, height });
  const details = [element("b", {}, name), element("small", {}, `${Math.ceil(size / 1024)} KB`)];
  return element("a", { className: "document", href: address, download: name }, ...details);
}

function inlineButton(button, onButton) {
  const className = [button.style, (button.url || button.web_app) && "link"].filter(Boolean).join(" ");
  const node = element("button", { type: "button", className }, ...withDarkSuits(button.text));
  node.addEventListener("click", async () => {
    node.ariaBusy = "true";
    await onButton(button);
    node.ariaBusy = null;
  });
  return node;
}
