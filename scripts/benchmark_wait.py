"""How long a player waits for the embedded model, beside a group-chat baseline. docs/figures.md gives the method.

python scripts/benchmark_wait.py FILE.gguf [--answers 24] [--only ours] [--profile]
"""

import argparse
import io
import json
import resource
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import cycle
from statistics import median
from typing import Any

from rich.console import Console

from solo_ocean.config.settings import Settings
from solo_ocean.frontends.terminal.keyboard import Ask, Keyboard
from solo_ocean.frontends.terminal.repl import Repl
from solo_ocean.frontends.terminal.screen import Screen
from solo_ocean.games import find
from solo_ocean.games.ocean.oracle.draws import persona
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers
from solo_ocean.host.work_ahead import Guess
from solo_ocean.llm.client import Client
from solo_ocean.llm.completion import Completion, Message, Request
from solo_ocean.llm.usage import Usage
from solo_ocean.log.session import Session
from solo_ocean.players.memory import Memory
from solo_ocean.players.model import ModelPlayer
from solo_ocean.players.prompting import Prompter
from solo_ocean.players.turns import Reply, Turn

GAME = find("ocean")
SEED = 4
TYPING_SECONDS = 10
STARTS_THIS_FULL = 0.82  # The oracle plays up to here, so that a short stretch includes a compaction.
WINDOW = 10  # Lines of history in the baseline's prompt.
TALK = (
    'I crouch and study the marks on the floor. "Has anyone been here before us?"',
    '"I keep hearing something behind the wall. What do you think it is?"',
    'I count the doors again and keep my voice down. "Which way would you go?"',
)


class GroupChat(Prompter):
    """The speaker's own description first, then a sliding window of history. Nothing is ever summed up."""

    def recall(self, turn: Turn, room: int, question: str = "", spare: int = 0) -> Memory:
        return Memory([], "", super().recall(turn, room, question).recent[-WINDOW:], 0, 0)

    def system(self, turn: Turn) -> str:
        if turn.question.seat < 0:
            return super().system(turn)
        return f"You are {turn.view.me.name}: {persona(turn)['voice']}.\n{super().system(turn)}"


class Baseline(AiPlayers):
    @contextmanager
    def working_ahead(self, session: Session, guess: Guess) -> Iterator[None]:
        yield


@dataclass
class Piece:
    """One request's share of the prose."""

    text: str
    writing: float
    first_word: float | None  # When it reached the screen, if it did as it was written.


@dataclass
class Record:
    waits: list[float] = field(default_factory=list)  # From each Enter to the next prompt.
    first_words: list[float] = field(default_factory=list)
    writing: float = 0
    kept: int = 0
    characters: int = 0
    supplied: int = 0  # Of those. They are read and not written, so `writing` leaves them out.
    entered: float = 0
    heard: bool = True  # Whether the model has had a word kept since the last Enter.


