"""Change a secret, give the same public answers, and compare all that the other seats get."""

import io
from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest
from astronauts_table import GAME
from mock_server import MockServer, filled_form
from rich.console import Console

from solo_ocean.config.settings import Settings
from solo_ocean.export.formats import FORMATS
from solo_ocean.export.style import Style
from solo_ocean.frontends.terminal.keyboard import Pipe
from solo_ocean.frontends.terminal.repl import Repl
from solo_ocean.frontends.terminal.screen import Screen
from solo_ocean.games.astronauts.rules.state import GM
from solo_ocean.host.hints import hints
from solo_ocean.host.recap import recap
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel import dice
from solo_ocean.kernel.questions import TABLE
from solo_ocean.kernel.setup import Setup
from solo_ocean.llm.watcher import Watcher
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

SEED = 3
# Seats 2 and 3 hold the secrets that change. In one world neither is a saboteur.
SUSPECTS, BYSTANDERS = (2, 3), (GM, 1, 4)
OTHER_GOALS = {"personal": "smuggle a hamster", "national": "annex a crater"}
ROLL = dice.roll


def loaded(saboteur):
    """The dice, except for those that pick the saboteur."""

    def roll(seed, purpose, number, count, sides):
        faces = {"saboteur aboard": (2 if saboteur else 1,), "saboteur": (saboteur or 1,)}
        real = ROLL(seed, purpose, number, count, sides)
        return replace(real, faces=faces.get(purpose, real.faces))

    return roll


class World:
    """A game whose public answers are those of `script`, and whose secrets are its own."""

    def __init__(self, saboteur, human=None):
        self.saboteur = saboteur
        with self:
            self.session = Session.start(Setup("astronauts", SEED, 4, human))

    def __enter__(self):
        dice.roll = loaded(self.saboteur)
        return self

    def __exit__(self, *error):
        dice.roll = ROLL

    def adapted(self, answer, strike):
        """The scripted answer, with this world's goals, and its saboteur striking where the script has one do so."""
        question, fields = self.session.question, dict(answer.fields)
        if question.key == "goals" and int(question.about["of"]) in SUSPECTS and self.saboteur != 2:
            fields = OTHER_GOALS
        if question.key == "aim" and question.seat in SUSPECTS and self.saboteur == 3:
            fields["aim"] = "national" if fields["aim"] == "personal" else "personal"
        if question.key == "pursue" and question.seat in SUSPECTS:
            fields["plan"] = f"a plan of world {self.saboteur}"
        if any(field.name == "sabotage" and field.applies(fields) for field in question.fields):
            fields["sabotage"] = "yes" if strike else "no"
        return replace(answer, fields=fields)

    def give(self, answer, strike):
        with self:
            self.session.submit(Reply(self.adapted(answer, strike), "oracle"))


@cache
def script(human, sabotage):
    """One mission's public answers, each with whether its scene is sabotaged.

    Both suspects join every public scene, so that either could have done it. An accusation fails.
    """
    world, answers = World(None, human), []
    while not (world.session.position.state.missions and world.session.position.state.mission.result):
        with world:
            turn = world.session.turn()
        question, state, given = turn.question, world.session.position.state, {}
        if question.key == "pick":
            accuses = state.scenes >= 3 and not state.quarrels
            given = {"pick": "confront" if accuses else {0: "personal", 1: "mission", 2: "trust"}.get(state.scenes)}
            given = {name: value for name, value in given.items() if value}
        elif question.key == "join" and question.seat in SUSPECTS and state.scene.kind != "personal":
            given = {"join": "watch"}
        elif question.key == "confront":
            given = {"whom": state.astronaut(3 if question.seat == 2 else 2).name, "accuse": "yes"}
        elif question.key == "vote":
            given = {"vote": "no"}
        answer = GAME.oracle.reply(replace(turn, given=given)).answer
        if question.key in ("floor", "aside"):
            asks = state.scenes == 2 and turn.story.lines()[-1].kind != "prose"
            answer = replace(answer, text="Who did this?" * asks, move="" if asks else "pass")
        answers.append((answer, sabotage and state.scenes == 2))
        world.give(answer, False)
        if sabotage and state.scenes == 2 and question.key == "dice":
            return tuple(answers) + _rest(human, answers)
    return tuple(answers)


def _rest(human, answers):
    """The unexplained dice change the story, so the rest is played out in a world that has them."""
    world, rest = World(2, human), []
    for answer, strike in answers:
        world.give(answer, strike)
    while len(rest) < 45:
        with world:
            turn = world.session.turn()
        question, state = turn.question, world.session.position.state
        given = {"vote": "no"} if question.key == "vote" else {}
        if question.key == "pick" and not state.quarrels:
            given = {"pick": "confront"}
        answer = GAME.oracle.reply(replace(turn, given=given)).answer
        rest.append((replace(answer, text="", move="pass") if question.key in ("floor", "aside") else answer, False))
        world.give(*rest[-1])
    return tuple(rest)


# Which worlds must look alike: with a sabotage there has to be a saboteur.
CASES = pytest.mark.parametrize(
    ("sabotage", "saboteurs"), [(False, (None, 2)), (True, (2, 3))], ids=["quiet", "struck"]
)


