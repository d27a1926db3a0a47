"""Nobody is let in, and nothing gets out."""

import inspect
import json
import signal
import socket
import stat
from http.client import HTTPConnection
from urllib.parse import quote

import httpx2
import pytest
from mock_server import Refuse
from play_script import QUICK, cli
from starlette.testclient import TestClient

from solo_ocean.config.paths import data_folder
from solo_ocean.frontends.cli import serving
from solo_ocean.frontends.web.guard import Guard
from solo_ocean.frontends.web.routes import application
from solo_ocean.frontends.web.server import warning
from solo_ocean.log import saves


def first_prompt(client, name):
    """With all that was sent up to it."""
    sent = ""
    with client.stream("GET", f"/games/{name}/events") as events:
        for line in events.iter_lines():
            sent += line
            if line.startswith("data:") and (prompt := json.loads(line[5:]).get("prompt")):
                return prompt, sent


def test_every_route_needs_the_cookie_the_host_and_the_origin(serve):
    server = serve("--model", "oracle")
    client, stranger = server.client(), httpx2.Client(base_url=server.origin, trust_env=False)
    name = client.post("/games", json={}).json()["name"]
    routes = application(None).routes
    assert len(routes) > 15
    for route in routes:
        path = route.path.format(name=name) + "/play.js" * (route.path == "/static")
        method = "POST" if "POST" in getattr(route, "methods", ()) else "GET"
        refused = [
            stranger.request(method, path, headers={"Origin": server.origin}),
            stranger.request(method, f"{path}?token=é", headers={"Origin": server.origin}),
            client.request(method, path, headers={"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"}),
            client.request(method, path, headers={"Origin": "http://127.0.0.1:1"}),
            client.request(method, path, headers={"Origin": "null"}),
            *[stranger.post(path, headers={"Cookie": "=".join(*client.cookies.items())})] * (method == "POST"),
        ]
        assert {one.status_code for one in refused} == {403}, path
    assert len(saves.newest_first()) == 1
    assert stranger.get(server.url, headers={"Host": "elsewhere.invalid"}).status_code == 403

    entered = stranger.get(server.url.replace("/?", "//elsewhere.invalid?"))
    assert entered.headers["Location"] == "/elsewhere.invalid" and "HttpOnly" in entered.headers["Set-Cookie"]
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "frame-ancestors 'none'" in policy
    assert stat.S_IMODE((data_folder() / "web-secret").stat().st_mode) == 0o600


def test_the_token_that_opens_the_browser_works_once():
    guard = Guard(None, "localhost")
    ticket = guard.ticket()
    visitors = [TestClient(guard, "http://localhost:9", follow_redirects=False) for _ in range(2)]
    assert [one.get(f"/?token={ticket}").status_code for one in visitors] == [303, 403]


def test_it_listens_on_loopback_unless_told_and_then_warns():
    assert inspect.signature(serving.web).parameters["host"].default == "127.0.0.1"
    assert warning("127.0.0.1") == warning("::1") == ""
    assert all("nothing is encrypted" in warning(address) for address in ("192.168.1.20", "0.0.0.0"))


def test_a_request_can_name_no_file_outside_the_saves(serve, tmp_path):
    cli("play", *QUICK, "--save", outside := tmp_path / "data" / "solo-ocean" / "outside.jsonl")
    (weights := tmp_path / "mine.gguf").write_bytes(b"GGUF")
    client = serve("--model", "oracle").client()
    name = client.post("/games", json={}).json()["name"]
    assert client.get(f"/games/{name}/export").status_code == 200
    for other in ("../outside", "../outside.jsonl", "..\\outside", str(outside), "\0", "../web-secret"):
        spelt = quote(other, safe="")
        asked = [
            client.get(path) for path in (f"/games/{spelt}/export", f"/games/{spelt}/review", f"/portraits/{spelt}")
        ]
        asked += [
            client.post(f"/games/{spelt}/open", json={"displacing": True}),
            client.get(f"/static/{quote('../guard.py', safe='')}"),
        ]
        assert {one.status_code for one in asked} == {404}, other
    for choice in (f"local:{weights}", f"LOCAL: {weights} http://localhost", "local:owner/repo/file.gguf"):
        act = {"asked": first_prompt(client, name)[0]["id"], "line": f"/model {choice}"}
        for response in (client.post("/model", json={"text": choice}), client.post(f"/games/{name}/act", json=act)):
            assert (response.status_code, response.text[:24]) == (422, "A page can't name a file")


def test_an_oversized_or_senseless_request_is_refused_at_once(serve):
    server = serve("--model", "oracle")
    client = server.client()
    for path, size in (("/games", 256_001), ("/cards", 20_000_001)):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
        headers = {"Origin": server.origin, "Cookie": "=".join(*client.cookies.items()), "Content-Length": str(size)}
        connection.request("POST", path, headers=headers)  # The body never comes.
        assert connection.getresponse().status == 413
        connection.close()
    assert client.post("/cards", content=b" " * 300_000).status_code == 422
    assert client.post("/games", content=iter([b" " * 100_000] * 3)).status_code == 413
    for body in (b"", b"[", b'{"seats": "many"}', b'{"name": "\\ud800"}', b'{"game": "chess"}', b'{"own": {"a": 1}}'):
        assert client.post("/games", content=body).status_code in (400, 422), body
    assert saves.newest_first() == []


def test_the_key_never_reaches_the_page(serve, model, monkeypatch):
    monkeypatch.setenv("SOLO_OCEAN_API_KEY", key := "sk-not-a-real-key-0123456789")
    monkeypatch.setenv("OPENAI_API_KEY", key)
    model.answer = Refuse(401, f"{key} is wrong")
    client = serve(*model.flags).client()
    name = client.post("/games", json={"seed": 3, "name": "Mara"}).json()["name"]
    prompt, sent = first_prompt(client, name)
    assert prompt["kind"] == "stalled" and key in model.requests[0].headers["authorization"]
    client.post("/model", json={"text": "mock"})
    while "failed" not in (checked := client.get("/model").text):
        pass
    assert "is wrong" in checked and key not in sent + checked + client.get("/offer").text + client.get("/games").text


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_a_page_open(serve, stop, capfd):
    server = serve("--model", "oracle")
    client = server.client()
    with client.stream("GET", f"/games/{client.post('/games', json={}).json()['name']}/events"):
        server.process.send_signal(stop)
        assert server.process.wait(20) in (0, -signal.SIGTERM)
    assert "Traceback" not in capfd.readouterr().err


def test_a_mistake_on_the_command_line_is_named_before_anything_is_served(tmp_path):
    (tmp_path / "notes.jsonl").write_text("hello")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, cause in (
            (["--port", taken.getsockname()[1]], "already in use"),
            (["--port", 0, "nowhere"], "no save at nowhere"),
            (["--port", 0, tmp_path / "notes.jsonl"], "not a Solo Ocean save"),
            (["--port", 0, "--model", "mystery"], "don't know where"),
            (["--port", 0, "--model", "local:gone.gguf"], "no model file"),
        ):
            result = cli("web", "--no-browser", *flags)
            assert result.code and cause in result.err and not result.out
