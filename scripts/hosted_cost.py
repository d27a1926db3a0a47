"""What a hosted service would bill for one game's prompts, by the tests' mock of it. See docs/figures.md."""

import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

from solo_ocean.games import find
from solo_ocean.host.options import GameOptions

GAMES = (
    ("ocean", "openai", False),
    ("ocean", "openai", True),
    ("ocean", "openrouter", False),
    ("voyages", "openai", False),
    ("astronauts", "openai", False),
)
MODELS = {"openai": "openai:gpt-6-luna", "openrouter": "openrouter:anthropic/claude"}


def main() -> None:
    tests = Path(__file__).parents[1] / "tests"
    sys.path += [str(tests), str(tests / "llm")]
    mock, tables, caching = map(import_module, ("mock_server", "model_table", "test_caching"))
    for key, service, guided in GAMES:
        meter, setup = caching.Meter(service, mock.filled_form), GameOptions(seed=1).setup(find(key), human=False)
        with (
            mock.MockServer(meter) as server,
            closing(tables.ModelTable(server, setup=setup, model=MODELS[service], guided=guided)) as table,
        ):
            while table.session.question:
                table.ai.reply(table.session.turn())
                table.oracle()  # Its words are as long as a model's, and the mock's are not.
        name = f"{find(key).title}, `{service}`{', `--guided`' * guided}"
        print(f"| {name} | {round(meter.read, -3):,} | {meter.cached / meter.read:.0%} | {meter.bill:.0%} |")


if __name__ == "__main__":
    main()
