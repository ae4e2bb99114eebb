// A Mini App, which opens over the private chat as it does on a phone.

import { post } from "./api.js";
import { element } from "./dom.js";

export class MiniApp {
  #user = null;

  constructor(root) {
    this.root = root;
    root.querySelector("button").addEventListener("click", () => this.close());
  }

  /** `launch` has a button's `url`, or a link's `startapp`. */
  async open(user, launch) {
    const { url } = await post("launch", { user, ...launch });
    this.close();
    this.root.append(element("iframe", { src: url, title: "The live table" }));
    this.root.hidden = false;
    this.#user = user;
  }

  close() {
    this.root.querySelector("iframe")?.remove();
    this.root.hidden = true;
  }

  /** It is one person's phone. */
  showFor(user) {
    if (user !== this.#user) this.close();
  }
}
