"""Listening, and saying where."""

import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import ip_address
from urllib.parse import quote

import uvicorn

from solo_ocean.frontends.web.guard import Guard
from solo_ocean.frontends.web.library import Library
from solo_ocean.frontends.web.routes import application
from solo_ocean.kernel.errors import Problem

_LEAVING_SECONDS = 2


def warning(address: str) -> str:
    """What to say about listening there."""
    if (where := ip_address(address)).is_loopback:
        return ""
    return (
        "Warning: other devices on your network can reach this table, and nothing is encrypted. Anyone who sees its "
        "address or its traffic can read your games, play them and use your model. Do this only on a network that you "
        "trust." + " On a phone, put this computer's address in place of localhost." * where.is_unspecified
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0  # A name that can't be looked up has a negative one.
        why = os.strerror(code) if code > 0 else "There is no such address"
        raise Problem(f"Can't listen on {host}, port {port}: {why}. Try another --port or --host.") from None


def serve(library: Library, host: str, port: int, opens_browser: bool, tell: Callable[[str], None]) -> None:
    with _listen(host, port) as listener, closing(library), suppress(KeyboardInterrupt):
        # Streams are many small writes, which would otherwise wait for one another.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = listener.getsockname()[:2]
        guard, first = Guard(application(library), host), library.begin()
        name = "localhost" if ip_address(address).is_unspecified else f"[{host}]" if ":" in host else host
        url = f"http://{name}:{port}/{f'play/{quote(first)}' if first else ''}?token="
        if said := warning(address):
            tell(said)
        print(url + guard.token, flush=True)
        tell("The table is open at that address. Ctrl-C closes it, and every game is saved.")
        if opens_browser:  # Other users of the computer can read a command line, so this token works only once.
            threading.Thread(target=webbrowser.open, args=[url + guard.ticket()], daemon=True).start()
        config = uvicorn.Config(
            guard,
            log_level="error",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_LEAVING_SECONDS,
        )
        uvicorn.Server(config).run([listener])
