"""The one check that every request passes: its Host, its Origin, and the token or the cookie that the token buys."""

import hmac
import os
import re
import secrets
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from solo_ocean.config.paths import data_folder

_SEALED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# A page that carries its own styles, such as the debrief, runs no script at all.
STILL_PAGE = {"Content-Security-Policy": f"{_SEALED}; style-src 'unsafe-inline'"}
_HEADERS = {
    "Content-Security-Policy": f"{_SEALED}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SECRET_BYTES = 32
_COOKIE_SECONDS = 30 * 24 * 3600


def _secret() -> bytes:
    """It outlasts the server, so that a browser that was let in is still in after a restart."""
    path = data_folder() / "web-secret"
    if not (path.is_file() and len(secret := path.read_bytes()) == _SECRET_BYTES):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secret := secrets.token_bytes(_SECRET_BYTES))
    return secret


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())


class Guard:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._host, self._secret = app, host.casefold(), _secret()
        self.token, self._ticket = secrets.token_urlsafe(24), ""

    def ticket(self) -> str:
        """A token that works once."""
        self._ticket = secrets.token_urlsafe(24)
        return self._ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        instead = None if scope["type"] == "lifespan" else self._check(Request(scope))
        await (instead or self._app)(scope, receive, with_headers)

    def _check(self, request: Request) -> Response | None:
        host, (address, port) = request.headers.get("host", "").casefold(), request.scope["server"]
        # Any other name could be a stranger's, pointed at this computer.
        names = [f"[{name}]" if ":" in name else name for name in ("localhost", self._host, address)]
        if re.sub(r":\d+$", "", host) not in names:
            return PlainTextResponse("This table does not answer to that name.", 403)
        reads = request.method in ("GET", "HEAD")
        if request.headers.get("origin", f"http://{host}" * reads) != f"http://{host}":
            return PlainTextResponse("Only the table's own page may ask that.", 403)
        # A browser keeps one set of cookies for all of a host's ports.
        cookie, value = f"solo-ocean-{port}", hmac.new(self._secret, host.encode(), "sha256").hexdigest()
        token, known = request.query_params.get("token", ""), _same(request.cookies.get(cookie, ""), value)
        if token and reads and (known or self._takes(token)):
            entered = RedirectResponse("/" + quote(request.scope["path"].lstrip("/")), 303)
            entered.set_cookie(cookie, value, _COOKIE_SECONDS, httponly=True, samesite="lax")
            return entered
        if not known:
            return PlainTextResponse("Open the address that `solo-ocean web` printed, with its token.", 403)
        return None

    def _takes(self, token: str) -> bool:
        if spent := _same(token, self._ticket):
            self._ticket = ""
        return spent or _same(token, self.token)
