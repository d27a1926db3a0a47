// What stands beside the story. Each part is drawn again only when it changes.

import { $, capital, face, fill, h, paragraphs } from "./page.js";

const nothing = (text) => h("p.soft", null, text);

function pips({ name, value, top }) {
  const meter = { role: "meter", "aria-label": name, "aria-valuenow": value, "aria-valuemin": 0, "aria-valuemax": top };
  return h("span.meter", meter, Array.from({ length: top }, (_, at) => h(at < value ? "i.on" : "i")));
}

const gauge = (one) =>
  h("div.gauge", null, h("span", null, one.name), pips(one), h("b", { "aria-hidden": "true" }, String(one.value)));

function character(one) {
  const notes = [one.yours && "you", one.pronouns, one.state].filter(Boolean).join(" · ");
  const spare = `${one.dice} bonus ${one.dice === 1 ? "die" : "dice"}`;
  return h(`li.character.c${one.colour}.${one.state}`, null, face(one),
    h("div", null,
      h("h3", null, one.name, " ", h("small", null, notes)),
      one.gauges.map(gauge),
      one.dice > 0 && h("p.spare", null, Array.from({ length: Math.min(one.dice, 8) }, () => h("i")), spare)));
}

function thread({ title, closed, gauge, cards }) {
  const drawn = cards.map((text) => h("blockquote", { dir: "auto" }, h("p", null, text)));
  const older = drawn.splice(0, drawn.length - (closed ? 1 : 3));
  return h(closed ? "div.thread.closed" : "div.thread", null,
    h("h3", null, title, gauge ? pips({ ...gauge, name: gauge.group }) : h("small", null, closed ? "closed" : "open")),
    older.length > 0 && h("details", null, h("summary", null, `${older.length} earlier`), older),
    drawn);
}

function skill({ name, level, direction, scores }) {
  const standing = scores.length ? [`${Math.round(100 * level)}%`, direction].filter(Boolean).join(", ") : "not tried";
  const bars = scores.slice(-10).map((score) => h("i", { style: { height: `${8 + 92 * score}%` } }));
  return h("li.character.skill", null, h("div", null, h("h3", null, capital(name), " ", h("small", null, standing))), h("span.scores", null, bars));
}

function drawMap({ rooms, ways, rows, columns }, go) {
  if (!rooms.length) return fill($("#plan"), nothing("There is no map yet."));
  const lines = h("svg", { viewBox: `0 0 ${columns} ${rows}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    ways.map(([d, lost]) => h(`path.${lost ? "lost" : d.includes("H") ? "far" : "near"}`, { d })));
  const boxes = rooms.map((room) => {
    const state = room.here ? "you are here" : room.lost ? "lost" : "";
    const breakable = room.name.replace(/(\p{L}{7})(?=\p{L}{4})/gu, "$1\u00ad"); // Not every browser can hyphenate.
    return h(`button.room${room.here ? ".here" : ""}${room.lost ? ".lost" : ""}`, {
      style: { "grid-area": `${room.cell[0] + 1} / ${room.cell[1] + 1}` },
      disabled: !!state,
      "aria-label": [room.name, state].filter(Boolean).join(", "),
      title: !state && `Go to ${room.name}`,
      "aria-description": room.joins.length > 0 && `Joins ${room.joins.join(", ")}`,
      onclick: () => go(room.name),
    }, h("span", null, breakable), state && h("small", null, state));
  });
  const deck = h("div.deck", null, h("div.plan", { style: { "--columns": columns } }, lines, boxes));
  const notes = rooms.flatMap((room) => room.notes.map((note) => h("p.marked", null, h("b", null, `${room.name}: `), note)));
  fill($("#plan"), deck, notes);
  centreMap();
}

export function centreMap() {
  const here = $(".room.here");
  if (here) $(".deck").scrollTop = here.offsetTop - ($(".deck").clientHeight - here.offsetHeight) / 2;
}

function drawBoards(boards) {
  const open = new Map([...$("#boards").children].map((one) => [one.dataset.name, one.open]));
  fill($("#boards"), Object.entries(boards).map(([name, rows], at) =>
    h("details", { "data-name": name, open: open.get(name) ?? !at }, h("summary", null, name), paragraphs(rows))));
}

const PARTS = {
  characters: (cast) => fill($("#cast"), cast.length ? cast.map(character) : h("li.soft", null, "Nobody has a name yet.")),
  tracks: (tracks) => fill($("#tracks"), tracks.map((track) => h("li", null, capital(track)))),
  gauges: (gauges) => fill($("#gauges"), gauges.map(gauge)),
  threads: (threads) => fill($("#threads"), threads.length ? threads.map(thread) : nothing("Nothing is open yet.")),
  world: (rows) => fill($("#record"), rows.length ? paragraphs(rows) : nothing("This game keeps no record.")),
  skills: (skills) => fill($("#skills"), skills.map(skill)),
  boards: drawBoards,
  map: drawMap,
};

export function drawPanels(news, go) {
  for (const [name, draw] of Object.entries(PARTS)) if (name in news) draw(news[name], go);
}
