"""Whether the browser's table is as quick at answer 2,000 as at answer 100. It needs `chromium` on the PATH.

python scripts/benchmark_page.py
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmark_engine import played
from playwright.sync_api import Page, sync_playwright

LENGTHS = (100, 2_000)
SEED, ANSWERS, RELOADS = 3, 25, 7
MOST = 1.5
# From the start of the page's loading until it has a question.
_LOADED = """window.loaded = new Promise((done) => new MutationObserver(() => {
  if (document.querySelector("#composer")?.dataset.asked) done(performance.now() / 1000);
}).observe(document, { subtree: true, attributeFilter: ["data-asked"] }))"""
# From the click until the next question has been laid out.
_ANSWER = """() => new Promise((done) => {
  const form = document.querySelector("#composer"), old = form.dataset.asked, began = performance.now();
  new MutationObserver((_, watching) => {
    if (!form.dataset.asked || form.dataset.asked === old) return;
    watching.disconnect();
    form.getBoundingClientRect();
    done((performance.now() - began) / 1000);
  }).observe(form, { attributes: true });
  [...form.querySelectorAll("button")].find((one) => one.textContent === "Answer for me").click();
})"""


def loading(page: Page, url: str) -> float:
    page.goto(url)
    return float(page.evaluate("window.loaded"))


def compared(what: str, pages: list[Page], timed: Callable[[Page], float], repeats: int) -> float:
    """The pages take turns, so that whatever else the computer is doing slows both."""
    early, late = map(median, zip(*([timed(page) for page in pages] for _ in range(repeats)), strict=True))
    print(f"{what}: {early * 1000:.0f} ms, then {late * 1000:.0f} ms: {late / early:.2f} times")
    return float(late / early)


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright, ExitStack() as servers:
        browser, pages = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        for length in LENGTHS:
            times, _ = played(save := Path(home, f"{length}.jsonl"), SEED, length)
            command = [sys.executable, "-m", "solo_ocean", "web", str(save), "--port", "0", "--no-browser"]
            environment = os.environ | {"XDG_DATA_HOME": home, "SOLO_OCEAN_MODEL": "oracle"}
            server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
            servers.enter_context(server)
            servers.callback(server.terminate)
            assert server.stdout and len(times) == length
            pages.append(page := browser.new_page(viewport={"width": 1440, "height": 900}))
            page.add_init_script(_LOADED)
            first = loading(page, server.stdout.readline().strip())
            print(f"Opening a save of {length:,} answers, which reads all of it: {first * 1000:.0f} ms")
        ratios = [
            compared("An answer", pages, lambda page: page.evaluate(_ANSWER), ANSWERS),
            compared("A reload", pages, lambda page: loading(page, page.url), RELOADS),
        ]
    sys.exit(max(ratios) > MOST)


if __name__ == "__main__":
    main()
