"""When a habit shows: in a player's own answer, or cutting in after somebody else's."""

from dataclasses import replace

from solo_ocean.kernel.words import capital
from solo_ocean.log.session import Session
from solo_ocean.practice.table import plan
from solo_ocean.practice.table.material import BLOCKER, HOG, LAWYER, QUIET, SKIPPER, SOFT, TONE, WORST, material
from solo_ocean.practice.table.record import MENDED, Record, Said, living, players
from solo_ocean.practice.table.voices import OUT_OF_CHARACTER, Cue, deal, luck, thing_in

_CUTS_IN_AFTER = {
    HOG: ("scene", "talk", "result"),
    QUIET: ("scene", "talk", "obstacle", "result"),
    BLOCKER: ("scene", "talk"),
    SOFT: ("stakes",),
    SKIPPER: ("obstacle",),
    TONE: ("scene", "talk", "result"),
}
_IN_CHARACTER = (HOG, SKIPPER, TONE)
_PATIENCE = 10  # Contributions for which a habit waits for its player's own turn, before it cuts in instead.
_OVERDUE = 12  # After this many, it will take any player.
_WORN = 5  # After this many showings the point has been made, and they come half as often.
_MENDS_AFTER = 4
_CHATTER = 12  # Percent.


class Director:
    """The table as it stands now. It is read afresh from the save for each decision."""

    def __init__(self, session: Session) -> None:
        self.session, self.material, self.record = session, material(session.game), Record(session)
        self.players, self.living = players(session), living(session)
        self.onsets = plan.onsets(session, self.material)
        self.level = plan.difficulty(session)
        self.quiet = plan.quiet_seat(session, self.material, list(self.players)) if self.players else None
        if QUIET in self.record.courses:
            self.quiet = self.record.courses[QUIET].seat

    @property
    def winding_down(self) -> bool:
        return plan.practice(self.session).short and not self.record.closed and self.record.clock >= plan.SHORT

    def time_is_up(self) -> bool:
        question = self.session.question
        between_scenes = question is not None and self.material.part(question.key) == "scene"
        return self.winding_down and (between_scenes or self.record.clock >= plan.SHORT + plan.OVERTIME)

    def due(self, habit: str, gap: int) -> bool:
        clock, course = self.record.clock, self.record.courses.get(habit)
        if habit not in self.onsets or clock < self.onsets[habit] or self.session.ending:
            return False
        if len(self.players) < self.session.setup.seats or (self.winding_down and not course):
            return False
        if course is None:
            return True
        if course.open:
            return clock - course.since >= gap * (1 + (len(course.showings) >= _WORN))
        relapses = habit != QUIET and len(course.meetings) == 1 and self.level.relapse
        return bool(relapses) and clock - course.since >= self.level.relapse

    def holders(self, habit: str) -> list[int]:
        """Whose habit it is or, until it first shows, whose it could be: those with the fewest."""
        if course := self.record.courses.get(habit):
            seats = [course.seat]
        elif habit == QUIET:
            seats = [] if self.quiet is None else [self.quiet]
        else:
            held = [course.seat for course in self.record.courses.values()]
            loads = {seat: held.count(seat) for seat in self.players if seat != self.quiet}
            overdue = self.record.clock >= self.onsets.get(habit, 0) + _OVERDUE
            seats = [seat for seat, load in loads.items() if overdue or load == min(loads.values())]
        return [seat for seat in seats if seat in self.living or habit not in _IN_CHARACTER]

    def row(self, habit: str) -> int:
        """Which row of a deck its next showing takes."""
        course = self.record.courses.get(habit)
        return min(course.level, WORST - 1) if course else 0

    def deck(self, habit: str) -> list[str]:
        decks = plan.push(self.session, self.material).shows if habit == TONE else self.material.shows[habit]
        return decks[self.row(habit)]

    def blanks(self, seat: int, in_character: bool) -> dict[str, str]:
        answers = [said.line for said in self.record.said if said.key and said.line.audience is None]
        others = [line for line in answers if line.seat != seat and (not in_character or line.seat in self.living)]
        other = others[-1].seat if others else None
        return {
            "name": self.players[seat],
            "other": "" if other is None else self.session.game.speaker(self.session.position.state, other),
            "thing": thing_in(answers[-1].text) if answers else "",
        }

    def line(self, deck: list[str], seat: int, in_character: bool = False, **more: str) -> str:
        return capital(deal(self.session, self.record, deck, self.blanks(seat, in_character) | more))

    def aside(self, deck: str, seat: int, form: str = "table_aside", **ideas: str) -> Cue:
        """A line from that deck or, where it has a stance, a model's own words to the same effect."""
        text, stance = self.line(self.material.says[deck], seat), self.material.stance.get(deck)
        if not stance:
            return Cue(seat, text, ideas=ideas)
        return Cue(seat, text, ideas=ideas | {"stance": stance.you, "begins": stance.begins}, form=form)

    def showing(self, habit: str) -> dict[str, str]:
        """What a model that invents is told of a habit's next showing."""
        toward = plan.push(self.session, self.material).toward
        return {"degree": self.material.degrees[self.row(habit)], "toward": toward}

    def table_talk(self) -> list[Cue]:
        """What is said after the latest answer, before play goes on."""
        last = self.record.last_answer
        if not last or last.line.audience is not None or self.session.ending or not self.players:
            return []
        showings = [one for course in self.record.courses.values() for one in course.showings]
        if any(one.said.clock == last.clock for one in showings):
            return []
        breathing = any(one.said.clock == last.clock - 1 for one in showings)
        since = {habit: course.since for habit, course in self.record.courses.items()}
        for habit in sorted(self.onsets, key=lambda habit: since.get(habit, -1)):
            waits = self.winding_down or (breathing and habit in since and habit != HOG)
            gap = self.level.gap // 2 if habit == HOG else self.level.gap  # Hogging is a matter of how often.
            if not waits and self.due(habit, gap) and (cues := self._cut_in(habit, last)):
                return cues
        return [] if breathing else self._harmless(last)

    def _part(self, last: Said) -> str:
        return self.material.part(last.key) if self.material.keys else "talk"

    def _cut_in(self, habit: str, last: Said) -> list[Cue]:
        seats = [seat for seat in self.holders(habit) if seat != last.line.seat or habit == LAWYER]
        has_own_turn = habit in (SOFT, SKIPPER) and habit in self.material.own
        early = habit not in self.record.courses and self.record.clock < self.onsets[habit] + _PATIENCE
        if not seats or (has_own_turn and early):
            return []
        seat, acted = luck(self.session, last.clock).pick(seats, habit), habit in _IN_CHARACTER
        if habit == LAWYER:
            cue = self._claim(seat, last)
        elif self._part(last) in _CUTS_IN_AFTER[habit]:
            prompt = "" if habit == QUIET or seat not in self.living else f"habit_{habit}"
            text = self.line(self.deck(habit), seat, acted)
            ideas = self.showing(habit) | {"other": last.line.who, "last": last.line.text}
            form = "" if habit == QUIET else f"habit_{habit}"
            cue = Cue(seat, text, prompt, "" if acted else OUT_OF_CHARACTER, habit, ideas=ideas, form=form)
        else:
            return []
        if not cue.text:
            return []
        others = [one for one in self.players if one not in (seat, self.quiet)]
        if not others:
            return [cue]
        bystander = next((one for one in others if one == last.line.seat), others[0])
        if habit == QUIET:
            asked = self.line(self.material.says["quiet_asked"], bystander, other=self.players[seat])
            return [Cue(bystander, asked), cue] if asked else []
        course = self.record.courses.get(habit)
        felt = self.row(habit) and course and len(course.showings) < _WORN
        reaction = self.aside(f"{habit}_felt", bystander, other=self.players[seat])
        return [cue, reaction] if felt and reaction.text else [cue]

    def _claim(self, seat: int, last: Said) -> Cue:
        made = [one.claim for course in self.record.courses.values() for one in course.showings]
        claims = [claim for claim in self.material.claim if last.key in claim.after]
        if not claims:
            return Cue(seat, "")
        chance = luck(self.session, last.clock)
        claim = min(claims, key=lambda one: (made.count(one.wrong), chance.below(10**6, one.wrong)))
        text = self.line(self.deck(LAWYER), seat, claim=capital(claim.says))
        return Cue(seat, text, habit=LAWYER, about={"claim": claim.wrong})

    def _harmless(self, last: Said) -> list[Cue]:
        """A sign that a habit has mended, or talk that means nothing."""
        if self._part(last) not in ("scene", "talk", "result"):
            return []
        for habit, course in self.record.courses.items():
            settled = not course.open and not course.mended and last.clock - course.since >= _MENDS_AFTER
            if settled and course.seat != last.line.seat and last.line.seat in self.players:
                cue = self.aside(f"{habit}_mended", course.seat, other=last.line.who)
                return [replace(cue, subject=MENDED, about={"habit": habit})] if cue.text else []
        chance = luck(self.session, last.clock)
        seats = [seat for seat in self.players if seat not in (last.line.seat, self.quiet)]
        if not seats or not chance.chance(_CHATTER, "chatter"):
            return []
        seat = chance.pick(seats, "chatterer")
        text = self.line(self.material.says["chatter"], seat)
        heard = any(said.line.text == text for said in self.record.said)
        return [Cue(seat, text)] if text and not heard else []