def watch(saboteur, sabotage, look, human=None):
    """What `look` finds before each answer."""
    world, seen = World(saboteur, human), []
    for answer, strike in script(human, sabotage):
        with world:
            seen.append(look(world.session))
        world.give(answer, strike)
    assert world.session.position.state.saboteur == saboteur
    assert bool(world.session.position.state.oddities) == sabotage
    assert any(quarrel.accused for quarrel in world.session.position.state.quarrels)
    return seen


def everything(session, seats):
    question, got = session.question, []
    for seat in seats:
        view, story = session.view(seat), session.story(seat)
        boards = [board.show(view, story.prose) for board in GAME.boards.values()]
        got.append((view, view.tracks(), boards, story.lines(), recap(story)))
    if question.seat in seats:
        turn = session.turn()
        field = next(iter(question.fields), None)
        got.append((question, turn.luck, GAME.oracle.reply(turn), hints(GAME, turn, field)))
    return question.seat, question.key, got


@CASES
def test_the_order_of_questions_and_every_turn_view_board_toolbar_and_hint(sabotage, saboteurs):
    one, other = (watch(who, sabotage, lambda session: everything(session, (*BYSTANDERS, TABLE))) for who in saboteurs)
    assert one == other


@CASES
def test_the_comparison_sees_a_secret_where_there_is_one(sabotage, saboteurs):
    one, other = (watch(who, sabotage, lambda session: session.view(2)) for who in saboteurs)
    assert one != other


@CASES
@pytest.mark.parametrize("guided", [True, False], ids=["guided", "inventing"])
def test_prompts_and_summaries_and_who_is_sent_to_the_model(sabotage, saboteurs, guided):
    def prompts(saboteur):
        with MockServer(filled_form) as server:
            settings = Settings(model="mock", base_url=server.url, context=4096, guided=guided)
            with closing(AiPlayers(GAME, settings, Watcher())) as ai:
                ai.model()._context = 1500  # So that one mission is enough to need a summary.

                def look(session):
                    before, turn = len(server.requests), session.turn()
                    ai.reply(turn)
                    sent = [request.body for request in server.requests[before:]]
                    summaries = [body for body in sent if "Sum up" in str(body)]
                    return bool(sent), summaries, [] if turn.question.seat in SUSPECTS else sent

                return watch(saboteur, sabotage, look)

    one, other = map(prompts, saboteurs)
    assert one == other
    assert any(summaries for _, summaries, _ in one)


@CASES
def test_every_export_of_an_unfinished_game(sabotage, saboteurs):
    def exports(session):
        if len(session.history.step_ids) < len(script(None, sabotage)):
            return None
        return [export.render(session, Style(annotate=True)) for export in FORMATS.values()]

    one, other = (watch(who, sabotage, exports)[-1] for who in saboteurs)
    assert one == other and len(one) == len(FORMATS)


class _Scripted:
    """Stands for a model, and notes each wait that the screen shows."""

    name = "mock"

    def __init__(self, world):
        self.world, self.next = world, None

    def reply(self, turn):
        return Reply(self.world.adapted(*self.next), "model")


@CASES
@pytest.mark.parametrize("human", [GM, 1], ids=["gm", "astronaut"])
def test_the_screen_and_its_waits(sabotage, saboteurs, human):
    def screen_of(saboteur):
        world, out = World(saboteur, human), io.StringIO()
        screen, ai = Screen(False, Console(file=out, width=100)), _Scripted(world)
        wait = screen.waiting_for
        screen.waiting_for = lambda *shown: (print("waits", shown[0], *shown[2:], file=out), wait(*shown))[1]
        repl = Repl(world.session, ai, screen, Pipe(screen))
        for ai.next in script(human, sabotage):
            with world:
                repl.host.delegate(world.session.turn())
        return out.getvalue()

    one, other = map(screen_of, saboteurs)
    assert one == other
    assert ("nothing explains" in " ".join(one.split())) == sabotage


def test_no_export_of_an_unfinished_game_tells_that_the_human_chose_to_be_the_saboteur():
    def exports(role):
        session = Session.start(Setup("astronauts", SEED, 4, 1, role=role))
        while session.question.key != "join":
            session.submit(GAME.oracle.reply(session.turn()))
        assert (session.position.state.saboteur == 1) == (role == "saboteur")
        return [export.render(session, Style(annotate=True)) for export in FORMATS.values()]

    assert exports("saboteur") == exports("astronaut")


def test_a_finished_game_tells_its_reader_what_each_was_really_doing():
    session = Session.start(Setup("astronauts", SEED, 4, options={"saboteur": "always"}))
    while session.question:
        session.submit(GAME.oracle.reply(session.turn()))
    before_the_end, _, _ = FORMATS["markdown"].render(session, Style()).partition("Afterwards")
    state = session.position.state
    assert f"Unseen, {state.astronaut(state.saboteur).name}" in before_the_end
    assert all(goal.text in before_the_end for one in state.crew for goal in one.goals.values())
