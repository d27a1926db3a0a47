"""The play test: a scripted human for each game, and the sheets and figures that come of it."""
