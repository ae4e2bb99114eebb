// The message field and its command menu.

import { element, redraw } from "./dom.js";

export class Composer {
  #commands = [];
  #offered = [];
  #selected = 0;
  #isBrowsing = false;

  /** `onText` resolves to whether the text was sent. */
  constructor(root, { onText, onCommand }) {
    this.onText = onText;
    this.onCommand = onCommand;
    this.form = root.querySelector(".composer");
    this.field = root.querySelector("textarea");
    this.menu = root.querySelector(".menu");
    this.opener = root.querySelector(".open-menu");

    this.form.addEventListener("submit", (event) => this.#submit(event));
    this.field.addEventListener("keydown", (event) => this.#onKey(event));
    this.field.addEventListener("input", () => this.#offer({ browsing: false }));
    this.field.addEventListener("blur", () => this.#close());
    this.opener.addEventListener("click", () => this.#toggleMenu());
    // The field keeps the focus, or its blur would close the menu under the pointer.
    for (const node of [this.menu, this.opener])
      node.addEventListener("mousedown", (event) => event.preventDefault());
  }

  show({ commands, placeholder, hidden }) {
    this.#commands = commands;
    this.field.placeholder = placeholder;
    this.form.hidden = hidden;
    this.opener.disabled = commands.length === 0;
  }

  async #submit(event) {
    event.preventDefault();
    const text = this.field.value.trim();
    if (!text) return;
    this.#clear();
    if (!(await this.onText(text))) this.field.value ||= text;
  }

  #onKey(event) {
    if (event.isComposing || event.shiftKey) return;
    const action = this.#offered.length ? this.#menuAction(event.key) : event.key === "Enter" && this.#send;
    if (!action) return;
    event.preventDefault();
    action();
  }

  #send = () => this.form.requestSubmit();

  #menuAction(key) {
    const [command] = this.#offered[this.#selected];
    return {
      ArrowDown: () => this.#select(this.#selected + 1),
      ArrowUp: () => this.#select(this.#selected - 1),
      Escape: () => this.#close(),
      Enter: () => this.#pick(command),
      Tab: () => this.#complete(command),
    }[key];
  }

  #toggleMenu() {
    if (this.#isBrowsing) return this.#close();
    this.field.focus();
    this.#offer({ browsing: true });
  }

  #offer({ browsing }) {
    const typed = this.field.value.toLowerCase();
    const matches = this.#commands.filter(
      ([command]) => browsing || (typed && `/${command}`.startsWith(typed)),
    );
    this.#isBrowsing = browsing;
    this.#offered = matches;
    this.menu.hidden = matches.length === 0;
    redraw(this.menu, matches, () => matches.map((match) => this.#option(...match)));
    // "/table" and Enter must not send "/tables" just because that one is listed first.
    if (matches.length)
      this.#select(
        Math.max(
          0,
          matches.findIndex(([command]) => `/${command}` === typed),
        ),
      );
  }

  #option(command, description) {
    const parts = [element("b", {}, `/${command}`), element("span", {}, description)];
    return element("div", { role: "option", onclick: () => this.#pick(command) }, ...parts);
  }

  #select(index) {
    this.#selected = (index + this.#offered.length) % this.#offered.length;
    for (const [at, option] of [...this.menu.children].entries()) option.ariaSelected = at === this.#selected;
    this.menu.children[this.#selected].scrollIntoView({ block: "nearest" });
  }

  #pick(command) {
    this.#clear();
    this.onCommand(`/${command}`);
  }

  #complete(command) {
    this.field.value = `/${command} `;
    this.#close();
  }

  #clear() {
    this.field.value = "";
    this.#close();
  }

  #close() {
    this.#offered = [];
    this.#isBrowsing = false;
    this.menu.hidden = true;
  }
}
