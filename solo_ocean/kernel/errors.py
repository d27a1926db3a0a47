"""Errors whose message is written for the player."""


class Problem(Exception):
    """Something failed for a reason that the message names. Shown without a traceback."""


class Usage(Problem):
    """An option or argument is wrong."""


class Illegal(Problem):
    """The rules refuse an answer. The game is as it was."""
