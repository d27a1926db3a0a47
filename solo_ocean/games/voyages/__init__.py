"""These are the Voyages…, by JasonP. `flow.py` is the place to start reading, and `game.py` declares it all."""

from solo_ocean.kernel.game import Option

OPTIONS = {"episodes": Option("How many missions one ship and crew fly. Usually 1.", 1, 4)}
