// Completing commands and names in the box.

import { fill, h } from "./page.js";

export class Completion {
  commands = {};
  names = [];
  #found = [];
  #at = -1;

  constructor(box, list) {
    this.box = box;
    this.list = list;
    box.addEventListener("input", () => this.#show(this.#matches()));
    box.addEventListener("blur", () => this.close());
    list.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.
  }

  close() {
    this.#show([]);
  }

  // Whether the key was for the list. Enter is not, until an arrow has picked something.
  takes(event) {
    const count = this.#found.length;
    if (!count) return false;
    if (event.key === "ArrowDown") this.#show(this.#found, (this.#at + 1) % count);
    else if (event.key === "ArrowUp") this.#show(this.#found, (Math.max(0, this.#at) + count - 1) % count);
    else if (event.key === "Escape") this.close();
    else if (event.key === "Tab" && !event.shiftKey) this.#accept(this.#found[Math.max(0, this.#at)]);
    else if (event.key === "Enter" && this.#at >= 0) this.#accept(this.#found[this.#at]);
    else return false;
    return true;
  }

  #matches() {
    const typed = this.box.value.slice(0, this.box.selectionStart);
    if (/^\/\S*$/.test(typed)) {
      return Object.entries(this.commands)
        .filter(([name]) => `/${name}`.startsWith(typed.toLowerCase()))
        .map(([name, [usage, help]]) => ({ word: `/${name}`, usage, help, from: 0, after: usage && " " }));
    }
    // In prose, only a capital begins a name.
    const begun = typed.slice(-40).match(typed.startsWith("/") ? /\p{L}+$/u : /\p{Lu}\p{L}+$/u)?.[0].toLowerCase();
    return this.names
      .filter((name) => begun && name.length > begun.length && name.toLowerCase().startsWith(begun))
      .map((word) => ({ word, from: typed.length - begun.length, after: "" }));
  }

  #show(found, at = -1) {
    this.#found = found;
    this.#at = at;
    this.list.hidden = !found.length;
    fill(this.list, found.map((one, place) =>
      h("li", { id: `completion-${place}`, role: "option", "aria-selected": String(place === at), onclick: () => this.#accept(one) },
        h("b", null, one.word), " ", one.usage && h("code", null, one.usage), " ", one.help && h("span", null, one.help))));
    this.box.setAttribute("aria-activedescendant", at < 0 ? "" : `completion-${at}`);
    this.list.children[at]?.scrollIntoView({ block: "nearest" });
  }

  #accept({ word, from, after }) {
    this.box.setRangeText(word + after, from, this.box.selectionStart, "end");
    this.box.dispatchEvent(new Event("input"));
    this.close();
  }
}
