"""The practice table in a pseudo-terminal."""

import os

from pseudo_terminal import CTRL_C, Terminal


def test_a_facilitator_resumes_acts_and_is_debriefed(host, tmp_path):
    table = host(tmp_path / "table.jsonl")
    name = table.until("soft")
    table.close()
    inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
    arguments = ["resume", str(tmp_path / "table.jsonl"), "--model", "oracle"]
    terminal = Terminal(arguments, inherited | {"TERM": "xterm", "PYTHONUTF8": "1"})
    try:
        terminal.asks("Anything to say?")
        terminal.sees("/tell /spotlight /sendback /ruling /safety")
        terminal.child.send(CTRL_C)
        terminal.answer("/quit or Ctrl-D leaves", "/sendback Make it hurt.")
        terminal.answer(f"Back to {name}: Make it hurt.", "/debrief")
        terminal.sees("Saved. To go on")
        assert f"{name} sets soft stakes" in terminal.text
        assert "Met at once, by sending it back" in terminal.text
        assert "Traceback" not in terminal.text
    finally:
        terminal.child.close(force=True)
