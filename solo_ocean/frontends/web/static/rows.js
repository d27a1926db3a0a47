// One row of the story.

import { h, paragraphs } from "./page.js";

const die = (face, at) => [at > 0 && " ", h(`b.die.d${face}`, null, String(face))];
const withDice = (pieces) => pieces.map((piece) => (Array.isArray(piece) ? h("span.dice", null, piece.map(die)) : piece));

function heading(row) {
  const [number, ...name] = row.text.split(" · ");
  return h(`h2.${row.kind}`, null, name.length ? [h("small", null, number), " ", name.join(" · ")] : number);
}

function rule(row) {
  const { against, result } = row.verdict ?? {};
  return h(`div.box${row.pips ? ".pips" : ""}`, null,
    h("p", null, result && h("span.verdict", null, against && `needs ${against} → `, h("b", null, result)), withDice(row.pieces)),
    row.why?.map((sentence) => h("p.why", null, withDice(sentence))));
}

function prose(row, portrait) {
  const label = [row.label, row.private && "in private"].filter(Boolean).join(" · ");
  return h(`div.said.c${row.colour}`, null,
    h("b.who", null, portrait && h("img.face", { src: portrait, alt: "" }), row.who),
    h(label ? "p.labelled" : "p", null,
      label && h("b.label", null, label),
      h("span.words", { dir: "auto" }, row.text),
      row.standIn && h("abbr", { title: "The oracle stood in for a rejected reply" }, " †")));
}

const KINDS = {
  chapter: heading,
  heading,
  rule,
  prose,
  lesson: (row) => h("div.lesson", null, h("p", null, h("b", null, "Rule "), row.text)),
  note: (row) => h(`div.aside.${row.tone}`, null, paragraphs(row.rows)),
  event: (row) => h("p.event", { dir: "auto" }, row.label && `${row.label}: `, row.text),
};

export const drawRow = (row, portrait) => KINDS[row.kind](row, portrait);
