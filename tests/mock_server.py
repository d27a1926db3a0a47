"""An OpenAI-compatible streaming server on a free loopback port.

    with MockServer() as server:
        server.queue("Some prose.", Refuse(429, headers={"Retry-After": "0.01"}), Stream("Half a", fault="cut"))
        ...  # solo-ocean play --model mock --base-url {server.url}
        assert "Mara" in server.requests[0].prompt

Queued replies go first. After them `server.answer(request)` is asked, which by default plays a passable game.
"""

import json
import re
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

from solo_ocean.llm.llama_cpp import FEW_WORDS

KEEP_ALIVE = b": keep-alive\n\n"
_WORDS = """amber anchor basin bolt brine cable canvas chalk cinder clamp copper crate dial drain ember ferrule flange
funnel gasket gauge girder glass grating gravel hinge hook kelp ladle lantern latch lever mesh mould needle nozzle
piston plank pulley rivet rope rubber rust salt shelf silt siphon slate solder spindle spring strap tallow tile twine
valve varnish washer wax wire wool zinc""".split()  # noqa: SIM905


@dataclass
class Stream:
    """A 200 that streams text.

    `fault` comes after the text, in place of a proper end: `cut` (the connection drops), `stop` (the stream ends with
    no finish reason), `malformed`, `error` (an error event holding `error`), `stall` (lasting silence), or
    `comments` or `empty` (keep-alive comments or empty chunks, for ever).
    """

    text: str | list | None = ""  # A list gives the exact chunks: content, a whole event (dict), or bytes.
    finish: str | None = "stop"
    fault: str = ""
    error: str | dict = "the worker crashed"
    delay: float = 0  # Seconds before the first chunk.
    pause: float = 0  # Seconds after each chunk.
    usage: tuple | None = (100, 10)  # Tokens read and written.


@dataclass
class Refuse:
    """An HTTP error with an OpenAI-style body."""

    status: int
    message: str = "no"
    headers: dict = field(default_factory=dict)
    details: dict = field(default_factory=dict)  # More keys of the error, such as `code` or `n_ctx`.


@dataclass
class Raw:
    """Any other response, such as a 200 holding HTML."""

    body: str
    content_type: str = "text/html"
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict  # Names are in lower case.
    body: dict
    number: int = 0

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def prompt(self):
        return "\n".join("".join(part["text"] for part in parts_of(message)) for message in self.messages)

    @property
    def choices(self):
        """The schema of the choice that is asked for, or None if prose is."""
        with suppress(KeyError):
            return self.body["response_format"]["json_schema"]["schema"]["properties"]["choice"]

    @property
    def options(self):
        shape = self.choices.get("items", self.choices)
        return shape.get("enum") or [shape["const"]]


def parts_of(message):
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def delta(finish=None, **parts):
    """One event, for `Stream`'s list."""
    return {"choices": [{"index": 0, "delta": parts, "finish_reason": finish}]}


def choice(request, *wanted):
    """Pick the first of these that is on offer, or else the first option. Where several may be ticked, tick none."""
    if "items" in request.choices:
        return json.dumps({"choice": []})
    return json.dumps({"choice": next((one for one in wanted if one in request.options), request.options[0])})


def fresh_prose(number):
    """A harmless sentence, unlike that of any other number."""
    return "The {} {} cracks, and {} {} spills over the {} {}.".format(*Random(number).sample(_WORDS, 6))


def passable(request):
    """A legal choice, or fresh prose. Prose that has to name something will still need the stand-in."""
    return choice(request) if request.choices else fresh_prose(request.number)


def filled_form(request):
    """Every row that is asked for: a menu's first option, or else words that differ from prompt to prompt."""
    if request.choices:
        return choice(request)
    luck, last = Random(request.prompt), request.messages[-1]

    def words(count):
        return " ".join(luck.sample(_WORDS, count))

    if last["role"] == "assistant":  # llama.cpp's row by row.
        grammar = request.body.get("grammar", "")
        if "option ::=" in grammar:
            return " " + json.JSONDecoder().raw_decode(grammar.partition("option ::= ")[2])[0]
        return f" {words(2)}." if grammar == FEW_WORDS or ",;" in grammar else f" the {words(2)} cracks the {words(3)}."
    rows = []
    for label, hint in re.findall(r"(?m)^(\w+):[^<\n]*<(.*)>$", "".join(part["text"] for part in parts_of(last))):
        menu = hint.rpartition("; ")[2].split(" | ")
        picks = len(menu) > 1 or label in ("Target", "Does", "To")
        told = fresh_prose(luck.randrange(10**6)) if "sentence" in hint or label == "Told" else words(3)
        rows.append(f"{label}: {menu[0] if picks else told}")
    return "\n".join(rows) or fresh_prose(luck.randrange(10**6))


