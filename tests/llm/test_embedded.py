"""Finding, downloading and loading a model file. No model is run."""

import json
import os
import subprocess
import sys
import threading
import tomllib
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pexpect
import pytest
from filelock import FileLock
from hollow_model import hollow_model
from packaging.requirements import Requirement

from solo_ocean.kernel.errors import Problem
from solo_ocean.llm import embedded, llama_cpp, model_files

WEIGHTS = b"GGUF" + bytes(50_000)
# huggingface_hub reads its settings on import, so this needs a process of its own.
LOCATE = """
import sys
from solo_ocean.kernel.errors import Problem
from solo_ocean.llm.model_files import locate
for name in sys.argv[1:]:
    try:
        print(locate(name).stat().st_size)
    except Problem as problem:
        print(problem)
"""


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_HEAD(self):
        self.server.asked.append((self.command, self.path))
        found = self.path == "/owner/repo/resolve/main/tiny.gguf"
        headers = {"X-Repo-Commit": "a" * 40, "ETag": '"abc"', "Content-Length": len(WEIGHTS)}
        if not found:
            headers = {"X-Error-Code": "GatedRepo" if "gated" in self.path else "EntryNotFound", "Content-Length": 0}
        self.send_response(200 if found else 403 if "gated" in self.path else 404)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        return found

    def do_GET(self):
        if self.do_HEAD():
            self.wfile.write(WEIGHTS)


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.asked = []
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.shutdown()


def environment(hub, home):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGING", "TQDM"))}
    ours = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(home), "no_proxy": "127.0.0.1"}
    return kept | ours | {"HF_HUB_DISABLE_TELEMETRY": "1"}


