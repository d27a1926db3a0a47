// The story: its latest rows, the reply that is being written, and what is said beside them.

import { $, fill, h, paragraphs } from "./page.js";
import { drawRow } from "./rows.js";

const MOST_ROWS = 160; // Older ones are dropped, so that a long game stays quick.
const NEAR = 80; // Pixels from the end, within which the story is being followed.
const TOOLS = { retry: "Retry", edit: "Edit", x: "Strike" };

export class Story {
  portraits = new Map();
  #scroller = $("#story");
  #log = $("#rows");
  #following = true;
  #unread = null; // The first thing that has come since the human last acted, or last reached the end.

  // `act` sends one, and resolves to whether it was taken. `earlier` fetches the rows before a place.
  constructor(act, earlier) {
    this.act = act;
    this.#scroller.addEventListener("scroll", () => this.#look());
    new ResizeObserver(() => this.#following && this.settle()).observe(this.#scroller);
    $("#latest").addEventListener("click", () => this.#scroller.scrollTo(0, this.#scroller.scrollHeight));
    $("#earlier").addEventListener("click", async () => {
      const first = this.#log.firstElementChild;
      const rows = await earlier(first.dataset.place);
      if (first !== this.#log.firstElementChild) return;
      const top = first.offsetTop;
      this.#quietly(() => this.#log.prepend(...rows.map((row) => this.#draw(row))));
      this.#scroller.scrollTop += first.offsetTop - top;
    });
  }

  follow() {
    this.#following = true;
    this.#unread = null;
  }

  add({ afresh, rows }) {
    const drawn = rows.map((row) => this.#draw(row));
    if (afresh) {
      this.follow();
      if (rows[0]?.place === 0 && !this.#log.firstChild && !rows.some((row) => row.typed)) this.#unread = drawn[0];
      this.#quietly(() => fill(this.#log, drawn));
    } else {
      this.#unread ??= drawn[0];
      this.#log.append(...drawn);
      while (this.#following && this.#log.childElementCount > MOST_ROWS) this.#log.firstElementChild.remove();
      this.#offerEarlier();
    }
    this.#log.querySelector(".last")?.classList.remove("last");
    [...this.#log.querySelectorAll(".said")].at(-1)?.classList.add("last");
  }

  draft(draft) {
    const row = draft && { kind: "prose", ...draft };
    const drawn = row && drawRow(row, this.portraits.get(row.who));
    if (row && !row.text) drawn.querySelector(".words").replaceWith(h("span.pulse", null, row.doing));
    if (row?.text) this.#unread = null; // Whoever watches a reply being written has kept up.
    fill($("#draft"), drawn);
  }

  asides(asides) {
    const drawn = asides.map((aside) => h(`div.aside.${aside.tone ?? ""}`, null,
      aside.story?.map((row) => drawRow(row)) ?? (aside.branches ? this.#branches(aside) : paragraphs(aside.rows))));
    fill($("#asides"), drawn);
    this.#unread ??= drawn[0];
  }

  // Go on to the end, but never past the start of what has yet to be read.
  settle() {
    const scroller = this.#scroller;
    if (this.#following) {
      scroller.scrollTop = this.#unread?.isConnected ? this.#unread.offsetTop - NEAR : scroller.scrollHeight;
    }
    this.#look();
  }

  #look() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    if (!clientHeight) return; // Another panel is showing.
    const following = scrollHeight - scrollTop - clientHeight < NEAR;
    if (following && !this.#following) this.#unread = null;
    $("#latest").hidden = this.#following = following;
  }

  // A screen reader would read all of these out as news.
  #quietly(change) {
    this.#log.ariaLive = "off";
    change();
    this.#offerEarlier();
    setTimeout(() => (this.#log.ariaLive = "polite"), 200);
  }

  #offerEarlier() {
    $("#earlier").hidden = !Number(this.#log.firstElementChild?.dataset.place);
  }

  #draw(row) {
    const drawn = drawRow(row, this.portraits.get(row.who));
    drawn.dataset.place = row.place;
    if (row.tools?.length) {
      const use = (tool) => (tool === "edit" ? this.#edit(drawn, row) : this.act({ line: `/${tool}`, place: row.place }));
      drawn.tabIndex = -1; // So that a tap brings up its tools.
      drawn.append(h("span.tools", { role: "group", "aria-label": `Change what ${row.who} said`, "aria-live": "off" },
        row.tools.map((tool) => h("button", { onclick: () => use(tool) }, TOOLS[tool]))));
    }
    return drawn;
  }

  #edit(drawn, row) {
    const words = h("textarea", { "aria-label": `Reword what ${row.who} said`, dir: "auto" }, row.text);
    const leave = () => {
      form.remove();
      drawn.classList.remove("editing");
      drawn.focus();
    };
    const keep = async (event) => {
      event.preventDefault();
      if (await this.act({ line: "/edit", place: row.place, words: words.value })) leave();
    };
    const onkeydown = (event) => {
      if (event.key === "Escape") leave();
      else if (event.key === "Enter" && event.target === words && !event.shiftKey && !event.isComposing) keep(event);
    };
    const form = h("form.rewording", { onsubmit: keep, onkeydown }, words,
      h("div.row", null, h("button.primary", { type: "submit" }, "Keep"), h("button", { onclick: leave }, "Cancel")));
    drawn.classList.add("editing");
    drawn.append(form);
    words.focus();
  }

  #branches({ branches, current, rows }) {
    const name = h("input", { "aria-label": "A new branch's name", placeholder: "A name, if you like" });
    const start = (event) => {
      event.preventDefault();
      this.act({ line: `/branch ${name.value}` });
    };
    return [
      h("div.branches", null, branches.map((branch, at) =>
        h("button", { disabled: branch === current, onclick: () => this.act({ line: `/branches ${branch}` }) }, rows[at].trim()))),
      h("form.row", { onsubmit: start }, name, h("button", { type: "submit" }, "Start a branch here")),
    ];
  }
}
