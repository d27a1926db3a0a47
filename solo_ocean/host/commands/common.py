"""The slash commands that every game has, apart from those that go back (see `rewinding.py`)."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from solo_ocean.english.stems import stems
from solo_ocean.host import menus
from solo_ocean.host.commands.registry import CHANGE, GROUPS, HELP, LOOK, PLAY, PROGRAM, Events, command, number
from solo_ocean.host.events import Chart, Compose, Help, Quit, Text, Thinking, Told
from solo_ocean.host.hints import hints
from solo_ocean.host.host import Call
from solo_ocean.host.recap import recap, scenes
from solo_ocean.host.seating import ORACLE
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.questions import PASS, Answer
from solo_ocean.kernel.words import listed
from solo_ocean.log import notes

WORLD = "world"


def move(name: str, call: Call) -> Events:
    call.host.answer(call.seat, Answer(move=name))
    if call.text and call.host.asked:
        yield Compose(call.text)


def board(name: str, call: Call) -> Events:
    yield Text(call.session.game.boards[name].show(call.host.view(call.seat), call.story.prose))


command("pass", PLAY, "Let it go by; Enter on an empty line does the same")(partial(move, PASS))


@command("auto", PLAY, "Have the table answer this one question for you", "[steer]")
def auto(call: Call) -> None:
    call.host.delegate(replace(call.turn(), steer=call.text))


@command("write", PLAY, "Write a long narration; a terminal opens your text editor")
def write(call: Call) -> Events:
    if not call.turn().question.prose:
        raise Illegal("This takes a choice, not prose.")
    yield Compose(call.text, in_editor=True)


@command("skip", PLAY, "Once your character is dead, fast-forward to the end")
def skip(call: Call) -> None:
    yours = [figure.alive for figure in call.host.view(call.seat).cast() if figure.seat == call.seat]
    if any(yours) or not yours:
        raise Illegal("This is for when your character is dead. /auto hands the table one answer at a time.")
    if call.session.ending:
        raise Illegal("The story has already ended.")
    call.host.skipping = True


@command("map", LOOK, "Draw the map, add a room to it, or add a note", "[add ROOM [off ROOM] | note [ROOM:] TEXT]")
def map_(call: Call) -> Events:
    verb, _, rest = call.text.partition(" ")
    if verb.casefold() == "add":
        notes.add_room(call.session, *re.split(r"(?i) off ", rest, maxsplit=1))
    elif verb.casefold() == "note":
        room, _, text = rest.partition(":")
        if room.strip().casefold() in (one.name.casefold() for one in notes.rooms(call.session)):
            notes.mark(call.session, text, room)
        else:
            notes.mark(call.session, rest)
    elif verb:
        raise Illegal("Try /map, /map add Boiler room, or /map note The vent is loose.")
    marks: dict[str, list[str]] = {}
    for note in call.session.history.notes("mark"):
        marks.setdefault(note.subject, []).append(note.text)
    rooms = notes.rooms(call.session)
    yield Chart(rooms, marks) if rooms else Text("There is no map yet.")


@command("recap", LOOK, "The story so far")
def recap_(call: Call) -> Events:
    yield Told(recap(call.story))
    if WORLD in call.session.game.boards:
        yield from board(WORLD, call)


@command("log", LOOK, "Scroll back through the last three scenes, or more", "[SCENES | all]")
def log(call: Call) -> Events:
    lines = call.story.lines()
    yield Told(lines if call.text.casefold() == "all" else scenes(lines, number(call.text, 3)))


@command("rules", LOOK, "The rules in brief", "[topic]")
def rules(call: Call) -> Events:
    game = call.session.game
    topics = {topic: topic for topic in game.rules}
    if not topics:
        raise Illegal(f"{game.title} has no written rules here.")
    try:
        yield Text(game.rules[menus.pick(call.text, topics) if call.text else next(iter(topics))])
    except Illegal:
        raise Illegal(f"There is no such topic. Try {listed(list(topics), 'or')}.") from None
    if not call.text:
        yield Text(f"More with /rules TOPIC: {listed(list(topics)[1:])}.\n{game.credit}", "quiet")


@command("hint", HELP, "Three ideas for the current question")
def hint(call: Call) -> Events:
    turn, host, ideas = call.turn(), call.host, list[str]()
    field = turn.question.next_field(turn.given)
    if not (field and field.options) and turn.inventive and host.ai.name != ORACLE:
        try:
            with host.thinking(Thinking(), ()):
                if player := host.ai.model():
                    ideas = player.hints(turn)
        except Problem as failure:  # Nothing in the game waits on this answer.
            yield Text(str(failure), "notice")
    ideas = ideas or hints(call.session.game, turn, field)
    yield Text([f"  • {idea}" for idea in ideas])  # Numbers would read as a menu.


@command("ask", HELP, "Put a yes-or-no question about the world to the dice", "[likely | unlikely] QUESTION")
def ask(call: Call) -> None:
    notes.ask(call.session, call.text)
    call.host.show(list(call.session.history.lines_of(call.session.head)))


@command("ooc", HELP, "Ask the table something outside the story", "QUESTION")
def ooc(call: Call) -> Events:
    if not call.text:
        raise Illegal("Ask something, as in /ooc What happens if I fail?")
    book = call.session.game.rules
    topic = _topic_of(call.text, book)
    passage = book.get(topic, "")
    answer = ""
    try:
        with call.host.thinking(Thinking("The table", None, True), None):
            answer = call.host.ai.aside(call.session.turn(), call.text, passage)
    except Problem as failure:  # Nothing in the game waits on this answer.
        yield Text(str(failure), "notice")
    rows = [f"The table, out of character: {answer}"] if answer else []
    # A model can be wrong about the rules, so the book always has the last word.
    if passage:
        rows.append(f"The rules on {topic}: {passage}")
    yield Text(rows or "The table has no answer, and the rules say nothing of it. /rules lists their topics.")


def _topic_of(question: str, book: Mapping[str, str]) -> str:
    """The passage that shares most with the question, if any does. `fail` finds `failure`."""

    def shared(text: str) -> int:
        known = stems(text)
        return sum(word in known or (len(word) > 3 and any(one.startswith(word) for one in known)) for word in asked)

    asked = stems(question)
    scores = {topic: shared(passage) + 3 * shared(topic) for topic, passage in book.items()}
    return max((topic for topic in book if scores[topic]), key=lambda topic: scores[topic], default="")


@command("canon", CHANGE, "Pin a fact that the table must never forget; list them; drop one", "[FACT | drop NUMBER]")
def canon(call: Call) -> Events:
    if drop := re.fullmatch(r"(?i)(?:drop|remove)(?: #?(\w+))?", call.text):
        if not drop[1]:
            raise Illegal("Say which, as in /canon drop 1.")
        notes.unpin(call.session, number(drop[1], 0))
    elif call.text:
        notes.pin(call.session, call.text)
    pinned = call.session.history.canon()
    listing = [f"  {place}. {fact}" for place, fact in enumerate(pinned, start=1)]
    yield Text([f"Canon, {notes.canon_used(pinned)}% full:", *listing] if pinned else "Nothing is pinned.")


@command("model", PROGRAM, "Show the model, or switch to another", "[MODEL [URL]]")
def model(call: Call) -> Events:
    if call.text:
        call.host.switch_model(call.text)
    yield Text(f"The table is played by {call.host.ai.name}.")


@command("usage", PROGRAM, "Calls, tokens and time since this sitting began")
def usage(call: Call) -> Events:
    yield Text(f"{call.host.ai.usage}.")


@command("help", PROGRAM, "This list", "[command]")
def help_(call: Call) -> Events:
    if call.text:
        one = call.host.look_up(call.text.casefold().lstrip("/"))
        yield Text(f"/{call.text.casefold().lstrip('/')} {one.usage}\n  {one.help}.")
        return
    rows = ["Plain text is your narration. /help COMMAND shows what a command takes."]
    for group in GROUPS:
        rows += [group, *(f"  /{name}: {one.help}" for name, one in call.host.commands.items() if one.group == group)]
    yield Help(rows)


@command("quit", PROGRAM, "Stop for now; the game is always saved")
def quit_(call: Call) -> Events:
    yield Quit()
