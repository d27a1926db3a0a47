"""Astronauts, completed from a designer's sketch. `flow.py` is the place to start, and `game.py` declares it all."""

from solo_ocean.kernel.game import Option

OPTIONS = {
    "saboteur": Option(
        "Whether an astronaut secretly works against the rest: maybe (half of all games), never or always.",
        ask="Is there a saboteur aboard? With maybe, half of all games have one, and it may be you.",
        words=("maybe", "never", "always"),
    ),
    "expedition": Option(
        "Where the astronauts go: any, mars, moon or station.",
        ask="Which expedition?",
        words=("any", "mars", "moon", "station"),
    ),
}
