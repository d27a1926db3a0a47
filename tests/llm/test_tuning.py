"""`tune`, and running on what it keeps. The embedded llama.cpp is real; llama-server and cmake are stand-ins."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from hollow_model import hollow_model

from solo_ocean.llm import engine_build, engines, speed
from solo_ocean.llm.embedded import Embedded
from solo_ocean.llm.engines import Engine

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
FAKE = Path(__file__).with_name("fake_llama_server.py")
FAST, SLOW = 1e9, 0.01  # Far to either side of anything real, so that no test depends on the clock.


@pytest.fixture(autouse=True)
def tools(tmp_path, monkeypatch):
    """The only folder on the PATH."""
    (tools := tmp_path / "tools").mkdir()
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tools


@pytest.fixture
def model(tmp_path):
    return hollow_model(tmp_path / "model.gguf")


@pytest.fixture
def tune(command, model):
    return partial(command, "tune", "--model", f"local:{model}")


@pytest.fixture
def source(tmp_path, monkeypatch):
    (tmp_path / "source").write_bytes(b"llama.cpp")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(engine_build, "SOURCE", f"http://127.0.0.1:{server.server_port}/source")
        monkeypatch.setattr(engine_build, "CHECKSUM", sha256(b"llama.cpp").hexdigest())
        yield tmp_path / "source"
        server.shutdown()


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def llama_server(folder, **acts):
    (path := folder / "llama-server").with_suffix(".json").write_text(json.dumps(acts))
    return script(path, f'exec "{sys.executable}" -P "{FAKE}" "{path}" "$@"')


def cmake(tools, made, cuda=True):
    amx = "llama_cpp_python-0.3.38/vendor/llama.cpp/ggml/src/ggml-cpu/amx"
    unpack = f'/bin/mkdir -p {amx}; echo "_tile_loadconfig(&tc);" > {amx}/mmq.cpp'
    build = f'/bin/mkdir -p build/bin; /bin/cp "{made}" build/bin; /bin/cp {amx}/* "{tools}"; echo "[ 45%] Building"'
    cases = f"-E*) {unpack};; --build*) {build};; *CUDA=ON) exit {int(not cuda)};;"
    script(tools / "cmake", f'echo "$@" >> "{tools}/asked"\ncase "$*" in {cases} esac')


def starts(program):
    return [json.loads(line) for line in program.with_suffix(".starts").read_text().splitlines()]


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_a_faster_server_on_the_path_is_kept_and_then_plays(tune, tools, model):
    program = llama_server(tools, speed=FAST)
    code, out, _ = tune("--no-build")
    assert code == 0 and f"now run on {program}." in out
    assert engines.kept() == Engine(program=str(program), batch=512)
    with closing(Embedded(model, 8192, "model")) as running:
        address = running.endpoint().base_url
    flags = starts(program)[-1]["flags"]
    assert address == f"http://127.0.0.1:{flags['--port']}/v1"
    assert (flags["--ctx-size"], flags["--batch-size"], flags["--flash-attn"]) == ("16384", "512", "off")
    assert not any(alive(start["pid"]) for start in starts(program))


@pytest.mark.parametrize(
    ("acts", "said"),
    [
        ({"speed": SLOW}, "It reads 0 tokens"),
        ({"broken": True}, "unknown model architecture"),
        ({"speed": 0}, "did not say how long"),
    ],
)
def test_a_slow_or_broken_server_loses_to_the_embedded_one(tune, tmp_path, acts, said):
    code, out, errors = tune("--no-build", "--server", llama_server(tmp_path, **acts))
    assert code == 0 and "now run on the embedded llama.cpp" in out and said in errors
    assert not engines.kept().program


@pytest.mark.parametrize(("gain", "kept"), [(2, True), (1.02, False)])
def test_threads_change_only_for_a_clear_gain(tune, tools, gain, kept):
    llama_server(tools, speed=FAST, threaded=gain)
    tune("--no-build")
    assert engines.kept().threads == (engines.logical_threads() if kept else 0)


@pytest.mark.parametrize(("reads", "batch"), [(20, 32), (30, 64), (60, 128), (900, 512)])
def test_a_batch_is_as_big_as_can_still_be_stopped_quickly(tune, monkeypatch, reads, batch):
    timed = speed.Speed(prompt_per_second=reads, predicted_per_second=10)
    monkeypatch.setattr(speed, "measure", lambda endpoint: timed)
    assert tune("--no-build")[0] == 0 and engines.kept().batch == batch


def test_a_gpu_build_keeps_its_own_settings_and_needs_no_other(tune, tools):
    program = llama_server(tools, speed=FAST, gpu=True)
    _, out, errors = tune()
    assert "(on a GPU)" in out and "built" not in errors
    [start] = starts(program)
    assert not {"--batch-size", "--flash-attn", "--threads"} & set(start["flags"])


@pytest.mark.parametrize("cuda", [False, True])
def test_it_is_built_once_and_can_be_forgotten(tune, tools, tmp_path, source, cuda):
    cmake(tools, llama_server(tmp_path, speed=FAST))
    script(tools / "nvcc", "")  # It is also found on computers with no GPU.
    if cuda:
        script(tools / "nvidia-smi", "")
    code, _, errors = tune()
    built, asked = Path(engines.kept().program), (tools / "asked").read_text()
    assert code == 0 and "Built 45%" in errors and built.is_relative_to(engines.folder())
    assert "-DGGML_NATIVE=ON" in asked and ("-DGGML_CUDA=ON" in asked) == cuda
    assert (tools / "mmq.cpp").read_text().endswith('"memory");\n#endif\n_tile_loadconfig(&tc);\n')
    assert {path.name for path in engines.folder().rglob("*") if path.is_file()} == {
        "kept.json",
        "build-cuda.log" if cuda else "build.log",
        "llama-server",
    }
    assert tune()[0] == 0 and (tools / "asked").read_text() == asked
    assert tune("--forget")[0] == 0 and not built.exists() and engines.kept() == Engine()


def test_a_failed_gpu_build_is_followed_by_one_for_the_processor(tune, tools, tmp_path, source):
    cmake(tools, llama_server(tmp_path, speed=FAST), cuda=False)
    for tool in ("nvcc", "nvidia-smi"):
        script(tools / tool, "")
    code, _, errors = tune()
    assert code == 0 and "could not be built for the GPU" in errors and "build-cuda.log" in errors
    assert Path(engines.kept().program).parent == engines.folder() / "llama_cpp_python-0.3.38"


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda tools, source: (tools / "cmake").unlink(), "needs cmake"),
        (lambda tools, source: script(tools / "cmake", "exit 1"), "build.log"),
        (lambda tools, source: source.write_text("tampered"), "not the expected file"),
        (lambda tools, source: source.unlink(), "404"),
    ],
)
def test_a_failed_build_says_why_and_leaves_the_embedded_one(tune, tools, tmp_path, source, fault, said):
    cmake(tools, llama_server(tmp_path, speed=FAST))
    fault(tools, source)
    code, out, errors = tune()
    assert code == 0 and "now run on the embedded llama.cpp" in out
    assert said in errors.partition("No llama.cpp was built")[2] and not (tools / "asked").exists()


def test_a_model_that_nothing_can_run_changes_nothing(tune, model):
    engines.keep(before := Engine(threads=3))
    model.write_bytes(b"GGUF")
    code, _, errors = tune("--no-build")
    assert code == 1 and "nothing was changed" in errors and engines.kept() == before


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--model", "ollama:name"], "Only a local model"), (["--server", "gone"], "none to run at gone")],
)
def test_wrong_usage_is_named(command, flags, said):
    code, _, errors = command("tune", *flags)
    assert code == 2 and said in errors


@pytest.mark.parametrize("fault", ["broken", "deleted"])
def test_the_embedded_one_takes_over_from_a_kept_server_that_fails(model, tmp_path, fault):
    engines.keep(Engine(program=str(program := llama_server(tmp_path, broken=True))))
    if fault == "deleted":
        program.unlink()
    said = []
    with closing(Embedded(model, 4096, "model")) as running:
        assert running.endpoint(said.append).base_url.startswith("http://127.0.0.1:")
        assert running.engine == Engine()
    assert len(said) == 1 and f"{program} failed" in said[0] and "solo-ocean tune" in said[0]


def test_a_server_sees_no_secret_but_its_key_and_none_of_the_players_settings(model, tmp_path, monkeypatch):
    engines.keep(Engine(program=str(program := llama_server(tmp_path, speed=FAST))))
    monkeypatch.setenv("OPENAI_API_KEY", "s3cret")
    monkeypatch.setenv("LLAMA_ARG_HOST", "s3cret")
    with closing(Embedded(model, 4096, "model")) as running:
        key = running.endpoint().key
    [start] = starts(program)
    assert start["variables"]["LLAMA_API_KEY"] == key and key not in str(start["flags"]) and "s3cret" not in str(start)


def test_a_servers_reading_is_kept(model, tmp_path):
    engines.keep(Engine(program=str(llama_server(tmp_path, speed=FAST))))
    running = Embedded(model, 4096, "model", remembers=True)
    running.endpoint()
    running.close(keep=True)
    assert [file.read_text() for file in tmp_path.glob("cache/solo-ocean/reading/*")] == ["the story"] * 2


def test_a_server_does_not_outlive_a_killed_game(model, tmp_path):
    engines.keep(Engine(program=str(program := llama_server(tmp_path, speed=FAST))))
    game = (
        "import os, sys, pathlib; from solo_ocean.llm.embedded import Embedded\n"
        "(server := Embedded(pathlib.Path(sys.argv[1]), 4096, 'test')).endpoint(); os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", game, model], check=False)
    [start] = starts(program)
    for _ in range(300):
        if not alive(start["pid"]):
            return
        time.sleep(0.1)
    pytest.fail("llama-server is still running")


@pytest.mark.parametrize(
    ("key", "batch", "shifts"),
    [
        ("llama.vocab_size", 32, True),
        ("qwen3vl.rope.dimension_sections", 32, False),
        ("lfm2.shortconv.l_cache", 0, False),
        ("qwen35.ssm.state_size", 0, False),
        ("gemma3.attention.sliding_window", 0, False),
    ],
)
def test_a_hybrid_model_gets_llama_cpps_own_batch_and_is_never_shifted(tmp_path, key, batch, shifts):
    model = hollow_model(tmp_path / "model.gguf", **{key: 3})
    assert (Engine().batch_for(model), engines.shifts(model)) == (batch, shifts)


@pytest.mark.parametrize(
    ("record", "engine"),
    [
        ('{"program":"/a/b","gpu":true,"threads":4,"batch":64}', Engine(program="/a/b", gpu=True, threads=4, batch=64)),
        ('{"program":', Engine()),
        ('{"threads":-1}', Engine()),
    ],
)
def test_the_record_is_read_or_else_passed_over(record, engine):
    engines.keep(Engine())
    (engines.folder() / "kept.json").write_text(record)
    assert engines.kept() == engine


def test_something_faster_is_within_reach_only_until_it_has_been_tried(tools):
    llama_server(tools, speed=FAST)
    assert "llama-server is installed" in list(engines.within_reach())
    engines.keep(Engine())
    assert not list(engines.within_reach())
