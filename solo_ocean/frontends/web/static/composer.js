// The question, its buttons, and the box.

import { Completion } from "./completion.js";
import { $, capital, fill, h } from "./page.js";

const REST = 250; // Milliseconds without typing, before the server is told what is in the box.
const BOUNCE = 400; // An empty line passes, so Enter must not count twice.

export class Composer {
  box = $("#box");
  completion = new Completion(this.box, $("#completions"));
  #form = $("#composer");
  #prompt = null;
  #drawn = "";
  #sentAt = -BOUNCE;
  #doubtful = null; // Sent as the connection dropped, so it may have arrived.
  #resting;

  // `table` has `act`, `stop`, `typed`, and the `buttons` for a prompt that is not the game's own.
  constructor(name, table) {
    this.table = table;
    this.key = `typed ${name}`;
    this.box.value = localStorage.getItem(this.key) ?? "";
    this.box.addEventListener("input", () => this.#keep());
    this.box.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (this.completion.takes(event)) return event.preventDefault();
      if (event.key === "Escape" && !this.#prompt) table.stop();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      if (!event.repeat) this.#send();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.box.value.trim()) this.#send();
      this.box.focus();
    });
    $("#stop").addEventListener("click", table.stop);
  }

  // The server's copy serves a browser that has none, such as a phone that takes over.
  restore(typed) {
    if (localStorage.getItem(this.key) === null) this.box.value ||= typed;
  }

  put(text) {
    this.box.value = text;
    this.#keep();
  }

  heard(rows) {
    if (this.#doubtful === this.box.value && rows.findLast((row) => row.typed)?.text === this.#doubtful.trim()) this.put("");
    this.#doubtful = null;
  }

  complain(text) {
    $("#refusal").textContent = text;
  }

  show(prompt, draft) {
    this.#prompt = prompt;
    this.#form.dataset.asked = prompt?.id ?? "";
    if (!prompt && !draft) return; // The next question is a moment away.
    const drawn = JSON.stringify(prompt ? { ...prompt, id: "" } : draft.who);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const focused = document.activeElement;
    this.#form.dataset.kind = prompt?.kind ?? "busy";
    $("#ask").textContent = prompt?.ask ?? `${draft.who || "The table"} is thinking.`;
    $("#ask").ariaLive = prompt ? "polite" : "off";
    $("#stop").hidden = !!prompt;
    $("#send").hidden = !prompt;
    this.box.placeholder = prompt?.kind === "name" ? prompt.usual || "A few words"
      : prompt?.options?.length ? "Or type its number" : "Your words, or / for commands";
    fill($("#options"), prompt && this.#options(prompt));
    fill($("#moves"), prompt && this.#moves(prompt));
    if (prompt?.begun && !this.box.value) this.put(prompt.begun);
    if (focused.hidden) this.focus();
  }

  // On a touch screen the box would bring up the keyboard, over the story.
  focus() {
    (matchMedia("(pointer: fine)").matches ? this.box : $("#ask")).focus({ preventScroll: true });
  }

  #options({ kind, options = [], usual }) {
    const choose = (choice) => this.table.act({ choice });
    if (kind === "name") return usual && h("button.option.usual", { onclick: () => choose(usual) }, capital(usual));
    if (kind === "several") {
      const ticks = options.map((one) => h("input", { type: "checkbox", value: one.value, checked: one.usual }));
      const ticked = () => ticks.filter((tick) => tick.checked).map((tick) => tick.value).join(",");
      return [
        options.map((one, at) => h("label.pick", null, ticks[at], one.label)),
        h("button.primary", { onclick: () => choose(ticked()) }, "That's all"),
      ];
    }
    return this.table.buttons(kind) ?? options.map((one) =>
      h(one.usual ? "button.option.usual" : "button.option", { onclick: () => choose(one.value) },
        one.number && h("kbd", null, one.number), " ", h("span", null, one.label),
        one.odds !== null && h("i.odds", { style: { width: `${one.odds}%` } })));
  }

  #moves({ moves, passes, declines, helps }) {
    const button = (label, line, title) => h("button", { title, onclick: () => this.table.act({ line }) }, label);
    if (!moves) return declines && button("None of these", "");
    const begin = (name) => {
      const typed = this.box.value === this.#prompt?.begun ? "" : this.box.value;
      this.put(`/${name} ${typed.replace(/^\/\S* ?/, "")}`);
      this.box.focus();
    };
    return [
      passes && button("Pass", "/pass", "Let it go by"),
      moves.map((name) => {
        const [usage, help] = this.completion.commands[name];
        const needsWords = usage && !usage.startsWith("[");
        return needsWords ? h("button", { title: help, onclick: () => begin(name) }, `${capital(name)}…`)
          : button(capital(name), `/${name}`, help);
      }),
      helps && [h("span.gap"), button("Hint", "/hint", "Ideas"), button("Answer for me", "/auto", "Have the table answer this one")],
    ];
  }

  async #send() {
    const line = this.box.value;
    if (!line.trim() && performance.now() - this.#sentAt < BOUNCE) return;
    this.#sentAt = performance.now();
    this.completion.close();
    this.box.value = ""; // The kept copy stays until the table has it.
    const outcome = await this.table.act({ line }, (refusal) => (this.#doubtful = refusal.status ? null : line));
    this.put((outcome ? outcome.compose ?? "" : line) + this.box.value);
  }

  #keep() {
    localStorage.setItem(this.key, this.box.value);
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.table.typed(this.box.value), REST);
  }
}
