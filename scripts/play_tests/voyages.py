"""Voyages' human is the Captain: they log a mission, and three times lead the crew somewhere and into trouble."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from play_tests.story import CAST, ROUNDS, Story
from solo_ocean.games import find
from solo_ocean.games.declaration import Game
from solo_ocean.games.voyages.oracle import draws
from solo_ocean.games.voyages.rules import flow
from solo_ocean.games.voyages.rules.asking import Bridge
from solo_ocean.games.voyages.rules.state import CAPTAIN, SECRET
from solo_ocean.kernel.questions import PASS, YES_NO, Answer
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

_ORDERS = (
    "Nobody fires a shot. I want this stopped with nothing broken and no one hurt.",
    "Forget the cause for now. Get everyone clear of it first, and I'll hold its attention.",
    "No more defending. Go straight for the source and shut it down.",
)


def _turn(table: Bridge) -> str:
    """The script may have a situation end badly at once."""
    now = table.state.now
    if "asked" not in now.used:
        now.used.append("asked")
        now.present.sort()  # So that the Captain's orders come first.
        if table.choose(CAPTAIN, "lose", "Does it end badly?", YES_NO) == "yes":
            return "close"
    return flow.turn(table)


def _round_end(table: Bridge) -> str:
    table.state.now.filled = table.state.now.squares
    return "close"


class VoyagesStory(Story):
    COMPARED = (("scene", 0), ("talk", 0), ("situation", 0), ("stakes", 0), ("deed", 0), ("resolved", 0))
    UNMEASURED = ("reading", "agree")

    @staticmethod
    def rigged() -> Game[Any]:
        patch.object(draws, "side_due", return_value=False).start()
        game = find("voyages")
        return replace(game, beats={**game.beats, "turn": _turn, "round_end": _round_end})

    def setup(self) -> Setup:
        agreed = Agreement(find("voyages").tones["earnest"])
        return Setup("voyages", self.script["seed"], 3, CAPTAIN, "", "", {}, agreed, cast=CAST)

    def act(self, session: Session, fields: Mapping[str, str]) -> tuple[str, str]:
        seat = fields["to"].split()[0]
        return fields["act"], session.position.state.player(int(seat)).name if seat.isdecimal() else fields["to"]

    def secrets(self) -> list[str]:
        return [f"The GM's, until the Discovery that tells it: {self.session.position.state.world.theory(SECRET)}"]

    def scripted(self, session: Session) -> Answer | None:
        question, mission = session.turn().question, session.position.state.mission
        if question.key in ("part", "bring") and question.seat >= 0:
            return Answer(fields={question.key: "officer"})
        if question.seat != CAPTAIN:
            return None
        if question.key == "floor":
            leads = len(self._leads(session)) == mission.resolved
            return Answer(self.script["plans"][2 * mission.resolved]) if leads else Answer(move=PASS)
        if text := {"log": self.script["log"], "action": _ORDERS[mission.resolved % ROUNDS]}.get(question.key):
            return Answer(text)
        if PASS in question.exits:
            return Answer(move=PASS)
        if question.key == "lose":
            return Answer(fields={"lose": "no"})
        return session.game.oracle.reply(session.turn()).answer

    def _leads(self, session: Session) -> list[str]:
        said = (step.answer.text for step in session.history.steps() if step.key == "floor" and step.answer)
        return list(filter(None, said))

    def _trouble(self, name: str, twin: bool) -> None:
        """A situation is one case, and its stakes with their bad end another."""
        with self.forking(twin):
            self.case(f"situation {name}", "situation")
            self.case(f"stakes {name}", "stakes", paid=self._lose)

    def _lose(self, session: Session) -> list[Reply]:
        while session.turn().question.key != "lose":
            session.submit(session.game.oracle.reply(session.turn()))
        session.submit(Reply(Answer(fields={"lose": "yes"}), "human"))
        while session.turn().question.key != "bad_end":
            self.step(session)
        return [self.step(session)]

    def play(self) -> None:
        self._play_on()
        real = self.session
        planned = [ref for ref, step in enumerate(real.history.steps()) if step.key == "plan"]
        for number, ref in enumerate(planned[:2]):  # A story has too few plans, so some are asked for again.
            if self.wants(case := f"plan again{number}"):
                self.session = Session(real.header, real.history.before(ref), None)
                self.case(case, "plan", twin=True)
        self.session = real

    def _play_on(self) -> None:
        session = self.session
        while (question := session.question) and question.key != "closing":
            mission, key = session.position.state.mission, question.key
            answer, turn = self.scripted(session), len(mission.results)
            if key == "floor" and not self._leads(session):
                for number, line in enumerate(self.script["lines"]):
                    self.typed(number, *line)
            if key == "floor" and answer and answer.text and self.wants(f"scene {turn}a"):
                if self.wants(f"scene {turn}b"):
                    self.case(f"scene {turn}b", "scene", twin=True, first=Answer(self.script["plans"][2 * turn + 1]))
                self.case(f"scene {turn}a", "scene")
            elif key == "situation" and self.wants(f"situation {turn}a"):
                if self.wants(f"stakes {turn}b"):
                    self._trouble(f"{turn}b", twin=True)
                self._trouble(f"{turn}a", twin=False)
            elif key == "twist" and self.wants("twist 0"):
                self.case("twist 0", "twist")
            elif key == "plan" and self.wants(case := f"plan {turn}{question.seat}"):
                self.case(case, "plan")
            else:
                self.step(session)
