"""The debrief on screen."""

from contextlib import suppress

from rich.cells import cell_len, set_cell_size

from solo_ocean.frontends.save_names import called
from solo_ocean.frontends.terminal.keyboard import Ask, Keyboard
from solo_ocean.frontends.terminal.screen import Screen
from solo_ocean.host import menus
from solo_ocean.kernel.errors import Illegal, Usage
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean, counted
from solo_ocean.log.session import Session
from solo_ocean.practice.table import confirming
from solo_ocean.practice.table.debrief import COUNTED, OPINION, READ, Debrief, debrief
from solo_ocean.practice.table.opinions import Point

_SPARKS = "▁▂▃▄▅▆▇█"
_LONGEST_NAME = 20


def show(screen: Screen, told: Debrief) -> None:
    screen.show([Line("chapter", f"Debrief: {told.title}")])
    screen.say(told.facts, "dim")
    screen.show([Line("heading", COUNTED)])
    screen.say(["Share of the floor, in words", *_floor(told, screen)])
    turns = [scene.turns for scene in told.counts.scenes]
    sparks = "".join(_SPARKS[round(7 * count / max(1, *turns))] for count in turns)
    by_scene = f"Turns by scene: {', '.join(map(str, turns))}" if screen.plain else f"By scene: {sparks}"
    screen.say(["Pace", *[f"  {by_scene}"] * (len(turns) > 1), *(f"  {row}" for row in told.pace)])
    kinds = [f"  {kind}: {total} set, {paid} paid" for kind, total, paid in told.counts.kinds()]
    screen.say(["Stakes", f"  {told.stakes}", *kinds])
    if told.threads:
        screen.say(["Threads", *(f"  {title}: {state}" for title, state, _ in told.threads)])
    if told.habits is not None:
        rows = ["Habits"]
        for row in told.habits:
            rows += [f"  {row.who} {row.does} (--replay {row.moment})", f"    {row.showed} {row.met}"]
        screen.say(rows + [f"  {told.unshown}"] * bool(told.unshown))
    if told.remarks:
        screen.show([Line("heading", READ)])
        for number, remark in enumerate(told.remarks, start=1):
            screen.say([f"{number}. “{remark.words}”", f"  {remark.read}"])
        screen.say("To correct a reading, and the marks with it:", "dim")
        screen.verbatim(told.correct)
    screen.show([Line("heading", OPINION)])
    screen.say(told.caveat, "dim")
    _points(screen, told, "Strength", told.strengths, "bold green")
    _points(screen, told, "To try", told.to_try, "bold yellow")


def _floor(told: Debrief, screen: Screen) -> list[str]:
    floor = told.counts.floor
    names = [clean(share.name)[:_LONGEST_NAME] + " (you)" * share.yours for share in floor]
    if screen.wordy:
        shares = zip(names, floor, strict=True)
        return [f"  {name}: {share.percent}%, spoke {counted(share.turns, 'time')}" for name, share in shares]
    column, most = max(map(cell_len, names)), max(1, *(share.words for share in floor))
    room = max(5, min(40, screen.width - column - 24))
    return [
        f"  {set_cell_size(name, column)} {'█' * round(room * share.words / most):<{room}} {share.percent:>3}%"
        f"  spoke {share.turns}×"
        for name, share in zip(names, floor, strict=True)
    ]


def _points(screen: Screen, told: Debrief, heading: str, points: list[Point], style: str) -> None:
    if not points:
        screen.say(f"{heading}: too little has been played to say.")
    for point in points:
        screen.say(f"{heading}: {point.title}", style)
        screen.say([f"  {point.text}", f"  {point.said.line.who}, {point.said.scene}: “{told.quote(point)}”"])
        screen.verbatim(told.replay(point.moment))


def correct(screen: Screen, keyboard: Keyboard, session: Session, number: int) -> None:
    try:
        form = confirming.correction(session, str(number))
    except Illegal as refusal:
        raise Usage(str(refusal)) from None
    field, picked = menus.lettered(form.ask, form.options), ""
    with suppress(EOFError):
        while not picked and (line := clean(keyboard.read(Ask(form.ask, menus.rows(field))))):
            try:
                picked = field.options[menus.pick(line, field.options)]
            except Illegal:
                screen.notice(f"Type a number from 1 to {len(form.options)}, or Enter.")
    screen.say(confirming.correct(session, str(number), picked), "bold")


def close_table(screen: Screen, session: Session, score: float | None) -> None:
    """The debrief at the end of a practice table."""
    name = called(session.save.path) if session.save else "SAVE"
    show(screen, debrief(session, name))
    screen.say("As a page:", "dim")
    screen.verbatim(f"solo-ocean review {name} --out debrief.html")
    if score is not None:
        screen.say(f"This table scores {score:.0%}. `solo-ocean practice` shows your trend.")
