"""What AI players say beside the rules: choosing a line, having it spoken, and recording who wrote it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import Formatter

from solo_ocean.english.sentences import gist
from solo_ocean.english.stems import COMMON, topic_in
from solo_ocean.kernel import dice
from solo_ocean.kernel.entries import Note
from solo_ocean.kernel.history import STRUCK
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import Answer, Question
from solo_ocean.kernel.words import clean
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Advice, Brief, Oracle, Reply, Spark, Turn
from solo_ocean.practice.table.record import Record

OUT_OF_CHARACTER = "Out of character"
_LATEST_TALK, _TALK_TOKENS = 3, 40
_THING = re.compile(r"\b(?:[Tt]he|[Aa]n?) ((?:[a-z]+ )?[a-z]{3,})(?=[.,;]| (?:is|are|has|have|was)\b)")
_NO_THING = """same next last first other far end side way one rest top bottom back front middle edge inside outside
time moment second while look word thing better lot bit others left right dark whole only room place floor air water"""
_VAGUE = COMMON | set(_NO_THING.split())


@dataclass(frozen=True)
class Cue:
    """Something for a player to say. A guided model needs a `prompt`, and one that invents a `form`."""

    seat: int
    text: str
    prompt: str = ""
    label: str = OUT_OF_CHARACTER
    habit: str = ""  # The one that it shows.
    subject: str = ""
    about: Mapping[str, str] = field(default_factory=dict)
    ideas: Mapping[str, str] = field(default_factory=dict)
    audience: tuple[int, ...] | None = None
    key: str = ""  # A question of the game's own, for its oracle to spark in place of `text`.
    form: str = ""


def luck(session: Session, moment: object) -> dice.Luck:
    return dice.Luck(dice.salt(session.setup.seed), f"table {moment}", session.game.strides)


def thing_in(text: str) -> str:
    """Something that the text mentions, such as `the air vent`, if one can be picked out safely."""
    for found in _THING.findall(text):
        words = found.split()
        verbal = len(words) > 1 and words[1].endswith(("ing", "ed", "ly", "s"))
        if _VAGUE.isdisjoint(words) and not verbal:
            return f"the {found}"
    return ""


def deal(session: Session, record: Record, deck: Sequence[str], blanks: Mapping[str, str]) -> str:
    """A line whose blanks can be filled and that crosses no line or veil; if possible, one not yet heard."""
    start = luck(session, len(record.said)).below(len(deck), "line") if deck else 0
    told = " ".join(said.line.text for said in record.said)
    struck, fit = _struck(session, told), []
    for line in (*deck[start:], *deck[:start]):
        parts = list(Formatter().parse(line))
        if all(blanks.get(name) for _, name, _, _ in parts if name):
            text = line.format_map(blanks)
            stretch = max((fixed for fixed, *_ in parts), key=len)
            if stretch not in struck and not topic_in(text, session.setup.agreement.avoided):
                fit.append((told.count(stretch), text))
    return min(fit, key=lambda one: one[0], default=(0, ""))[1]


def _struck(session: Session, told: str) -> str:
    """What must not come back. Struck table talk is left behind on a path that is no longer played."""
    history, gone = session.history, list(session.history.struck)
    if any(note.text == STRUCK for note in history.notes("habit", "talk")):
        notes = (node for node in history.nodes.values() if isinstance(node, Note))
        gone += [line.text for note in notes for line in note.lines if line.text not in told]
    return " ".join(gone)


def scripted(advice: Advice, spark: Spark, brief: Brief | None) -> Oracle:
    return Oracle(lambda turn: advice, lambda turn, fields: spark, brief=lambda turn, advice: brief)


def _overheard(session: Session, cue: Cue) -> dict[str, str]:
    """Table talk is kept out of a small model's story, so its question has the latest, and the player's own."""
    said = (one.line for one in Record(session, cue.seat).said if not one.key)
    talk = [line for line in said if line.audience in (None, cue.audience) and line.text != cue.ideas.get("words")]
    latest = talk[-_LATEST_TALK:]
    own = [line for line in talk if line.seat == cue.seat and line not in latest][-1:]
    return {"talk": " / ".join(f"{line.who}: {gist(line.text, _TALK_TOKENS)}" for line in own + latest)}


def _turn(session: Session, cue: Cue) -> Turn:
    nth, name = len(session.history.path), _name(session, cue)
    question = Question(cue.seat, cue.key or cue.prompt or cue.form, "", prose=True, nth=nth, audience=cue.audience)
    spark = Spark(cue.text, {"idea": cue.text, "name": name, **cue.ideas}, cue.prompt)
    brief = Brief(cue.form, {"name": name, **cue.ideas, **_overheard(session, cue)}) if cue.form else None
    oracle = scripted(Advice(), spark, brief)
    if cue.key:
        usual = session.game.oracle.brief
        oracle = replace(session.game.oracle, advise=oracle.advise, brief=oracle.brief if brief else usual)
    return replace(
        session.turn(),
        question=question,
        view=session.view(cue.seat),
        story=session.story(cue.seat),
        luck=question.luck(dice.salt(session.setup.seed), session.game.strides),
        retries=0,
        oracle=oracle,
    )


def _name(session: Session, cue: Cue) -> str:
    return session.game.speaker(session.position.state, cue.seat)


def speak(session: Session, cue: Cue, consult: Callable[[Turn], Reply], invents: bool) -> list[Line]:
    cue = cue if invents else replace(cue, form="")
    reply = consult(_turn(session, cue)) if cue.prompt or cue.key or cue.form else Reply(Answer(cue.text), "oracle")
    text = clean(reply.answer.text)
    # A small model copies whatever it reads, so jokes, quarrels and wrong rules are kept out of its story.
    in_story = not cue.label and not cue.habit
    line = Line(
        "prose", text, cue.seat, _name(session, cue), cue.label, None, "" if in_story else "never", cue.audience
    )
    note = Note(
        type="note",
        parent=session.head,
        kind="habit" if cue.habit else "talk",
        text="",
        subject=cue.habit or cue.subject,
        author=reply.author,
        model=reply.model,
        opening=reply.opening,
        seat=cue.seat,
        about=cue.about,
        lines=(line,),
    )
    session.record([note], session.position)
    return [line]
