"""The debrief as one HTML file that needs nothing else."""

from importlib.resources import files

from solo_ocean.export.charts import Series, chart
from solo_ocean.export.pages import environment, stylesheet
from solo_ocean.kernel.words import words
from solo_ocean.practice.table.debrief import COUNTED, OPINION, READ, Debrief


def render(debrief: Debrief, table: str = "") -> str:
    """`table` is the game's address in the browser, to link to in place of commands."""
    scenes, floor = debrief.counts.scenes, debrief.counts.floor
    labels = [scene.title for scene in scenes]
    spoken = [
        [sum(len(words(said.line.text)) for said in scene.said if said.line.seat == share.seat) for scene in scenes]
        for share in floor
    ]
    top = max((count for row in spoken for count in row), default=1)
    by_scene = [Series(share.name, spoken[place], top, place) for place, share in enumerate(floor)]
    template = environment.from_string(files(__package__).joinpath("debrief.html").read_text("utf-8"))
    return template.render(
        debrief=debrief,
        table=table,
        base=stylesheet(),
        by_scene=chart("Words in each scene", by_scene, labels) if len(scenes) > 1 else "",
        counted=COUNTED,
        opinion=OPINION,
        read=READ,
    )
