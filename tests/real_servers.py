"""Ollama and llama-server from conda-forge, installed once into a cache folder and started on free loopback ports."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

import make_gguf
import pytest

PACKAGES = {"ollama": "ollama=*=cpu*", "llama-server": "llama.cpp=*=cpu*"}
STARTING_SECONDS = 120
# Threads wait for each other by spinning, so on a small, busy machine two are many times slower than one.
THREADS = max(1, (os.cpu_count() or 1) // 2)


def installed(program):
    prefix = make_gguf.CACHE / "servers" / program
    folders = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Library/bin"))
    if not shutil.which(program, path=folders):
        if not (micromamba := shutil.which("micromamba")):
            pytest.exit(f"Installing {program} needs micromamba on PATH. See https://mamba.readthedocs.io.", 1)
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([micromamba, "create", "--yes", "--prefix", prefix, *channel, PACKAGES[program]], check=True)
    return shutil.which(program, path=folders)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _environment(folder, **ours):
    """None of the developer's own settings for either server, and a home of its own for Ollama's identity."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("OLLAMA_", "LLAMA_"))}
    return kept | {"USERPROFILE" if sys.platform == "win32" else "HOME": str(folder), "no_proxy": "127.0.0.1", **ours}


@contextmanager
def _serving(command, environment, log, health):
    with log.open("wb") as output, subprocess.Popen(command, env=environment, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + STARTING_SECONDS
            while not _answers(health):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8", "replace")
                time.sleep(0.2)
            yield
        finally:
            server.terminate()
            try:
                server.wait(30)
            except subprocess.TimeoutExpired:
                server.kill()


def _answers(url):
    with suppress(OSError), build_opener(ProxyHandler({})).open(url, timeout=5):
        return True
    return False


@contextmanager
def ollama(folder, model, contexts):
    """Gives its address. It has the model once for each context, under such names as `smol-4096`."""
    program, host = installed("ollama"), f"127.0.0.1:{_free_port()}"
    environment = _environment(folder, OLLAMA_HOST=host, OLLAMA_MODELS=str(folder / "models"), OLLAMA_NO_CLOUD="1")
    with _serving([program, "serve"], environment, folder / "ollama.log", f"http://{host}/api/version"):
        for context in contexts:
            recipe = f'FROM "{model}"\nPARAMETER num_ctx {context}\nPARAMETER num_thread {THREADS}\n'
            (folder / "Modelfile").write_text(recipe, "utf-8")
            create = [program, "create", f"smol-{context}"]
            subprocess.run(create, env=environment, cwd=folder, check=True, capture_output=True)
        yield f"http://{host}/v1"


@contextmanager
def llama_server(folder, model, context, key):
    """Gives its address."""
    port = _free_port()
    command = [installed("llama-server"), "--model", model, "--host", "127.0.0.1", "--port", port]
    command += ["--ctx-size", context, "--parallel", 1, "--threads", THREADS, "--flash-attn", "off"]
    environment = _environment(folder, LLAMA_API_KEY=key)
    with _serving(list(map(str, command)), environment, folder / "llama.log", f"http://127.0.0.1:{port}/health"):
        yield f"http://127.0.0.1:{port}/v1"
