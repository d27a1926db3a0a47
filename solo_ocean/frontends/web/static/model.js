// Choosing who plays the rest of the table.

import { ask, dialog, fill, h } from "./page.js";

const GLANCE = 300;
export const isBusy = (trial) => trial.state === "downloading" || trial.state === "checking";
export const called = (name) => (name === "oracle" ? "the oracle" : name);

export function progress(trial) {
  if (trial.state === "downloading") {
    const bar = h("progress", { value: trial.part, "aria-label": "The model's download" });
    return [h("p", null, `Downloading, ${Math.floor(100 * trial.part)}%. This happens once.`), bar];
  }
  return [
    trial.findings?.map((finding) => h("p.soft", null, finding)),
    trial.state === "checking" && h("p.pulse", null, "Checking that it answers"),
    trial.state === "failed" && h("p.problem", null, trial.problem),
  ];
}

// Reports the model's state until nothing more is being done about it, and returns the last.
export async function watch(report) {
  for (let before; ; await new Promise((wake) => setTimeout(wake, GLANCE))) {
    const now = await ask("/model");
    if (before !== (before = JSON.stringify(now))) report(now);
    if (!isBusy(now.trial)) return now;
  }
}

// `chosen` gets a model that has answered, as /model takes it.
export async function chooseModel(chosen) {
  const { model, offers } = await ask("/model");
  const usual = model in offers ? model : "server";
  const name = h("input", { placeholder: "ollama:NAME", value: usual === "server" && model, spellcheck: "false" });
  const address = h("input", { placeholder: "http://localhost:8000/v1", inputmode: "url", spellcheck: "false" });
  const server = h("div.fields", { hidden: usual !== "server" },
    h("label", null, "Its model", name, h("small", null, "ollama:NAME, lmstudio:NAME, openai:NAME, openrouter:NAME, or the name that your server uses")),
    h("label", null, "Its address", address, h("small", null, "Only for a server of your own, other than Ollama or LM Studio")));
  const status = h("div.trial", { role: "status" });
  const use = h("button.primary", { type: "submit" }, "Check and use it");
  const done = h("button.primary", { onclick: () => box.close() }, "Done");

  function changed() {
    server.hidden = form.elements.model.value !== "server";
    done.replaceWith(use);
  }

  async function submit(event) {
    event.preventDefault();
    const picked = form.elements.model.value;
    try {
      await ask("/model", { text: picked === "server" ? `${name.value.trim()} ${address.value.trim()}` : picked });
      const { trial } = await watch((now) => fill(status, progress(now.trial)));
      if (trial.state !== "ready") return;
      chosen(trial.choice);
      if (!trial.findings.length) return box.close();
      status.append(h("p.good", null, "It answers, and is now playing."));
      use.replaceWith(done);
      done.focus();
    } catch (refusal) {
      fill(status, h("p.problem", null, refusal.message));
    }
  }

  const form = h("form", { onsubmit: submit, oninput: changed },
    h("div.picks", { role: "radiogroup", "aria-label": "Model" }, Object.entries(offers).map(([value, label]) =>
      h("label.pick", null, h("input", { type: "radio", name: "model", value, checked: value === usual }), label))),
    server, status, use);
  const box = dialog("Who plays the other characters?", form);
}
