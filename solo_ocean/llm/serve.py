"""A local llama.cpp, run as a child process. It ends when its standard input closes, however the parent died."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

KEEP = "keep"  # The parent's last word, when what the model has read should be kept for next time.
_SLOTS = 2  # One for the story, and one for the prompt that reads a typed line.


def _parameters(config: dict[str, Any]) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = config["path"]
    params.chat_template = config["template"]  # Empty for the model's own.
    params.n_ctx, params.n_parallel = config["context"] * _SLOTS, _SLOTS
    params.api_keys = [config["key"]]  # Without one, any web page could use the port.
    params.ui = False
    params.endpoint_slots = False
    params.verbosity = 1  # Errors only; the parent reads them if loading fails.
    params.cache_ram_mib = 0  # No other prompt is worth keeping in memory.
    params.warmup = False
    # With a GPU, llama.cpp's own choices stand: it takes as many layers as fit.
    if not any("GPU" in device["type"].name for device in xllamacpp.get_device_info()):
        params.flash_attn_type = type(params.flash_attn_type)(0)  # On a CPU it doubles the wait, far into a story.
        if config["batch"]:
            params.n_batch = params.n_ubatch = config["batch"]
    if config["threads"]:
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = config["threads"]
    if config["reading"]:
        params.slot_save_path = str(Path(config["reading"]).parent) + os.sep
    return params


def _command(config: dict[str, Any], port: int) -> list[str]:
    """The same as `_parameters`, for a llama-server."""
    batch = not config["gpu"] and config["batch"]
    options = {
        "--model": config["path"],
        "--host": "127.0.0.1",
        "--port": port,
        "--ctx-size": config["context"] * _SLOTS,
        "--chat-template": config["template"],
        "--parallel": _SLOTS,
        "--cache-ram": "0",
        "--verbosity": 1,
        "--flash-attn": not config["gpu"] and "off",
        "--batch-size": batch,
        "--ubatch-size": batch,
        "--threads": config["threads"],
        "--slot-save-path": config["reading"] and Path(config["reading"]).parent,
    }
    given = [str(word) for flag, value in options.items() if value for word in (flag, value)]
    return [config["program"], "--no-webui", "--no-slots", *given]


def _start(config: dict[str, Any]) -> tuple[subprocess.Popen[bytes], str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # The player's own settings for llama-server could turn on tools, or log the story.
    variables = {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")}
    variables["LLAMA_API_KEY"] = config["key"]
    try:
        return subprocess.Popen(_command(config, port), env=variables, stdout=sys.stderr), f"http://127.0.0.1:{port}"
    except OSError as error:
        sys.exit(error.strerror)


def _wait_for(server: subprocess.Popen[bytes], address: str) -> None:
    while server.poll() is None:
        with suppress(OSError):
            build_opener(ProxyHandler({})).open(f"{address}/health", timeout=5).close()
            return
        time.sleep(0.1)
    os._exit(1)


def _slot(address: str, key: str, slot: int, action: str, file: Path) -> None:
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    request = Request(f"{address}/slots/{slot}?action={action}", json.dumps({"filename": file.name}).encode(), headers)
    build_opener(ProxyHandler({})).open(request).close()


def main() -> None:
    # On Windows, loading a library can wait for ever on a standard input that another thread is reading.
    parent = os.fdopen(os.dup(0), encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    config = json.loads(parent.readline())
    reading, ready = Path(config["reading"]), threading.Event()
    program, address = _start(config) if config["program"] else (None, "")

    def follow_parent() -> None:
        if parent.readline().strip() == KEEP and ready.is_set():
            threading.Thread(target=keep, daemon=True).start()
            parent.read()  # A parent that tires of waiting closes the pipe.
        end()

    def keep() -> None:
        with suppress(OSError):  # Without it, the next game only reads the story again.
            partial = reading.with_name(f"partial-{os.getpid()}")  # Two games may end at once.
            for slot in range(_SLOTS):
                _slot(address, config["key"], slot, "save", partial)
                partial.replace(reading.with_suffix(f".{slot}"))
        end()

    def end() -> None:
        if program:
            program.kill()
            program.wait()
        os._exit(0)

    watcher = threading.Thread(target=follow_parent, daemon=True)
    watcher.start()
    if program:
        _wait_for(program, address)
    else:
        import xllamacpp

        server = xllamacpp.Server(_parameters(config))
        address = server.listening_address
    for slot in range(_SLOTS if config["reading"] else 0):
        if (kept := reading.with_suffix(f".{slot}")).is_file():
            with suppress(OSError):
                _slot(address, config["key"], slot, "restore", kept)
    ready.set()
    print(address, flush=True)
    watcher.join()


if __name__ == "__main__":
    main()
