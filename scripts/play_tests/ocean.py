"""Ocean's human writes the first clue, and then three times leads the party on and fails a risk."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from play_tests.story import CAST, ROUNDS, Story
from solo_ocean.games import find
from solo_ocean.games.declaration import Game
from solo_ocean.games.ocean.rules.state import Ocean
from solo_ocean.games.ocean.rules.talk import meaning
from solo_ocean.kernel import dice
from solo_ocean.kernel.questions import PASS, Answer
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

_APPROACHES = (
    "I throw myself at it, and try to force a way past for all of us.",
    "I try to slip by it, low and quick, and find a way to stop it from the other side.",
    "I shout to the others to run, and hold it off as long as I can.",
)
_FALLS = (
    "My foot goes from under me, and I land hard on my wrist.",
    "I am too slow. I crack my knee.",
    "I can't hold on.",
)


def _with_a_clue_in_hand(setup: Setup) -> Ocean:
    """The human's clue has to come first, for the model's to be held to it."""
    state = Ocean.start(setup)
    state.earn(state.survivors[0], 1)
    return state


def _losing_seed(first: int) -> int:
    """The human's risks all fail, so that every stakes is paid and pays for a clue."""
    fails = (
        seed for seed in count(first) if all(max(dice.roll(seed, "risk", n, 2, 6).faces) < 5 for n in range(ROUNDS))
    )
    return next(fails)


class OceanStory(Story):
    COMPARED = (("scene", 0), ("talk", 0), ("obstacle", 0), ("stakes", 0), ("clue", 0), ("scene", 1))
    UNMEASURED = ("reading", "record", "expose")

    @staticmethod
    def rigged() -> Game[Any]:
        return replace(find("ocean"), start=_with_a_clue_in_hand)

    def setup(self) -> Setup:
        agreed = Agreement(find("ocean").tones["creepy"], premise=self.script["premise"])
        return Setup("ocean", _losing_seed(self.script["seed"]), 3, 0, "", "", {"clue-cost": 1}, agreed, cast=CAST)

    def act(self, session: Session, fields: Mapping[str, str]) -> tuple[str, str]:
        return meaning(session.position.state, fields).act, fields["to"]

    def scripted(self, session: Session) -> Answer | None:
        question, state = session.turn().question, session.position.state
        if question.key == "mystery" and self.script["mystery"] in question.fields[0].options:
            return Answer(fields={"mystery": self.script["mystery"]})
        if question.seat != 0:
            return None
        if question.key == "floor":
            if state.survivors[0].bonus and not state.scene:
                return Answer(move="clue")
            if state.obstacle:
                return Answer(move="risk")
            leads = state.settled and not state.spoken
            return Answer(self.script["plans"][2 * state.risks]) if leads else Answer(move=PASS)
        texts = {
            "wake": self.script["wake"],
            "clue": self.script["clue"],
            "approach": _APPROACHES[state.risks % ROUNDS],
        }
        if text := (texts | {"failure": _FALLS[state.risks % ROUNDS]}).get(question.key):
            return Answer(text)
        if question.key in ("dice", "expose"):
            return Answer(fields={question.key: "1" if question.key == "dice" else "Tomas"})
        return Answer(move=PASS) if PASS in question.exits else None

    def play(self) -> None:
        session = self.session
        while question := session.question:
            state, key = session.position.state, question.key
            if key == "floor" and state.risks == ROUNDS:
                return
            answer, turn = self.scripted(session), state.risks
            if key == "floor" and state.scene == 1 and not (state.obstacle or state.risks):
                for number, line in enumerate(self.script["lines"]):
                    self.typed(number, *line)
            if key == "floor" and answer and answer.text and self.wants(f"scene {turn}a"):
                if self.wants(f"scene {turn}b"):
                    self.case(f"scene {turn}b", "scene", twin=True, first=Answer(self.script["plans"][2 * turn + 1]))
                self.case(f"scene {turn}a", "scene")
            elif key == "floor" and answer and answer.text:
                session.submit(Reply(Answer(move=PASS), "human"))
            elif key in ("stakes", "clue", "truth") and not answer and self.wants(f"{key} {turn}a"):
                until = "price" if key == "stakes" else key
                if key != "truth" and self.wants(f"{key} {turn}b"):
                    self.case(f"{key} {turn}b", until, twin=True)
                self.case(f"{key} {turn}a", until)
            else:
                self.step(session)