class Typist(Keyboard):
    """Talks once in each place, then moves on. Takes every other obstacle. Otherwise answers as the oracle would."""

    def __init__(self, record: Record, answers: int, seconds: float) -> None:
        self.record, self.left, self.seconds = record, answers, seconds
        self.line, self.talk = "", cycle(TALK)
        self.repl: Repl | None = None

    def _next_line(self) -> str:
        assert self.repl
        turn = replace(self.repl.host.session.turn(), given=dict(self.repl.human.given))
        question, view = turn.question, turn.view
        if question.key == "aside" or (question.key == "floor" and view.obstacle and view.scene % 2):
            return ""
        if question.key == "floor" and not view.obstacle:
            return "" if view.spoken else next(self.talk)
        answer = GAME.oracle.reply(turn).answer
        blank = self.repl.human.next_field(question)
        return f"/{answer.move}" if answer.move else answer.fields[blank.name] if blank else answer.text

    def read(self, ask: Ask) -> str:
        if self.record.entered:
            self.record.waits.append(time.monotonic() - self.record.entered)
        if not self.left:
            raise EOFError
        self.left -= 1
        line = self._next_line()
        for tick in range(1, 101):  # The last key comes with Enter, so no finished sentence is seen early.
            self.line = line[: len(line) * (tick - 1) // 100]
            time.sleep(self.seconds / 100)
        self.line, self.record.entered, self.record.heard = "", time.monotonic(), False
        return line

    def typed(self) -> str:
        return self.line


def watch(ai: AiPlayers, player: ModelPlayer, record: Record) -> None:
    """Time the model's own shown words. Openings, rejected tries, hidden rows and summaries count as waiting only."""
    complete, reply, draft = player.client.complete, ai.reply, ai.draft
    pieces, drafts = list[Piece](), list[str]()

    def timed(request: Request) -> Completion:
        if threading.current_thread() is not threading.main_thread():
            return complete(request)
        last: Message = request.messages[-1]
        begun, seen = last["content"].strip() if last["role"] == "assistant" else "", []
        drafts.clear()

        def enough(text: str) -> bool:
            done = request.enough(text)
            if text.strip().removeprefix(begun).strip() and drafts and drafts[-1]:
                seen.append(time.monotonic())
            return done

        result = complete(replace(request, enough=enough))
        if drafts:
            pieces.append(
                Piece(result.text.strip().removeprefix(begun).strip(), result.writing, min(seen, default=None))
            )
        return result

    def counted(turn: Turn) -> Reply:
        pieces.clear()
        said = reply(turn)
        if said.author == "model" and (prose := said.answer.text):
            shares = [(piece, _share(piece.text, prose)) for piece in pieces]
            record.writing += sum(piece.writing * share for piece, share in shares)
            record.kept += 1
            record.characters += len(prose)
            record.supplied += said.opening
            if not record.heard:
                times = [piece.first_word for piece, share in shares if share and piece.first_word]
                record.first_words.append(min(times, default=time.monotonic()) - record.entered)
                record.heard = True
        return said

    def drafted(text: str) -> None:
        drafts.append(text)
        draft(text)

    vars(player.client)["complete"], vars(ai)["reply"], vars(ai)["draft"] = timed, counted, drafted


def _share(written: str, prose: str) -> float:
    """How much of what was written is in the prose. A rejected try has no more than a few words in common with it."""
    kept = SequenceMatcher(None, written, prose, autojunk=False).find_longest_match().size / max(1, len(written))
    return kept * (kept > 0.5)


def profile(client: Client, record: Record) -> None:
    """Print every request that reaches the server, with as much of its end as was read afresh."""
    count = client._count

    def told(request: Request, result: Completion, seconds: float) -> None:
        fresh, prompt = result.read - result.cached, " ⏎ ".join(one["content"] for one in request.messages)
        end = prompt[-4 * min(fresh, 150) - 1 :]
        print(
            f"{len(record.waits):2} {'ahead' if request.cancelled else 'WAIT '} {seconds:5.1f} s"
            f"  kept {result.cached:4}  read {fresh:4}  wrote {result.written:3}  {end!r} → {result.text[-80:]!r}",
            file=sys.__stdout__,  # The screen takes over the usual one while a reply is written.
            flush=True,
        )
        count(request, result, seconds)

    vars(client)["_count"] = told


def play(model: str, ours: bool, answers: int, profiled: bool) -> tuple[dict[str, Any], Session]:
    screen, record = Screen(True, Console(file=io.StringIO(), force_terminal=True, width=100)), Record()
    session = Session.start(GameOptions(seed=SEED, name="Mara").setup(GAME, human=True))
    with closing((AiPlayers if ours else Baseline)(GAME, Settings(model=f"local:{model}"), screen)) as ai:
        player = ai.model()
        assert player
        while not (player.must_compact(turn := session.turn(), STARTS_THIS_FULL) and turn.question.key == "floor"):
            session.submit(GAME.oracle.reply(turn))
        if not ours:
            player.prompter = GroupChat(player.prompter.templates)
        player.read_ahead(turn)  # As if the game had been played up to here. Not counted for either side.
        usage = ai.usage = player.client.usage = Usage()
        watch(ai, player, record)
        if profiled:
            profile(player.client, record)
        typist = Typist(record, answers, TYPING_SECONDS * ours)  # The baseline does nothing with that time.
        typist.repl = Repl(session, ai, screen, typist)
        typist.repl.run()
    fresh = usage.read - usage.cached
    return {
        "contributions": record.kept,
        "compactions": len(session.history.notes("summary")),
        "waits": [round(wait, 1) for wait in record.waits],
        "first_words": [round(wait, 2) for wait in record.first_words],
        "waited": round(sum(record.waits), 1),
        "writing": round(record.writing, 1),
        "waited_over_writing": round(sum(record.waits) / record.writing, 2),
        "supplied_share": round(record.supplied / record.characters, 2),
        "calls": usage.calls,
        "read": usage.read,
        "fresh": fresh,
        "fresh_share": round(fresh / usage.read, 3),
        "fresh_a_call": round(fresh / usage.calls),
        "fresh_a_contribution": round(fresh / record.kept),
        "median_first_word": round(median(record.first_words), 2),
        "longest_over_median": round(max(record.first_words) / median(record.first_words), 1),
    }, session


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--answers", type=int, default=24, help="How many times the human presses Enter.")
    parser.add_argument("--only", choices=["ours"], help="Skip the baseline, which takes most of the time.")
    parser.add_argument("--profile", action="store_true", help="Print every request, with what it cost.")
    given = parser.parse_args()
    ours, session = play(given.model, True, given.answers, given.profile)
    for line in session.story(0).lines()[-2 * given.answers :]:
        print(f"{line.who}: {line.text}" if line.who else line.text)
    print("ours", json.dumps(ours), flush=True)
    print(
        f"peak memory, the model aside: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB", flush=True
    )
    if not ours["compactions"]:
        raise SystemExit("The stretch held no compaction. Give more --answers.")
    if not given.only:
        baseline = play(given.model, False, given.answers, given.profile)[0]
        print("baseline", json.dumps(baseline))
        print(f"first word, ours over the baseline's: {ours['median_first_word'] / baseline['median_first_word']:.3f}")


if __name__ == "__main__":
    main()
