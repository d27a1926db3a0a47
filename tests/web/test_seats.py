"""Every seat of every game, played through what the page is sent, with no browser."""

import json
from contextlib import closing
from random import Random

import pytest
from play_script import EVERY_ROLE, cli

from solo_ocean.config.settings import load
from solo_ocean.frontends.web.controls import Controls
from solo_ocean.frontends.web.models import Models
from solo_ocean.frontends.web.panels import panels
from solo_ocean.frontends.web.runner import Act
from solo_ocean.frontends.web.story import Story
from solo_ocean.games import find
from solo_ocean.host.commands import commands_for
from solo_ocean.host.host import Host
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Illegal
from solo_ocean.llm.watcher import Watcher
from solo_ocean.log.session import Session


def some_act(prompt, shown, rng):
    """Whatever the page has a button for."""
    rooms, number = shown["map"]["rooms"], rng.randrange(10**6)
    if rng.random() < 0.5:
        return {"line": "/auto"}
    if prompt.get("options"):
        return {"choice": rng.choice(prompt["options"])["value"]}
    acts = [{"line": f"Chalk mark {number}" + "." * (prompt["kind"] == "prose")}, {"line": ""}]
    acts += [{"line": f"/{name}"} for name in prompt["moves"][:1]] + [{"room": room["name"]} for room in rooms[:1]]
    return rng.choice(acts)


def played(path, key, role, seed=5, **own):
    """The session at its end, the rows that a page would hold, and all that it was sent while secrets were kept."""
    game, rng, chosen = find(key), Random(1), load(model="oracle")
    setup = GameOptions(role=role, seed=seed, seats=2 if key == "ocean" else 4, own=own).setup(game, human=True)
    with Session.start(setup, path) as session, closing(AiPlayers(game, chosen, Watcher())) as ai:
        host = Host(session, ai, commands_for(game))
        controls, told, rows, sent = Controls(host, Models(chosen)), None, [], []
        while True:
            if not (prompt := controls.step()):
                continue
            story, shown = Story(host, told), panels(host)
            if news := story.since(told):
                rows = news["rows"] if news["afresh"] else rows + news["rows"]
            told = story
            if prompt["kind"] == "over":
                return session, rows, "\n".join(sent)
            if not getattr(session.position.state, "revealed", False):
                sent.append(json.dumps([prompt, shown, news, controls.asides], ensure_ascii=False))
            act = {"line": "/auto"} if session.ending else some_act(prompt, shown, rng)
            try:
                controls.take(Act(asked="", **act), None)
            except Illegal:
                assert "choice" not in act and not act.get("line", "").startswith("/"), (act, prompt)


@pytest.mark.parametrize(("key", "role"), EVERY_ROLE)
def test_every_seat_plays_to_an_ending_by_its_buttons(tmp_path, key, role):
    session, rows, _ = played(tmp_path / "game.jsonl", key, role)
    lines = session.story(session.setup.human).lines()
    assert [row["text"] for row in rows] == [line.text for line in lines[rows[0]["place"] :]]
    assert session.ending and cli("verify", tmp_path / "game.jsonl").code == 0
    assert any("verdict" in row for row in rows) and all(row["kind"] == "rule" for row in rows if "verdict" in row)


def test_the_page_is_sent_no_other_seats_secrets(tmp_path):
    session, _, sent = played(tmp_path / "game.jsonl", "astronauts", "astronaut", seed=6, saboteur="always")
    seen = " ".join(line.text for line in session.story(1).lines())
    kept = {line.text for line in session.history.told if not line.seen_by(1) and line.text not in seen}
    goals = {one.seat: [goal.text for goal in one.goals.values()] for one in session.position.state.crew}
    own = goals.pop(1)
    secrets = [*kept, *(text for texts in goals.values() for text in texts if text not in own)]
    assert len(kept) > 3 and all(text in sent for text in own)
    assert [text for text in secrets if json.dumps(text, ensure_ascii=False)[1:-1] in sent] == []