class MockServer:
    def __init__(self, answer=passable, llama=False, context=None):
        """With `llama` it poses as llama-server. `context` is the size that it states in its list of models."""
        self.answer, self.llama, self.context = answer, llama, context
        self.requests = []  # For chat completions.
        self.listings = []  # For anything else, such as /v1/models.
        self.running = None  # Set it to pose as Ollama, with the context of its loaded model.
        self.loading = False  # While it is, the list of models is a 503.
        self.streaming = threading.Event()  # Set once a chunk has been sent.
        self.closing = threading.Event()
        self._queued = deque()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.mock = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def flags(self):
        return ["--model", "mock", "--base-url", self.url]

    def queue(self, *replies):
        """Each is a string, `Stream`, `Refuse`, `Raw`, or a function from the request to one of those."""
        self._queued.extend(replies)

    def reply_to(self, request):
        request.number = len(self.requests)
        self.requests.append(request)
        reply = self._queued.popleft() if self._queued else self.answer
        reply = reply(request) if callable(reply) else reply
        return Stream(reply) if isinstance(reply, str) else reply

    def models(self):
        about = {"id": "mock", "object": "model", "owned_by": "llamacpp" if self.llama else "mock"}
        if self.context:
            about |= {"meta": {"n_ctx": self.context}} if self.llama else {"max_model_len": self.context}
        return {"object": "list", "data": [about]}

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *args):
        pass

    def handle(self):
        with suppress(ConnectionError):  # A client may hang up once it has heard enough.
            self.handle_one_request()

    def _request(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        return Request(self.path, headers, json.loads(body or "{}"))

    def do_GET(self):
        mock = self.server.mock
        mock.listings.append(self._request())
        running = {"models": [{"name": "mock:latest", "context_length": mock.running}]}
        listed = running if self.path == "/api/ps" else mock.models()
        self._whole(Raw(json.dumps(listed), "application/json", 503 if mock.loading else 200))

    def do_POST(self):
        request = self._request()
        if request.path != "/v1/chat/completions":
            self.server.mock.listings.append(request)
            return self._whole(Raw("Not found", "text/plain", 404))
        reply = self.server.mock.reply_to(request)
        if isinstance(reply, Refuse):
            error = json.dumps({"error": {"message": reply.message, **reply.details}})
            reply = Raw(error, "application/json", reply.status, reply.headers)
        return self._whole(reply) if isinstance(reply, Raw) else self._stream(reply)

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()

    def _whole(self, raw):
        body = raw.body.encode()
        self._begin(raw.status, {**raw.headers, "Content-Type": raw.content_type, "Content-Length": len(body)})
        self.wfile.write(body)

    def _send(self, event):
        if isinstance(event, dict):
            event = json.dumps(event | {"system_fingerprint": "fp_ollama"} if self.server.mock.running else event)
        data = event if isinstance(event, bytes) else f"data: {event}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def _stream(self, stream):
        mock, text = self.server.mock, stream.text
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        mock.closing.wait(stream.delay)
        if isinstance(text, str):
            size = max(24, len(text) // 20)
            text = [text[at : at + size] for at in range(0, len(text), size)]
        for chunk in [None] if text is None else text:
            self._send(chunk if isinstance(chunk, dict | bytes) else delta(content=chunk))
            mock.streaming.set()
            mock.closing.wait(stream.pause)
        match stream.fault:
            case "cut":
                return
            case "stall":
                mock.closing.wait()
                return
            case "comments" | "empty":
                while not mock.closing.wait(0.05):
                    self._send(KEEP_ALIVE if stream.fault == "comments" else delta(content=""))
            case "malformed":
                self._send('{"choices": [{"del')
            case "error":
                self._send({"error": stream.error if isinstance(stream.error, dict) else {"message": stream.error}})
            case "":
                self._send(delta(stream.finish))
                if stream.usage:
                    read, written = stream.usage
                    self._send({"choices": [], "usage": {"prompt_tokens": read, "completion_tokens": written}})
                self._send("[DONE]")
        self.wfile.write(b"0\r\n\r\n")
