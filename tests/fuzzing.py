"""What the fuzzers share. They are derandomised, and SOLO_OCEAN_SOAK=20 tries twenty times as many examples."""

import os
import signal
from contextlib import contextmanager

from hypothesis import HealthCheck, Phase, settings

_HANG = 60  # Seconds of this process's own CPU time, so a busy machine makes no difference.


def fuzzed(examples):
    return settings(
        max_examples=examples * int(os.environ.get("SOLO_OCEAN_SOAK", "1")),
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.explicit, Phase.generate],
    )


class Hang(BaseException):
    """Not an `Exception`, so that the program can't catch it."""


@contextmanager
def no_hang():
    def give_up(number, frame):
        raise Hang

    if not hasattr(signal, "setitimer"):
        yield
        return
    usual = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _HANG)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)
