/** Children that are strings become text nodes, so nothing that anyone writes can turn into markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Marks spades and clubs, which need an outline to be told apart on a dark ground. */
export function withDarkSuits(text) {
  const parts = text.split(/([♠♣]\uFE0F?)/);
  return parts.map((part, index) => (index % 2 ? element("span", { className: "dark-suit" }, part) : part));
}

const drawn = new WeakMap();

/** Redraws `node` only if `data` has changed, which spares its focus, selection and spinners. */
export function redraw(node, data, children) {
  const signature = JSON.stringify(data);
  if (drawn.get(node) === signature) return;
  drawn.set(node, signature);
  node.replaceChildren(...children().filter(Boolean));
}

export function colourOf(id, bot) {
  return id === bot.id ? "bot" : Math.abs(id) % 7;
}

export function paintAvatar(node, id, name, bot) {
  node.dataset.colour = colourOf(id, bot);
  node.dataset.initial = id === bot.id ? "" : [...name][0].toUpperCase();
  return node;
}

export function avatar(id, name, bot) {
  return paintAvatar(element("span", { className: "avatar", ariaHidden: "true" }), id, name, bot);
}
