"""What holds after every answer in a game of These are the Voyages…"""

from solo_ocean.games.voyages.rules.state import CAPTAIN, GM

# Only someone present and able is asked these.
ACTORS_QUESTIONS = ("plan", "action", "patient", "receiver", "allow", "cancel", "object", "consent")
GMS_QUESTIONS = ("stage", "scene", "situation", "stakes", "resolved", "bad_end", "exploit", "admit", "agree")


class Invariants:
    def __init__(self, session):
        self.before = session.position.state

    def check(self, session, answered):
        old, new = self.before, session.position.state
        self.before = new
        assert all(0 <= player.personal <= 3 for player in new.players)
        assert all(0 <= track <= 5 for one in new.crew for track in (one.physical, one.mental, one.confidence))
        assert all(0 <= one.situations < 5 for one in (*new.crew, new.ship))
        assert len({CAPTAIN, new.first_officer, new.foil}) == 3
        assert new.mission.resolved <= 3 and new.mission.bad_ends <= 3
        assert new.ending in (None, new.mission.ending)
        if new.mission.title:
            self._the_crew_is_lawful(new)
        if new.under_way:
            self._the_situation_is_lawful(new)
        if (question := session.question) and question.seat >= 0:
            assert question.key not in GMS_QUESTIONS or question.seat == GM
            assert question.key not in ACTORS_QUESTIONS or question.seat in [one.seat for one in new.able()]
        if old.mission.number == new.mission.number:
            assert new.mission.results[: len(old.mission.results)] == old.mission.results
        if old.under_way and new.under_way and old.now.ref == new.now.ref:
            assert new.now.filled >= old.now.filled and new.now.round >= old.now.round
            assert [one.name for one in new.present()] == [one.name for one in old.present()]
        if not old.situation and not new.situation and old.mission.number == new.mission.number:
            assert [one.harm for one in new.crew] == [one.harm for one in old.crew], "a scene filled a track"
        if old.mission.title:
            assert all(now.assets[: len(was.assets)] == was.assets for was, now in zip(old.crew, new.crew, strict=True))

    def _the_crew_is_lawful(self, state):
        players = state.players
        assert players[0].officer.section == "Command" and players[0].officer.rank == "Captain"
        assert len({player.officer.section for player in players}) == len(players)
        assert len({player.second.ability for player in players}) == len(players)
        assert all(player.officer.section != player.second.section for player in players)
        assert len({one.name for one in state.crew}) == len(state.crew)
        assert len(state.ship.assets) > len(players) and len(state.ship.reputations) == 2

    def _the_situation_is_lawful(self, state):
        now = state.now
        assert now.present and len(set(now.acted)) == len(now.acted) and set(now.acted) <= set(now.present)
        assert 1 <= now.round <= 4 and 0 <= now.filled <= now.squares and 0 <= now.challenge <= 2
        assert min(now.advantage, now.extras, now.bystanders, now.feature_pool) >= 0
        assert not now.bridge or all(one.officer for one in state.present())
        assert all(player.part in ("officer", "second") for player in state.players)
