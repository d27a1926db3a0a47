"""The oracle's prose. Each spark also has a `lead` for a model to go on from, and the `idea` that it is heading for."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from solo_ocean.english.sentences import sentences
from solo_ocean.games.voyages.oracle import banter, draws, plot, tactics
from solo_ocean.games.voyages.oracle.draws import current, persona, unheard, words_for
from solo_ocean.games.voyages.oracle.tables import parts, table
from solo_ocean.games.voyages.rules.state import GM, SECRET
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.kernel.words import capital, the
from solo_ocean.players.decks import already_told, deal
from solo_ocean.players.turns import Spark, Turn

COMMON_IDEAS = ("name", "manner", "ship", "lead", "idea", "onward")
Given = Mapping[str, str]
Writer = Callable[[Turn, VoyagesView, Given], Spark]


def spark(turn: Turn, fields: Given) -> Spark:
    view: VoyagesView = turn.view
    written = _WRITERS[turn.question.key](turn, view, fields)
    key, lines = turn.question.key, table("talk")
    struck = any(sentence in text for text in turn.struck for sentence in sentences(written.text))
    if turn.retries and key in lines["again"]:  # The plot has one telling, so another try varies how it ends.
        written = replace(written, text=f"{written.text} {deal(turn, lines['again'][key], 'again')}")
    if (openings := lines["invent"].get(key)) and (struck or _unscripted(turn, view)):
        ideas = {"lead": deal(turn, openings, "invent"), "mission": plot.mission_stated(turn)}
        written = replace(written, ideas=ideas, prompt="invent")
    name, manner = "the GM", ""
    if view.seat != GM:
        me = view.me
        name, manner = (me.guest, "in earnest") if me.guest else (me.character.titled, me.character.manner)
    onward = deal(turn, lines["onward"].get(key.removeprefix("foil_"), [""]), f"onward {key}")
    common = {"name": name, "manner": manner, "ship": view.ship.name, "onward": onward}
    return replace(written, ideas=common | dict(written.ideas))


def _unscripted(turn: Turn, view: VoyagesView) -> bool:
    """Whether a model has to invent this part, the tables holding only a shape for it."""
    row = current(turn) if view.now else draws.coming(turn, "test" * view.test_due)
    return bool(row.get("free") or "name" not in row)


def _told(turn: Turn, text: str | list[str], prompt: str = "", **more: str) -> Spark:
    """A line of the tables, or one of several. A model is handed its first sentence and told the rest."""
    line = text if isinstance(text, str) else deal(turn, text, turn.question.key)
    line = capital(line.format_map(words_for(turn, **{**turn.question.about, **more})))
    lead, *rest = sentences(line)
    return Spark(line, {"lead": lead, "idea": " ".join(rest) or lead, **more}, prompt)


def _whole(spark: Spark, **more: str) -> Spark:
    """For a part of the plot that a model must not lose: it is handed all of it."""
    return replace(spark, ideas={**spark.ideas, "lead": spark.text, **more})


def _stock(key: str, prompt: str = "") -> Writer:
    return lambda turn, view, fields: _told(turn, table("talk")[key], prompt)


def _of_situation(key: str) -> Writer:
    """The situation's own line, or a stock one if that has been told or turned down."""

    def write(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
        own, stock = current(turn)[key], table("sidelines")["any"][key]
        told = already_told(turn)
        stale = turn.retries or (isinstance(own, str) and own.split("{")[0][:40] in told and own[0] != "{")
        return _told(turn, stock if stale else own)

    return write


def stage(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    """Its second sentence is the hook, which a model would lose."""
    text = _told(turn, (plot.titled(fields["title"]) or plot.episode(turn))["stage"]).text
    return Spark(text, {"lead": text, "idea": text})


def log(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    row = plot.known_episode(turn) or table("sidelines")["any"]
    aim = fields.get("aim") or "get to the bottom of this, and bring everyone home"
    lead, doubt = _told(turn, table("talk")["log"], aim=aim).text, _told(turn, row["doubt"]).text
    return Spark(f"{lead} {doubt}", {"lead": lead, "idea": doubt}, "" if fields.get("aim") else "log_invent")


def report(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    morale, ready = (_told(turn, table("talk")[key]).text for key in ("morale", "readiness"))
    return banter.spoken(f"{morale} {ready}", morale, trouble=view.ship.problematic)


def scene(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    led = turn.question.about.get("bound_for")
    sight = table("talk")["arrival"] if led else draws.coming(turn)["sight"]
    return _whole(_told(turn, sight, "scene", there=the(fields["place"])), place=fields["place"])


def idea(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    place = draws.coming(turn)["place"]
    return _told(turn, table("talk")["idea"], place=place[0].lower() + place[1:])


def situation(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    trouble = draws.named(turn, fields["name"]).get("trouble") or draws.coming(turn)["trouble"]
    return _whole(_told(turn, trouble))


def stakes(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    loss = fields.get("loss") or current(turn)["loss"].format_map(words_for(turn, **turn.question.about))
    spark = _told(turn, table("talk")["stakes"], loss=loss)
    return replace(spark, ideas={**spark.ideas, "lead": spark.text.removesuffix(".")})


def action(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    how = tactics.plan(turn, view)["how"]
    return replace(_whole(_told(turn, table("talk")["approach"], how=how)), hint=f"{capital(how)}.")


def deed(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    one, won, how = view.me.character, turn.question.facts.outcome == "won", turn.question.about["how"]
    known = (parts(plan) for source in ("section", "asset", "mystery") for plan in draws.plans(turn, one, source))
    _, *ends = next((plan for plan in known if plan[0] == how), ("", "it works", "it comes to nothing"))
    lead, end = f"I {how or 'do what I can'}, {'and' if won else 'but'}", ends[not won]
    lines = persona(turn, one)["cheer" if won else "curse"]
    told = already_told(turn)
    line = next((f' "{line}"' for line in lines[turn.retries % len(lines) :] if f'"{line}"' not in told), "")
    cue = deal(turn, table("talk")["cue_won" if won else "cue_lost"], "cue")
    # Left with a bare `but`, a small model may not fail at all. One word more sets it going the right way.
    ideas = {"lead": f"{lead} {end.split()[0].rstrip(',')}", "idea": end, "cue": cue}
    return Spark(f"{lead} {end}.{line}", ideas, "deed_won" if won else "deed_lost")


def result(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    """What comes of the human's action. If they took the table's own plan, its own ending."""
    won, one = turn.question.facts.outcome == "won", view.named(turn.question.about["who"])
    prompt = "result_won" if won else "result_lost"
    stock = _told(turn, unheard(turn, table("talk")["won" if won else "lost"]), prompt)
    lead = deal(turn, table("talk")["lead_won" if won else "lead_lost"], "result")
    known = (parts(plan) for source in ("section", "asset") for plan in draws.plans(turn, one, source))
    end = next((plan[2 - won] for plan in known if plan[0] in turn.heard), "")
    if end and not {"i", "me", "my", "we", "us", "our"} & set(end.casefold().replace(",", "").split()):
        stock = replace(stock, text=f"{capital(end)}.")
    return replace(stock, ideas={"lead": lead, "idea": stock.text})


def reveal(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    return _whole(_told(turn, current(turn)["secret"]))


def resolved(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    return _whole(_told(turn, table("sidelines")["any"]["resolved"] if turn.retries else current(turn)["resolved"]))


def bad_end(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    assert view.now
    row = current(turn)
    stock = row["ruin"] == table("sidelines")["any"]["ruin"]
    spark = _told(turn, table("talk")["ruin"] if stock or turn.retries else row["ruin"])
    # With no clause on record, no later line will say what was lost.
    paid = "" if view.now.loss or "name" not in row else f" {_told(turn, row['loss']).text}."
    return replace(spark, text=spark.text + paid, ideas={**spark.ideas, "loss": view.now.loss or turn.heard})


def closing(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    row = plot.known_episode(turn) or table("sidelines")["any"]
    won = view.mission.ending == "succeeded"
    spark = _told(turn, row["won" if won else "lost"])
    losses = [result.loss for result in view.mission.results if not result.resolved and result.loss]
    cost = f" The record must also show the price: {losses[-1]}." if won and losses else ""
    lead = f"Captain's log, final entry. {spark.text}{cost}"
    return Spark(lead, {"lead": lead, "idea": lead})


def tag(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    return _told(turn, table("talk")["tag_won" if view.mission.ending == "succeeded" else "tag_lost"])


def supplemental(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    return _whole(_told(turn, table("talk")["supplemental"]))


def amend(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    aim = fields.get("aim") or tactics.amend(turn, view)["aim"]
    return _whole(_told(turn, table("talk")["supplemental"], "supplemental", aim=aim))


def twist(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    """A model's secret, when another has to tell it."""
    text = f"{capital(view.world.theory(SECRET).rstrip('.'))}."
    return Spark(text, {"lead": text, "idea": text, "who": "The crew"}, "reveal")


def orders(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    told = _told(turn, table("talk")["orders"])
    return banter.spoken(told.text, told.ideas["lead"], "talk")


def objection(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    told = _told(turn, table("talk")["objection"])
    return banter.spoken(told.text, told.ideas["lead"])


def treat(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    yourself = turn.question.about["other"] == view.me.name
    return _told(turn, table("talk")[f"treat_{'self_' * yourself}{turn.question.facts.outcome}"], "aloud")


def brood(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    return _told(turn, table("talk")["brood_eased" if turn.question.about["eased"] else "brood"])


def moment(turn: Turn, view: VoyagesView, fields: Given) -> Spark:
    rows = dict(parts(row) for row in table("people")["moments"])
    return _told(turn, rows.get(fields["asset"]) or list(rows.values()), asset=fields["asset"])


_WRITERS: dict[str, Writer] = {
    **{
        write.__name__: write
        for write in (
            *(stage, log, report, scene, idea, situation, stakes, action, deed, result, reveal, resolved, bad_end),
            *(closing, tag, supplemental, amend, twist, orders, objection, treat, brood, moment),
            *(banter.talk, banter.retort, banter.world, banter.floor),
        )
    },
    **{key: _stock(key, "aloud") for key in ("prepare", "discovery", "mistake")},
    "foil_scene": scene,
    "reply": banter.answer,
    "look": banter.world,
    "hail": banter.outsider,
    "outsider_talk": banter.outsider,
    "aside": banter.floor,
    "pressure": _of_situation("grows"),
    "entrance": _of_situation("entrance"),
    "outburst": _stock("outburst"),
}