def locate(hub, home, *names):
    command = [sys.executable, "-c", LOCATE, *names]
    return subprocess.run(command, env=environment(hub, home), cwd=home, capture_output=True, text=True, check=True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_model_is_downloaded_once_with_progress(hub, tmp_path):
    arguments = ["-c", LOCATE, "owner/repo/tiny.gguf"]
    with pexpect.spawn(sys.executable, arguments, env=environment(hub, tmp_path), cwd=tmp_path) as terminal:
        shown = terminal.read()
    assert b"100%" in shown and b"%d" % len(WEIGHTS) in shown
    hub.asked.clear()
    again = locate(hub, tmp_path, "owner/repo/tiny.gguf")
    assert (again.stdout.strip(), again.stderr, hub.asked) == (str(len(WEIGHTS)), "", [])


def test_a_failed_download_names_the_file_and_the_cause(hub, tmp_path):
    result = locate(hub, tmp_path, "owner/repo/typo.gguf", "owner/gated/tiny.gguf")
    missing, gated = result.stdout.splitlines()
    assert "Downloading typo.gguf" in result.stderr
    assert "typo.gguf from owner/repo" in missing and "404" in missing
    assert "tiny.gguf from owner/gated" in gated and "403" in gated


def test_the_default_model_is_asked_for_at_one_revision(hub, tmp_path):
    locate(hub, tmp_path, model_files.DEFAULT)
    assert {path.split("/")[4] for method, path in hub.asked if method == "HEAD"} == {
        "a06e946bb6b655725eafa393f4a9745d460374c9"
    }


def test_a_part_left_by_a_killed_download_is_deleted_unless_it_is_in_use(hub, tmp_path):
    (blobs := tmp_path / "hub" / "models--owner--repo" / "blobs").mkdir(parents=True)
    for name in ("abc.0123abcd.incomplete", "busy.0123abcd.incomplete"):
        (blobs / name).write_bytes(WEIGHTS[:100])
    with FileLock(tmp_path / "hub" / ".locks" / "models--owner--repo" / "busy.lock"):
        result = locate(hub, tmp_path, "owner/repo/tiny.gguf")
    assert "can't be resumed" in result.stderr and result.stdout.strip() == str(len(WEIGHTS))
    assert [part.name for part in blobs.glob("*.incomplete")] == ["busy.0123abcd.incomplete"]


@pytest.mark.parametrize(
    ("loading", "advice"),
    [
        ("raise ImportError('libgomp.so.1: cannot open shared object file')", "Install libgomp"),
        ("raise ModuleNotFoundError('No module named xllamacpp')", "Install or build xllamacpp"),
        ("import os; os._exit(132)", "it crashed"),
    ],
)
def test_an_engine_that_cannot_load_is_found_before_the_download(command, monkeypatch, tmp_path, loading, advice):
    (tmp_path / "xllamacpp.py").write_text(loading)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(model_files, "locate", None)
    code, _, errors = command("doctor", "--model", "local")
    assert code == 1 and advice in " ".join(errors.split())


@pytest.mark.parametrize(
    ("system", "machine", "version", "wheel"),
    [
        ("linux", "x86_64", "#1 SMP", True),
        ("linux", "aarch64", "#1 SMP", True),
        ("linux", "armv7l", "#1 SMP", False),
        ("win32", "AMD64", "10.0.26100", True),
        ("win32", "ARM64", "10.0.26100", False),
        ("darwin", "arm64", "Darwin Kernel Version 22.1.0", True),
        ("darwin", "x86_64", "Darwin Kernel Version 21.6.0", False),
    ],
)
def test_the_engine_is_required_only_where_it_has_a_wheel(system, machine, version, wheel):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    markers = [one.marker for one in map(Requirement, project["dependencies"]) if one.name == "xllamacpp"]
    computer = {"sys_platform": system, "platform_machine": machine, "platform_version": version}
    assert any(marker.evaluate(computer) for marker in markers) == wheel


@pytest.mark.parametrize(("name", "own_template"), [(Path(model_files.DEFAULT).name, False), ("other.gguf", True)])
def test_the_default_models_template_can_add_no_think_block(tmp_path, name, own_template):
    with closing(embedded.Embedded(hollow_model(tmp_path / name), 4096, "model")) as model:
        endpoint, asked = model.endpoint(), [{"role": "user", "content": "Go."}]
        for begun in ("", "Place:"):
            body = {"messages": asked + [{"role": "assistant", "content": begun}] * bool(begun)} | llama_cpp.ALWAYS
            address = f"{endpoint.base_url.removesuffix('/v1')}/apply-template"
            request = Request(address, json.dumps(body).encode(), {"Authorization": f"Bearer {endpoint.key}"})
            with build_opener(ProxyHandler({})).open(request) as response:
                prompt = json.load(response)["prompt"]
            plain = f"<|im_start|>user\nGo.<|im_end|>\n<|im_start|>assistant\n{begun}"
            assert "<think>" in prompt if own_template else prompt == plain


def test_a_failed_download_does_not_quote_the_token(monkeypatch):
    def download(*names, **options):
        raise ValueError("Illegal header value b'Bearer s3cret\\x00token'")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    with pytest.raises(Problem, match="Illegal header") as problem:
        model_files.locate("owner/repo/tiny.gguf")
    assert "s3cret" not in str(problem.value)


@pytest.mark.parametrize(
    "name", ["gone.gguf", "./a/b/gone.gguf", "models/small/gone.gguf", "models", "C:/a/b/gone.gguf"]
)
def test_a_missing_file_is_not_taken_for_one_on_the_hub(command, monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    (tmp_path / "models").mkdir()
    code, _, errors = command("doctor", "--model", f"local:{name}")
    assert code == 1 and f"no model file at {name}" in errors


@pytest.mark.parametrize("content", [b"", b"<html>Not found</html>"])
def test_another_kind_of_file_is_refused(command, tmp_path, content):
    (path := tmp_path / "model.gguf").write_bytes(content)
    code, _, errors = command("doctor", "--model", f"local:{path}")
    assert code == 1 and f"{path} is not a GGUF" in errors


def test_a_damaged_file_gets_llama_cpps_reason(tmp_path):
    (path := tmp_path / "model.gguf").write_bytes(WEIGHTS[:20])
    with closing(embedded.Embedded(path, 4096, "model")) as model, pytest.raises(Problem) as problem:
        model.endpoint()
    assert f"could not load {path}" in str(problem.value) and "no reason" not in str(problem.value)
