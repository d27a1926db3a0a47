"""`solo-ocean web` in a process of its own, and a person at one of its tabs."""

import socket
import subprocess
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import httpx2
from play_script import PROGRAM

PATIENCE = 20_000  # Milliseconds.
ASKED = '#composer[data-asked]:not([data-asked=""])'


class Server:
    def __init__(self, *flags, program=PROGRAM, cwd=None):
        self._command, self._cwd, self.port = [*program, "web", "--no-browser", *map(str, flags)], cwd, 0
        self.start()

    def start(self):
        """On the port that it had before, if it had one."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, cwd=self._cwd, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        assert self.url, "the server did not start"
        parts = urlsplit(self.url)
        self.port, self.origin = parts.port, f"http://{parts.netloc}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def client(self):
        """One that has been let in, as a browser is."""
        client = httpx2.Client(base_url=self.origin, headers={"Origin": self.origin}, trust_env=False, timeout=20)
        assert client.get(self.url).status_code == 303
        return client

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()


class Relay:
    """A network between the browser and the server, which can go down."""

    def __init__(self, server):
        self.up, self._port, self._sockets = True, server.port, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = server.url.replace(f":{server.port}/", f":{self.listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if not self.up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def drop(self):
        self.up = False
        for one in self._sockets:
            with suppress(OSError), one:
                one.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.drop()
        self.listener.close()


class Tab:
    def __init__(self, context, url):
        self.page, self.errors = context.new_page(), []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        self.page.goto(url)
        self.box = self.page.locator("#box")

    def begin(self, game="ocean", role=None, waits=True, **fields):
        page = self.page
        page.check(f"[name=game][value={game}]")
        page.click("#more summary")
        if role:
            page.select_option("[name=role]", role)
        for name, value in ({"seed": "3"} | ({} if role == "gm" else {"name": "Mara"}) | fields).items():
            (page.select_option if name == "seats" else page.fill)(f"[name={name}]", value)
        page.click("#begin")
        page.wait_for_selector("#composer")
        return self.ready() if waits else self

    def ready(self):
        self.page.wait_for_selector(ASKED, state="attached")
        return self

    def after(self, action):
        """Do it, and wait for the next question."""
        old = self.page.get_attribute("#composer", "data-asked")
        action()
        self.page.wait_for_selector(f'{ASKED}:not([data-asked="{old}"])', state="attached")
        return self

    def say(self, line):
        self.box.fill(line)
        return self.after(lambda: self.box.press("Enter"))

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def click(self, name, within=None):
        return self.after(self.button(name, within).click)

    def until(self, words):
        """Have the table answer until the question has these words. The clicks are made in the page, for speed."""
        self.page.evaluate(_ANSWERING, words)
        assert words in self.ask
        return self

    def to_the_floor(self):
        return self.until("What do you say or do?")

    @property
    def ask(self):
        return self.page.text_content("#ask")

    @property
    def prose(self):
        return self.page.locator("#rows .words").all_text_contents()

    def row(self, words):
        return self.page.locator("#rows .said", has_text=words).last


_ANSWERING = """async (words) => {
  const form = document.querySelector("#composer"), deadline = performance.now() + 120000;
  for (let old; performance.now() < deadline; await new Promise((wake) => setTimeout(wake, 4))) {
    if (!form.dataset.asked || form.dataset.asked === old) continue;
    old = form.dataset.asked;
    const auto = [...form.querySelectorAll("button")].find((one) => one.textContent === "Answer for me");
    if (!auto || document.querySelector("#ask").textContent.includes(words)) return;
    auto.click();
  }
}"""
