// The start page: a new game, the saved ones, and practice.

import { called, chooseModel, progress, watch } from "./model.js";
import { $, ask, capital, face, fill, h, offerExports } from "./page.js";

const form = $("#new");
const fields = form.elements;
const option = (value, label) => h("option", { value }, label);
const complain = (refusal) => ($("#trouble").textContent = refusal.message);
let offer;

const chosenGame = () => offer.games.find((game) => game.key === fields.game.value);

function drawGame() {
  const game = chosenGame();
  fill(fields.role, game.roles.map((role) => option(role, role === "gm" ? "GM" : capital(role.replace("-", " ")))));
  fill(fields.span, Object.entries(game.lengths).map(([name, about]) => option(name, `${capital(name)}: ${about}`)));
  fill(fields.seats, option("", "As usual"), game.seats.map((count) => option(count, String(count))));
  fill($("#tones"), Object.entries(game.tones).map(([name, about]) => option(name, about)));
  fill($("#options"), Object.entries(game.options).map(([name, { ask, words }]) => h("label", null, ask,
    h("select", { "data-option": name }, words.length ? words.map((word) => option(word, capital(word))) : [option(0, "No"), option(1, "Yes")]))));
  fields.tone.placeholder = capital(Object.keys(game.tones)[0] ?? "");
  $("#role-field").hidden = game.roles.length < 2;
  $("#length-field").hidden = !fields.span.childElementCount;
  $("#credit").textContent = game.credit;
  $("#practised").textContent = game.title;
  $("#drills").href = `/play/drills-${game.key}`;
  drawRole();
}

function drawRole() {
  for (const field of form.querySelectorAll(".own")) field.hidden = fields.role.value === "gm";
}

function drawCompanions() {
  const drop = (one) => {
    offer.companions = offer.companions.filter((other) => other !== one);
    drawCompanions();
  };
  fill($("#companions"), [...offer.cast, ...offer.companions].filter((one) => one.name).map((one, at) =>
    h(`li.card.c${(at + 1) % 8}`, null, face(one),
      h("div", null, h("b", null, one.name), h("p.soft", null, capital(one.about))),
      offer.companions.includes(one) && h("button.close", { "aria-label": `Leave out ${one.name}`, onclick: () => drop(one) }, "×"))));
}

async function addCards({ target }) {
  $("#refusal").textContent = "";
  for (const file of target.files) {
    try {
      const one = await ask("/cards", file);
      offer.companions = [...offer.companions.filter((other) => other.name !== one.name), one];
    } catch (refusal) {
      $("#refusal").textContent = `${file.name}: ${refusal.status === 413 ? "A card can be at most 20 MB." : refusal.message}`;
    }
  }
  target.value = "";
  drawCompanions();
}

async function begin(event, kind) {
  event.preventDefault();
  if ($("#begin").disabled) return;
  $("#begin").disabled = true;
  const { span, seats, seed, ...said } = Object.fromEntries(new FormData(form));
  const changed = [...$("#options").querySelectorAll("select")].filter((one) => one.selectedIndex);
  try {
    const { name } = await ask("/games", {
      ...said,
      ...(said.role === "gm" && { name: "", pronouns: "" }),
      ...kind,
      length: span,
      seats: seats || null,
      seed: seed || null,
      own: Object.fromEntries(changed.map((one) => [one.dataset.option, Number(one.value) || one.value])),
      companions: offer.companions.map(({ name, pronouns, about }) => ({ name, pronouns, about })),
    });
    location.assign(`/play/${encodeURIComponent(name)}`);
  } catch (refusal) {
    $("#refusal").textContent = refusal.message;
    $("#refusal").scrollIntoView({ block: "nearest" });
    $("#begin").disabled = false;
  }
}

function drawSave(save) {
  const address = encodeURIComponent(save.name);
  const when = new Date(1000 * save.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  if (save.problem) return h("li.card", null, h("h3", null, save.name), h("p.problem", null, save.problem));
  return h("li.card", { "aria-label": save.name }, h("h3", null, save.title, " ", h("small", null, when)),
    h("p", null, capital(save.where)),
    h("p.soft", null, save.cast.slice(0, 6).join(", ")),
    h("div.row", null,
      h(save.over ? "a.button" : "a.button.primary", { href: `/play/${address}` }, save.over ? "Open" : "Go on"),
      h("button", { onclick: () => offerExports(save.name) }, "Export"),
      save.reviewed && h("a.button", { href: `/games/${address}/review` }, "Review")));
}

async function listSaves(place) {
  const { saves, more } = await ask(`/games?place=${place}`);
  const drawn = [...[...$("#saves").children].slice(0, place), ...saves.map(drawSave)];
  fill($("#saves"), drawn.length ? drawn : h("li.soft", null, "None yet. A game is saved as you play, here or in the terminal."));
  $("#older").hidden = !more;
  const last = saves.find((save) => save.over === false);
  if (!place) fill($("#last"), last && h("a.button", { href: `/play/${encodeURIComponent(last.name)}` }, `Go on with ${last.title}`));
}

const drawModel = () => watch(({ name, trial }) => {
  $("#playing").textContent = `The other characters are played by ${called(name)}${name === "oracle" ? ", from prepared text" : ""}.`;
  fill($("#trial"), progress({ ...trial, findings: [] }));
}).catch(complain);

$("#games").addEventListener("change", drawGame);
fields.role.addEventListener("change", drawRole);
$("#cards").addEventListener("change", addCards);
form.addEventListener("submit", (event) => begin(event, {}));
$("#watch").addEventListener("click", (event) => begin(event, { watching: true }));
$("#table").addEventListener("submit", (event) =>
  begin(event, { difficulty: event.target.elements.difficulty.value, short: event.target.elements.short.checked }));
$("#older").addEventListener("click", () => listSaves($("#saves").childElementCount).catch(complain));
$("#choose").addEventListener("click", () => chooseModel(drawModel).catch(complain));
document.addEventListener("close", drawModel, true); // A download goes on after its dialog has gone.
addEventListener("pageshow", () => {
  $("#begin").disabled = !offer;
  drawModel();
  listSaves(0).catch(complain);
});

ask("/offer").then((offered) => {
  offer = offered;
  fill($("#games"), offer.games.map((game, at) => h("label.pick.game", null,
    h("input", { type: "radio", name: "game", value: game.key, checked: !at }),
    h("b", null, game.title), " ", h("span", null, game.about))));
  drawGame();
  drawCompanions();
  $("#begin").disabled = false;
}, complain);
