"""What holds after every answer in a game of Ocean."""

from copy import deepcopy

ROLLERS_QUESTIONS = ("face", "approach", "kit", "dice", "attack", "leave", "way", "spend", "gift", "clue", "follow")


class Invariants:
    def __init__(self, session):
        self.before = deepcopy(session.position.state)

    def check(self, session, answered):
        """`answered` is the question that has just been answered."""
        old, new = self.before, session.position.state
        self.before = new
        assert sum(one.health + one.bonus for one in new.survivors) + new.discarded == new.entered
        assert all(0 <= one.health <= 9 and one.bonus >= 0 for one in new.survivors)
        assert all(len(set(one.skills)) == len(one.skills) for one in new.survivors)
        assert all(len(mystery.clues) <= 3 for mystery in new.mysteries)
        if any(roll.purpose == "risk" for roll in session.position.rolls):
            assert answered.key == "dice"
            assert old.survivors[answered.seat].health, "the dead rolled"
        if (question := session.question) and question.key in ROLLERS_QUESTIONS:
            assert new.survivors[question.seat].health
        if question and question.key == "scene":
            assert not any(one.bonus or one.items for one in new.survivors if not one.health)
            assert (new.obstacle, new.at_risk) == (None, False)
        if new.ending:
            safe, solved = any(one.safe and one.health for one in new.survivors), new.clues_left() == 0
            assert new.ending == ("won" if safe and solved else "escaped" if safe else "lost")
            assert safe or not new.living()
        if old.chapter == new.chapter:
            self._within_a_story(old, new, answered)
        self._secrets_stay_secret(session, answered.seat)

    def _within_a_story(self, old, new, answered):
        if answered.key != "mend":  # The one exception, as a sequel opens.
            assert all(now.health <= was.health for was, now in zip(old.survivors, new.survivors, strict=True))
        assert new.consequences[: len(old.consequences)] == old.consequences
        assert {place.name for place in old.places if place.lost} <= {place.name for place in new.places if place.lost}
        assert new.clues_left() <= old.clues_left()
        if old.anyone_safe():
            assert new.entered == old.entered
        if answered.key == "scene" and new.scene > old.scene:
            assert not next(place for place in new.places if place.name == new.here).lost

    def _secrets_stay_secret(self, session, seat):
        """Change every other seat's skills and mystery."""
        state, view = session.position.state, session.view(seat)
        secrets = [(one, one.skills, one.mystery) for one in state.survivors if one.seat != seat]
        for one, skills, mystery in secrets:
            one.skills, one.mystery = [*one.revealed, "Jump" if "Hide" in skills else "Hide"], int(not mystery)
        changed = session.view(seat)
        for one, skills, mystery in secrets:
            one.skills, one.mystery = skills, mystery
        assert changed == view
