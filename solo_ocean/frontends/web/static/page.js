// What every page uses. Words reach the page only as text nodes, and the policy forbids any other way.

export const $ = (query) => document.querySelector(query);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// `tag` is a name and any classes, such as "p.event". Empty attributes and children are left out.
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".").filter(Boolean);
  const drawn = name === "svg" || name === "path";
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  element.classList.add(...classes);
  if (name === "button") element.type = "button";
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key === "style") Object.entries(value).forEach(([part, one]) => element.style.setProperty(part, one));
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

// The second half of a double click would land on whatever the first half brought up.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

export class Refusal extends Error {
  constructor(status, message) {
    super(status === 413 ? "That is too large to send." : message);
    this.status = status;
  }
}

// With a body, it is a POST.
export async function ask(path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, body && { method: "POST", body: sent }).catch(() => {
    throw new Refusal(0, "Solo Ocean is not answering. Is it still running?");
  });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response.json();
}

export function face(character) {
  if (character.portrait) return h("img.face", { src: character.portrait, alt: `Portrait of ${character.name}` });
  return h("span.face", { "aria-hidden": "true" }, [...character.name][0] ?? "?");
}

// The program's own rows, which it indents with spaces. The coach begins some with a mark.
const MARKS = { "✓": "met", "✗": "missed" };
export const paragraphs = (rows) => rows.map((row) => {
  const [, lead, rest] = row.trim().match(/^([^:.]{1,45}:(?= |$))?(.*)$/s);
  return h(`p.${row.startsWith(" ") ? "under" : ""}.${MARKS[row.trim()[0]] ?? ""}`, null, lead && h("b", null, lead), rest);
});

export function dialog(title, ...content) {
  const close = h("button.close", { "aria-label": "Close", onclick: () => box.close() }, "×");
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, h("h2", null, title), content, close);
  document.body.append(box);
  box.showModal();
  return box;
}

const FORMATS = { html: "A web page", markdown: "Markdown", lonelog: "Lonelog (a solo play journal)", dataset: "A data set" };

export function offerExports(name) {
  const address = (format) => `/games/${encodeURIComponent(name)}/export?format=${format}&annotate=${notes.checked}`;
  const notes = h("input", { type: "checkbox", onchange: () => links.forEach((a) => (a.href = address(a.dataset.format))) });
  const links = Object.entries(FORMATS).map(([format, label]) =>
    h("a.button", { href: address(format), "data-format": format, download: true }, label));
  dialog("Export this game", h("div.row", null, links), h("label.tick", null, notes, "Add notes that teach the rules"));
}
