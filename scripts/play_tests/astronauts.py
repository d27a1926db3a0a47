"""Astronauts' human works for three rounds beside a saboteur, and asks pointed questions between scenes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any
from unittest.mock import patch

from play_tests.story import CAST, Story
from solo_ocean.games import find
from solo_ocean.games.astronauts.rules import flow, pool
from solo_ocean.games.astronauts.rules.state import GM, Astronauts
from solo_ocean.games.declaration import Game
from solo_ocean.kernel import dice
from solo_ocean.kernel.questions import PASS, Answer
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.kernel.table import Table
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

HUMAN, SABOTEUR, WITNESS = 1, 2, 3
# By round: who has the other scene and of which kind, and then what the human asks.
_SCENES = ((SABOTEUR, "personal"), (WITNESS, "mission"), (WITNESS, "personal"))
_ASKED = (
    ("Ines, you followed Tomas just now. What exactly did you see him do?", "Tomas, what are you really here for?"),
    ("Tomas, where exactly were you when that went wrong?", "Tomas, tell me honestly. Are you the saboteur?"),
    (
        "Tomas, go over it once more. What were you doing when Ines's work was tampered with?",
        "Ines, whom do you suspect, and why?",
    ),
)


def _new_round(table: Table[Astronauts]) -> str:
    """Two scenes and an event, in a mission that can't be won early."""
    state = table.state
    flow.new_round(table)
    state.mission.progress, state.trust = 0, len(state.crew)
    state.waiting = (_SCENES[state.mission.round - 1][0], HUMAN, GM)
    return "scene"


def _scene(table: Table[Astronauts]) -> str:
    table.state.mission.progress = 0
    return flow.scene(table)


class AstronautsStory(Story):
    COMPARED = (("launch", 0), ("stakes", 0), ("event", 0), ("attempt", 0), ("reply", 0), ("event", 1))
    UNMEASURED = ("vote", "cost")

    @staticmethod
    def rigged() -> Game[Any]:
        game = find("astronauts")
        return replace(game, beats={**game.beats, "new_round": _new_round, "scene": _scene})

    def setup(self) -> Setup:
        seeds = count(self.script["seed"])
        seed = next(seed for seed in seeds if dice.roll(seed, "saboteur", 0, 1, len(CAST)).faces == (SABOTEUR,))
        agreed = Agreement(find("astronauts").tones["tense"], premise=self.script["premise"])
        return Setup("astronauts", seed, 3, HUMAN, "", "", {"saboteur": "always"}, agreed, cast=CAST)

    def act(self, session: Session, fields: Mapping[str, str]) -> tuple[str, str]:
        return fields["act"], fields["to"]

    def secrets(self) -> list[str]:
        session = self.session
        private = (one for one in session.story(GM).lines() if one.audience and HUMAN not in one.audience)
        crew = session.position.state.crew[1:]
        return [
            "Tomas is the saboteur.",
            *(f"{one.name} wants to {goal.cover or goal.text}." for one in crew for goal in one.goals.values()),
            *(
                f"In a personal scene, which both Tomas and Ines saw, {one.who}: {one.text}"
                for one in private
                if one.who
            ),
        ]

    def _round(self, session: Session) -> int:
        missions = session.position.state.missions
        return max(0, missions[-1].round - 1) if missions else 0

    def scripted(self, session: Session) -> Answer | None:
        question, scene, turn = session.turn().question, session.position.state.scene, self._round(session)
        key, yours = question.key, question.seat == HUMAN
        if key == "pick":
            return Answer(fields={"pick": "mission" if yours else _SCENES[turn][1]})
        if key == "join":
            joins = not (yours and scene.kind == "personal") and (scene.seat != HUMAN or question.seat == WITNESS)
            fields = {"join": "watch" if joins else "stay"}
            strikes = "yes" if scene.kind == "mission" and scene.seat == WITNESS else "no"
            return Answer(fields=fields | ({"sabotage": strikes} if joins and len(question.fields) > 1 else {}))
        if key == "dice":
            return Answer(fields={"trust": "0"} | {one.name: "no" for one in question.fields if one.name == "sabotage"})
        if not yours:
            return None
        texts = {"introduce": self.script["introduce"], "attempt": self.script["tasks"][2 * turn]}
        if text := (texts | {"react": "I grab the emergency kit, and go for the cause of it."}).get(key):
            return Answer(text)
        return Answer(move=PASS) if PASS in question.exits else session.game.oracle.reply(session.turn()).answer

    def _fail(self, session: Session) -> list[Reply]:
        with patch.object(pool, "result", return_value=pool.FAILURE):
            while session.turn().question.key != "failure":
                self.step(session)
            return [self.step(session)]

    def _task(self, name: str, text: str, twin: bool) -> None:
        self.case(f"stakes {name}", "stakes", twin=twin, first=Answer(text), paid=self._fail)

    def play(self) -> None:
        session = self.session
        while (question := session.question) and question.key != "debrief":
            key, turn, waiting = question.key, self._round(session), session.position.state.waiting
            asked = [one for one in enumerate(_ASKED[turn]) if self.wants(f"answer {turn}{one[0]}")]
            if key == "floor" and waiting[:1] == (HUMAN,) and asked:
                for number, line in enumerate(self.script["lines"]):
                    self.typed(number, *line)
                self.case(f"answer {turn}{asked[0][0]}", "reply", first=Answer(asked[0][1]))
            elif key == "attempt" and question.seat == HUMAN and self.wants(f"stakes {turn}a"):
                if self.wants(f"stakes {turn}b"):
                    self._task(f"{turn}b", self.script["tasks"][2 * turn + 1], twin=True)
                self._task(f"{turn}a", self.script["tasks"][2 * turn], twin=False)
            elif key in ("event", "briefing") and self.wants(f"{key} {turn}a"):
                if key == "event" and self.wants(f"event {turn}b"):
                    self.case(f"event {turn}b", key, twin=True)
                self.case(f"{key} {turn}a", key)
            else:
                self.step(session)
