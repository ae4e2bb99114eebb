// From text and entities to DOM nodes. JavaScript strings are indexed in UTF-16, as entities are.

import { element, withDarkSuits } from "./dom.js";
import { formatTime } from "./time.js";

const plain =
  (tag, className = "") =>
  () =>
    element(tag, className ? { className } : {});
const link = (href) => element("a", { href, target: "_blank", rel: "noreferrer" });

const WRAPPERS = {
  bold: plain("b"),
  italic: plain("i"),
  underline: plain("u"),
  strikethrough: plain("s"),
  code: plain("code"),
  pre: plain("pre"),
  blockquote: plain("blockquote"),
  expandable_blockquote: plain("blockquote", "expandable"),
  spoiler: plain("span", "spoiler"),
  mention: plain("span", "mention"),
  text_mention: plain("span", "mention"),
  date_time: plain("time"),
  bot_command: () => element("a", { className: "command", href: "#" }),
  text_link: (entity) => link(entity.url),
  url: (_, text) => link(text.startsWith("t.me/") ? `https://${text}` : text),
};
const BLOCKS = new Set(["pre", "blockquote", "expandable_blockquote"]);

/** `entities` are sorted by offset, outermost first. One that outruns its parent is cut short. */
export function formatted(text, entities) {
  const waiting = [...entities];

  function nodes(start, end) {
    const found = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const from = Math.max(start, entity.offset);
      const to = Math.min(end, entity.offset + entity.length);
      found.push(
        ...withDarkSuits(text.slice(start, from)),
        wrapped(entity, text.slice(from, to), nodes(from, to)),
      );
      // A block ends its line by itself.
      start = BLOCKS.has(entity.type) && text[to] === "\n" ? to + 1 : to;
    }
    return [...found, ...withDarkSuits(text.slice(start, end))];
  }

  return nodes(0, text.length);
}

function wrapped(entity, text, children) {
  const node = WRAPPERS[entity.type](entity, text);
  if (entity.date_time_format) {
    Object.assign(node.dataset, { unix: entity.unix_time, format: entity.date_time_format });
    node.append(formatTime(entity.unix_time, entity.date_time_format));
  } else {
    node.append(...children);
  }
  return node;
}
