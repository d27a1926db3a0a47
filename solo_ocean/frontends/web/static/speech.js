// Reading the story aloud, with the browser's own voices.

const KEY = "read aloud";
const SPOKEN = ["chapter", "heading", "prose", "event"];

export class Speech {
  on = "speechSynthesis" in window && localStorage.getItem(KEY) === "on";
  #latest = null;

  constructor(button) {
    button.hidden = !("speechSynthesis" in window);
    button.ariaPressed = this.on;
    button.addEventListener("click", () => {
      this.hush();
      button.ariaPressed = this.on = !this.on;
      localStorage.setItem(KEY, this.on ? "on" : "off");
      if (this.on && this.#latest) this.#say(this.#latest);
    });
    addEventListener("pagehide", () => this.hush());
  }

  hear({ afresh, rows }) {
    const told = rows.filter((row) => SPOKEN.includes(row.kind) && !row.typed);
    this.#latest = told.at(-1) ?? (afresh ? null : this.#latest);
    if (afresh) this.hush(); // Something may have been struck.
    else if (this.on) told.forEach((row) => this.#say(row));
  }

  hush() {
    if (this.on) speechSynthesis.cancel();
  }

  #say(row) {
    const utterance = new SpeechSynthesisUtterance([row.who, row.label, row.text].filter(Boolean).join(". "));
    // Some voices send their text to a service, so the device's own come first.
    const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
    utterance.voice = voices.find((voice) => voice.default) ?? voices[0] ?? null;
    if (row.kind === "prose") utterance.pitch = 0.8 + ((row.colour * 3) % 8) / 16;
    speechSynthesis.speak(utterance);
  }
}
