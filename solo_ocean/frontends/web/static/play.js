// The table: it follows the server's feed, and sends it what the human does.

import { Composer } from "./composer.js";
import { called, chooseModel } from "./model.js";
import { $, Refusal, ask, dialog, fill, h, offerExports } from "./page.js";
import { centreMap, drawPanels } from "./panels.js";
import { Speech } from "./speech.js";
import { Story } from "./story.js";

const AGAIN = 1000; // Milliseconds between tries to reconnect.
const URGENT = /^\/(x|undo|retry|edit|model|branch|branches|quit)\b/i; // These stop the model rather than wait for it.
const name = decodeURIComponent(location.pathname.split("/").at(-1));
const game = `/games/${encodeURIComponent(name)}`;
const now = { prompt: null, draft: null };
let feed = null;
let retrying;
let answered = null; // The prompt that was last acted on.
let prompted = () => {};

const speech = new Speech($("#speak"));
const story = new Story(act, (place) => ask(`${game}/earlier?place=${place}`));
const typed = (text) => ask(`${game}/typed`, { text }).catch(() => {}); // The browser has its own copy.
const composer = new Composer(name, { act, stop, typed, buttons });

function stop() {
  speech.hush();
  return ask(`${game}/stop`, {}).catch((refusal) => composer.complain(refusal.message));
}

// Resolves to the outcome, or to nothing if it was not taken.
async function act(what, refused = () => {}) {
  const urgent = URGENT.test(what.line ?? "");
  composer.complain("");
  try {
    if (!feed) throw new Refusal(410, "The table is not connected. Your words will keep.");
    if (now.prompt?.id === answered) return;
    if (!now.prompt && !urgent) return now.draft ? composer.complain("It is not your turn yet.") : undefined;
    if (!now.prompt) await Promise.all([new Promise((done) => (prompted = done)), stop()]);
    if (!now.prompt) return;
    story.follow();
    answered = now.prompt.id;
    const outcome = await ask(`${game}/act`, { asked: answered, ...what });
    if (outcome.quit) await leave();
    show(outcome.panel ?? (matchMedia("(min-width: 56rem)").matches ? document.body.dataset.panel : "story"));
    return outcome.failed ? undefined : outcome;
  } catch (refusal) {
    answered = null;
    composer.complain(refusal.message);
    if (!$("#composer").checkVisibility()) show("story");
    refused(refusal);
  }
}

const anotherModel = () => chooseModel((choice) => act({ line: `/model ${choice}` }));

function buttons(kind) {
  const button = (tag, label, line) => h(tag, { onclick: () => act({ line }) }, label);
  const review = (tag) => h(tag, { href: `${game}/review` }, "See the debrief");
  return {
    paused: () => [button("button.primary", "Go on", "")],
    stalled: () => [
      button("button.primary", "Try again", ""),
      h("button", { onclick: anotherModel }, "Another model"),
      button("button", "Go on with the oracle", "/model oracle"),
    ],
    debrief: () => [review("a.button.primary"), button("button", "Play on", "")],
    over: () => [h("button.primary", { onclick: () => offerExports(name) }, "Export the story"), !now.about.watching && review("a.button")],
  }[kind]?.();
}

// The debrief links here with a moment. A link alone changes nothing.
function offerReplay() {
  const moment = Number(location.hash.match(/^#moment-(\d+)$/)?.[1]);
  history.replaceState(null, "", location.pathname);
  if (!moment) return;
  const again = () => {
    box.close();
    act({ moment });
  };
  const box = dialog("Play that moment again?", h("p.soft", null, "It starts a new branch. The story as it stands is kept."),
    h("button.primary", { onclick: again }, "Play it again"));
}

function show(panel) {
  document.body.dataset.panel = panel;
  for (const tab of $("#tabs").children) tab.ariaPressed = tab.dataset.panel === panel;
  if (panel === "map") centreMap();
}

function banner(text, ...more) {
  fill($("#banner"), text, more).hidden = !text;
}

function receive(news) {
  const focused = document.activeElement;
  Object.assign(now, news);
  if (news.about) {
    document.title = `${news.about.title} · Solo Ocean`;
    $("h1").textContent = news.about.title;
    $("#facts").textContent = [
      news.about.practice && "Practice table",
      news.about.watching && "An example",
      `with ${called(news.about.model)}`,
      ![undefined, "main"].includes(news.about.branch) && `branch ${news.about.branch}`,
    ].filter(Boolean).join(" · ");
    if (document.body.classList.toggle("drills", !!news.about.drills)) $("#tabs [data-panel=people]").textContent = "Progress";
    composer.completion.commands = news.about.commands;
  }
  if (news.characters) {
    story.portraits = new Map(news.characters.map((one) => [one.name, one.portrait]));
    composer.completion.names = news.characters.map((one) => one.name);
  }
  drawPanels(news, (room) => act({ room }));
  if (news.story) {
    story.add(news.story);
    speech.hear(news.story);
    composer.heard(news.story.rows);
  }
  if (news.asides) story.asides(news.asides);
  if ("draft" in news) story.draft(news.draft);
  composer.show(now.prompt, now.draft);
  if (!focused.isConnected) composer.focus();
  story.settle();
  if (now.prompt) prompted();
  if (now.prompt && location.hash) offerReplay();
  if (news.closed) standBy("This game has been closed, and is saved.");
}

function disconnect() {
  clearTimeout(retrying);
  feed?.close();
  feed = null;
  $("#composer").dataset.asked = "";
  prompted();
}

function standBy(why) {
  disconnect();
  banner(why, h("button", { onclick: () => connect(true) }, "Play it here"), h("a", { href: "/" }, "All games"));
}

function reconnect() {
  disconnect();
  banner("The connection is lost. Nothing else is: trying again.");
  retrying = setTimeout(connect, AGAIN, false);
}

async function connect(displacing) {
  try {
    composer.restore((await ask(`${game}/open`, { displacing })).typed);
  } catch (refusal) {
    return refusal.status ? standBy(refusal.message) : reconnect();
  }
  disconnect();
  feed = new EventSource(`${game}/events`);
  feed.onopen = () => banner("");
  feed.onmessage = (event) => receive(JSON.parse(event.data));
  feed.onerror = reconnect;
}

async function leave() {
  disconnect();
  await ask(`${game}/close`, {}).catch(() => {}); // The start page will say if the server has gone.
  location.assign("/");
}

// A browser keeps only six connections to one server, so a tab that nobody sees or hears gives its own up.
let parked = false;
document.addEventListener("visibilitychange", () => {
  if (document.hidden && feed && !speech.on) {
    parked = true;
    disconnect();
  } else if (!document.hidden && parked) {
    parked = false;
    connect(false);
  }
});
addEventListener("pageshow", () => connect(true));

$("#home").addEventListener("click", (event) => {
  event.preventDefault();
  leave();
});
$("#undo").addEventListener("click", () => act({ line: "/undo" }));
$("#branches").addEventListener("click", () => act({ line: "/branches" }));
$("#model").addEventListener("click", anotherModel);
$("#export").addEventListener("click", () => offerExports(name));
$("#tabs").addEventListener("click", (event) => show(event.target.closest("button")?.dataset.panel ?? "story"));
$("#skip").addEventListener("click", (event) => {
  event.preventDefault();
  show("story");
  composer.box.focus();
});
composer.focus();
