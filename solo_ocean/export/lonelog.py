"""A save in Lonelog, Roberto Bisceglie's notation for solo play: notation in code fences, prose outside them."""

import json
import re
from collections import defaultdict
from itertools import groupby

from solo_ocean.english.sentences import gist, sentences
from solo_ocean.export import credits
from solo_ocean.export.annotations import DICE, Note
from solo_ocean.export.excerpts import is_heading
from solo_ocean.export.markdown import one_row, spoken
from solo_ocean.export.outline import Part, parts
from solo_ocean.export.style import Style
from solo_ocean.export.visible import Stop, VisibleGame
from solo_ocean.kernel.entries import Note as SavedNote
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.teaching import Verdict
from solo_ocean.kernel.view import View
from solo_ocean.kernel.words import capital, clean, listed
from solo_ocean.log.session import Session

# The notation has no escapes, so its own signs are swapped for others that look like them.
_SIGNS = str.maketrans("[]|<>`", "()/‹›'")
_SPEECH = re.compile(r'"[^"\n]+"|“[^“”\n]+”')
_ACTION_TOKENS = 28


def _plain(text: str) -> str:
    return " ".join(clean(text).split()).translate(_SIGNS)


def _faces(text: str) -> str:
    return _plain(DICE.sub(lambda dice: ",".join(re.findall(r"\d+", dice[0])), text))


def _roll(verdict: Verdict) -> str:
    pools = [
        f"{len(pool.faces)}d{pool.sides}={','.join(map(str, pool.faces))}"
        + f" ({_plain(pool.name)})" * (len(verdict.pools) > 1)
        for pool in verdict.pools
    ]
    against = f" vs {_plain(verdict.against)}" * bool(verdict.against)
    return f"d: {' + '.join(pools)}{against} -> {capital(_plain(verdict.result))}"


def _tags(view: View, figures: bool) -> dict[str, str]:
    """Every tag that holds now, by what it is about."""
    gauges = view.gauges() if figures else []
    tags = {}
    for one in view.cast():
        stats = [f"{_plain(gauge.group)} {gauge.value}" for gauge in gauges if gauge.name == one.name]
        tags[f"PC {one.name}"] = f"[{'|'.join([f'PC:{_plain(one.name)}', *stats, *['dead'] * (not one.alive)])}]"
    for gauge in gauges:
        if f"PC {gauge.name}" not in tags:
            name = _plain(f"{gauge.name} ({gauge.group})")
            tags[f"Track {name}"] = f"[Track:{name} {gauge.value}/{gauge.top}]"
    for room in view.rooms():
        tags[f"L {room.name}"] = f"[L:{_plain(room.name)}{'|lost' * room.lost}]"
    for thread in view.threads():
        tags[f"Thread {thread.title}"] = f"[Thread:{_plain(thread.title)}|{'Closed' if thread.closed else 'Open'}]"
    return tags


def _header(visible: VisibleGame) -> str:
    setup, game = visible.setup, visible.game
    notes = [" · ".join(credits.facts(visible)) + ".", *credits.caveats(visible), credits.authorship(visible)]
    fields = {
        "title": f"{game.title}: an example of play",
        "ruleset": game.title,
        "pcs": ", ".join(one.name for one in visible.cast()),
        "tools": listed(["Solo Ocean", *credits.models(visible)]),
        "themes": setup.agreement.premise,
        "tone": credits.tone(visible),
        "notes": " ".join([*notes, game.credit]),
    }
    # A JSON string is a YAML string. A reader that knows no front matter must not find HTML in it.
    quoted = {name: json.dumps(" ".join(clean(text).split()), ensure_ascii=False) for name, text in fields.items()}
    rows = [f"{name}: {text}".replace("<", r"\u003c") for name, text in quoted.items() if fields[name]]
    return "\n".join(["---", *rows, "---"])


