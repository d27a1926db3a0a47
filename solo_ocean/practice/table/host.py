"""The host of a practice table: the floor comes to the facilitator as the players play."""

from contextlib import suppress
from dataclasses import dataclass, replace

from solo_ocean.host.events import Event, Form, Moved, Text, Thinking
from solo_ocean.host.host import Ended, Host, Stalled, Waiting
from solo_ocean.host.seating import ORACLE, AiPlayers
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply, Turn
from solo_ocean.practice.asking import asker_of
from solo_ocean.practice.coach import progress
from solo_ocean.practice.table import acts, confirming, habit_answers, handling, reading, verdicts
from solo_ocean.practice.table.director import Director
from solo_ocean.practice.table.material import LAWYER, material
from solo_ocean.practice.table.record import RULING, SEND_BACK, Record, listener
from solo_ocean.practice.table.remarks import Act
from solo_ocean.practice.table.voices import Cue, speak

# The floor always comes after these, so that it gives no habit away and no roll comes before a chance to speak.
_WEIGHED = ("attempt", "stakes")
_MOST_IN_A_ROW = 3


@dataclass(frozen=True)
class Closed(Event):
    """It is time for the debrief. Only a table's first has a score."""

    score: float | None


class PracticeHost(Host):
    def __init__(self, session: Session, ai: AiPlayers) -> None:
        super().__init__(session, ai)
        self.seat = listener(session.setup)
        self.has_floor = True
        self.unsettled: Act | None = None  # The facilitator has been asked what they meant by it.
        self._in_a_row = 0
        self._fresh = False  # An answer has just been given, and the table has yet to talk over it.
        self._steer: tuple[int | None, str] = (None, "")

    @property
    def awaited(self) -> bool:
        return self.has_floor or self.asked

    def step(self) -> Waiting | Ended | None:
        if not self.session.question:
            return self.close()
        if self._fresh:
            self._fresh = False
            self._table_talk()
            return None
        if self.has_floor and not self.asked:
            return Waiting(self.seat, None, self.session.history.step_ids[-1])
        if not self.has_floor and Director(self.session).time_is_up():
            self.notice("That is time.")
            return self.close()
        return super().step()

    def close(self) -> Ended:
        score = None if acts.ever_closed(self.session) else verdicts.score(self.session, Record(self.session))
        scored_at = "" if score is None else progress.record(self.session.game.key, verdicts.SKILL, score)
        acts.close(self.session, scored_at)
        self.tell(Closed(score))
        return Ended()

    def interrupt(self) -> None:
        self.has_floor, self._fresh = True, False

    def play_on(self) -> None:
        self.has_floor, self._in_a_row = False, 0

    def act(self, act: Act) -> list[Form]:
        """If a form is returned, nothing has been said yet, and `settle` takes its answer."""
        acts.refuse_too_long(act)
        if act.words and act.author == "human" and self.ai.name != ORACLE:
            # If the model fails, the words must not be lost. The players' answer will meet the same trouble.
            with suppress(Stalled), self.stalling(), self.thinking(Thinking(), ()):
                act = reading.read(Director(self.session), act, asker_of(self.ai))
        return self._confirmed(reading.read(Director(self.session), act, None))

    def settle(self, filled: str) -> list[Form]:
        assert self.unsettled
        return self._confirmed(confirming.answered(Director(self.session), self.unsettled, filled))

    def _confirmed(self, act: Act) -> list[Form]:
        form = confirming.question(Director(self.session), act)
        self.unsettled = act if form else None
        if form:
            return [form]
        line, reopened, responses = acts.perform(self.session, act)
        self.show([line], act.words * (act.author == "human"))
        if reopened:
            self.tell(Moved())
            self.play_on()
            self._in_a_row = _MOST_IN_A_ROW  # The facilitator hears the new answer before anything follows it.
            # A habit's cure is the player's usual answer. A steer would only cost a small model its opening.
            record = Record(self.session)
            plain = act.kind == SEND_BACK and record.courses.keys().isdisjoint(record.acts[-1].note.about)
            self._steer = (self.session.history.step_ids[-1], act.words if plain else "")
        self._speak(responses)
        now = Director(self.session)
        if act.kind != RULING and handling.disputed(now) and LAWYER in now.record.acts[-1].note.about:
            self.tell(Text("Talk won't end this argument. /ruling settles it.", "quiet"))
        return []

    @property
    def _invents(self) -> bool:
        with self.stalling():
            return self.session.question is not None and self.ai.invents(self.session.turn())

    def _speak(self, cues: list[Cue]) -> None:
        for cue in cues:
            self.show(speak(self.session, cue, self.consult, self._invents))

    def _table_talk(self) -> None:
        cues = Director(self.session).table_talk()
        self.has_floor |= bool(cues)
        self._speak(cues)
        director = Director(self.session)
        self.has_floor |= director.time_is_up() and not self.asked
        for course in director.record.open_courses() if director.level.nudges else ():
            if len(course.showings) == 2 and course.showings[-1].said.clock == director.record.clock:
                self.tell(Text("(That has happened before. /hint says more.)", "quiet"))

    def delegate(self, turn: Turn) -> None:
        step, steer = self._steer
        if turn.question.seat == self.seat or (steer and step == self.session.history.step_ids[-1]):
            super().delegate(replace(turn, steer=turn.steer or steer * (turn.question.seat != self.seat)))
            return
        reply, habit = habit_answers.answer(self.session, turn, self.consult, self._invents)
        self.submit(reply)
        if habit:
            habit_answers.mark(self.session, habit, turn.question.seat)
            self.has_floor = True

    def submit(self, reply: Reply) -> None:
        question, mine = self.session.question, self.asked
        assert question
        super().submit(reply)
        if mine:
            self.play_on()
        if reply.answer.text and (question.audience is None or self.seat in question.audience):
            self._fresh = True
            self._in_a_row += not mine
            weighed = not mine and material(self.session.game).part(question.key) in _WEIGHED
            self.has_floor = weighed or self._in_a_row >= _MOST_IN_A_ROW

    def rewound(self, what_happened: str, wipe: bool = False) -> None:
        self.has_floor, self._fresh, self._steer = True, False, (None, "")
        super().rewound(what_happened, wipe)
