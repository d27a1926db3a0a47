import os

import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads the developer's settings, keys or saves, and neither does a process that it starts."""
    for name in list(os.environ):
        if name.startswith(("SOLO_OCEAN_", "OPENAI_", "OPENROUTER_", "COLUMNS", "LINES")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