class _Log:
    def __init__(self, visible: VisibleGame) -> None:
        self.visible = visible
        self.rows: list[tuple[bool, str]] = []  # With whether each is notation.
        self.sessions = self.scenes = 0
        self.numbers = iter(visible.cut.scenes if visible.cut else ())  # An excerpt's headings keep their scenes'.
        self.heard_by = ""
        self.deeds: list[Line] = []  # What characters have told since the last roll.
        self.declared: tuple[int, str] | None = None  # The last rule line and its row: it may state a deed.
        self.tags: dict[str, str] = {}
        self.characters = {one.name: one.seat for one in visible.cast()}

    def notate(self, *rows: str) -> None:
        self.rows += [(True, row) for row in rows]

    def heading(self, title: str, chapter: bool) -> None:
        if chapter or not self.sessions:
            self.sessions += 1
            self.rows.append((False, f"## Session {self.sessions}"))
        self.scenes += not chapter or self.sessions > 1  # The opening is S0, so that a game's Scene 1 is S1.
        self.scenes = next(self.numbers, self.scenes) if title else self.scenes
        title = title.removeprefix(f"Scene {self.scenes} · ")
        self.rows.append((False, f"### S{self.scenes}" + f" *{one_row(title)}*" * bool(title)))
        self.deeds, self.declared, self.heard_by = [], None, ""

    def prose(self, line: Line) -> None:
        self.declared = None
        stood_in, ours = self.visible.stood_in(line), line.who in self.characters
        if ours and not line.label and not stood_in and _SPEECH.fullmatch(line.text) and _plain(line.text) == line.text:
            self.notate(f"{'PC' if line.seat == self.visible.setup.human else f'N ({_plain(line.who)})'}: {line.text}")
            return
        self.rows.append((False, spoken(line, stood_in)))
        if ours and not line.label:
            self.deeds.append(line)

    def action(self, stop: Stop, roll: str = "") -> None:
        """The deed that a roll settles: the last told by whoever its line names first, or else by its seat."""
        roller = min(
            (name for name in self.characters if name in roll),
            key=lambda name: (roll.index(name), -len(name)),
            default="",
        )
        deeds = [line for line in self.deeds if (line.who == roller if roller else line.seat == stop.node.seat)]
        who = deeds[-1].who if deeds else roller
        sign = "@" if self.characters.get(who, -1) == self.visible.setup.human else f"@({_plain(who)})"
        if deeds:
            self.notate(f"{sign} {_plain(gist(sentences(deeds[-1].text)[0], _ACTION_TOKENS))}")
        elif roller and self.declared and self.declared[1].startswith(roller):
            self.rows[self.declared[0]] = (True, f"{sign} {_plain(self.declared[1])}")
        self.deeds, self.declared = [], None

    def question(self, note: SavedNote) -> None:
        assert note.roll
        faces = f" (d6={','.join(map(str, note.roll.faces))})" * (not self.visible.style.story_only)
        leaning = f" ({note.subject})" * bool(note.subject)
        answer = note.lines[-1].text.removeprefix(note.text)
        self.notate(f"? {_plain(note.text + leaning)}", f"-> {_plain(answer)}{faces}")

    def stop(self, stop: Stop, told: list[tuple[str, Part]]) -> None:
        asked = stop.node if isinstance(stop.node, SavedNote) and stop.node.kind == "ask" else None
        if asked and not self.visible.cut:  # An excerpt may begin with it, and has it as a plain line.
            self.question(asked)
            return
        for index, (heard_by, part) in enumerate(told):
            if isinstance(part, Line) and is_heading(part):
                self.heading(part.text, part.kind == "chapter")
                continue
            if not self.sessions:
                self.heading("", True)
            after = told[index + 1][1] if index + 1 < len(told) else None
            aside = heard_by and heard_by != self.heard_by and not isinstance(after, Verdict)
            if aside and isinstance(part, Line) and part.kind == "rule":
                self.notate(f"(note: only to {_plain(heard_by)}: {_faces(part.text)})")
                continue
            if heard_by != self.heard_by:
                self.notate(f"(note: heard only by {_plain(heard_by)})" if heard_by else "(note: heard by all)")
                self.heard_by = heard_by
            self.part(stop, told[index - 1][1] if index else None, part, after)
        if stop.view and self.sessions:
            tags = _tags(stop.view, not self.visible.style.story_only)
            self.notate(*(tag for about, tag in tags.items() if self.tags.get(about) != tag))
            self.tags = tags

    def part(self, stop: Stop, before: Part | None, part: Part, after: Part | None) -> None:
        if isinstance(part, Note):
            self.notate(f"(note: {_faces(f'{part.title}. {part.rule} ' * bool(part.title) + part.why)})")
        elif isinstance(part, Verdict):
            if not (isinstance(before, Line) and before.kind == "rule"):
                self.action(stop)
                self.notate(_roll(part))
        elif part.kind == "prose":
            self.prose(part)
        elif part.kind == "event":
            self.notate(f"=> {_plain(part.label + ': ' * bool(part.label) + part.text)}")
        elif isinstance(after, Verdict):  # The rules give a verdict after its outcome; Lonelog has the roll first.
            self.action(stop, part.text)
            self.notate(_roll(after), f"=> {_faces(part.text)}")
        else:
            if DICE.search(part.text):
                self.action(stop, part.text)
            else:
                self.declared = (len(self.rows), part.text)
            self.notate(f"(note: {_faces(part.text)})")


def render(session: Session, style: Style) -> str:
    visible = VisibleGame(session, style)
    log, told = _Log(visible), defaultdict(list)
    for at, heard_by, part in parts(visible):
        told[at].append((heard_by, part))
    for at in visible.shown:
        log.stop(visible.stops[at], told[at])
    blocks = [_header(visible)]
    for notation, group in groupby(log.rows, lambda row: row[0]):
        rows = [row for _, row in group]
        blocks += ["\n".join(["```lonelog", *rows, "```"])] if notation else rows
    return "\n\n".join(blocks) + "\n"
