"""How the model layer tells a screen what is going on."""

import threading


class Cancelled(Exception):
    """Work that was being done ahead is no longer wanted."""


class Watcher:
    """Shows nothing. A screen overrides what it can show."""

    def draft(self, text: str) -> None:
        """The reply so far. It may yet be rejected."""

    def status(self, text: str) -> None:
        """What is being waited for, while there are no words to show."""

    def notice(self, text: str) -> None:
        """Something worth a line of its own."""

    def stopper(self) -> threading.Event | None:
        """What another thread sets to stop a reply, in a front end that has no Ctrl-C."""
        return None
