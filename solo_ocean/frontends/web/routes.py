"""The routes. They are private, and `Guard` stands in front of them all."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from solo_ocean.config import cards, portraits
from solo_ocean.export.formats import Style, find_format, format_for
from solo_ocean.export.pages import stylesheet
from solo_ocean.frontends.save_names import called
from solo_ocean.frontends.web import starting, story
from solo_ocean.frontends.web.guard import STILL_PAGE
from solo_ocean.frontends.web.library import Library, Missing, NotOpen
from solo_ocean.frontends.web.runner import Act, Runner, Stale
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import clean
from solo_ocean.log import saves
from solo_ocean.log.session import Session
from solo_ocean.log.verify import blaming
from solo_ocean.practice.table import page as debrief_page
from solo_ocean.practice.table.debrief import debrief

MAX_BODY = 256_000  # Bytes: the longest narration, however JSON spells it.
_STATUS = {Missing: 404, Stale: 409, NotOpen: 410}
Body = TypeVar("Body", bound=BaseModel)


class Place(BaseModel):
    place: int = Field(0, ge=0)


class Opening(BaseModel):
    displacing: bool = False


class Words(BaseModel):
    text: str


class Exporting(BaseModel):
    format: str = "html"
    annotate: bool = False


def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


def _runner(request: Request) -> Runner:
    return _library(request).running(request.path_params["name"])


def _post(path: str, form: type[Body], work: Callable[[Request, Body], object]) -> Route:
    """The work is done off the event loop, and what it returns is sent as JSON."""

    async def endpoint(request: Request) -> Response:
        return JSONResponse(await run_in_threadpool(work, request, form.model_validate_json(await request.body())))

    return Route(path, endpoint, methods=["POST"])


def _get(path: str, work: Callable[[Request], object]) -> Route:
    return Route(path, lambda request: JSONResponse(work(request)))


def _page(path: str, name: str) -> Route:
    return Route(path, lambda request: HTMLResponse(files(__package__).joinpath("static", name).read_bytes()))


def _shared_styles(request: Request) -> Response:
    return Response(stylesheet() + stylesheet("parts.css"), media_type="text/css")


def _portrait(request: Request) -> Response:
    if path := next((one for one in portraits.folder().glob("*.png") if one.name == request.path_params["name"]), None):
        return FileResponse(path, headers={"Cache-Control": "private, max-age=600"})
    raise Missing("There is no such portrait.")


async def _card(request: Request) -> Response:
    character = await run_in_threadpool(cards.character_in, await request.body(), "That file")
    return JSONResponse(starting.shown(character))


def _start(request: Request, form: starting.NewGame) -> dict[str, str]:
    library = _library(request)
    return {"name": library.start(form.setup(library.given))}


def _open(request: Request, form: Opening) -> dict[str, str]:
    return {"typed": _library(request).open(request.path_params["name"], form.displacing).unsent.typed}


async def _events(request: Request) -> Response:
    return EventSourceResponse(_runner(request).feed.follow())


async def _act(request: Request) -> Response:
    act = Act.model_validate_json(await request.body())
    return JSONResponse(await asyncio.wrap_future(_runner(request).act(act)))


def _earlier(request: Request) -> list[story.Row]:
    end = Place.model_validate(dict(request.query_params)).place
    return _runner(request).feed.story.rows(end - story.PAGE, end)


def _export(request: Request) -> Response:
    asked = Exporting.model_validate(dict(request.query_params))
    chosen = find_format(asked.format)
    with blaming(path := _library(request).path(request.path_params["name"])):
        text = chosen.render(Session.peek(path), Style(annotate=asked.annotate))
    name = path.stem + f"-{chosen.name}" * (format_for(chosen.suffix) is not chosen) + chosen.suffix
    disposition = f"attachment; filename*=utf-8''{quote(name)}"
    return PlainTextResponse(text, headers={"Content-Disposition": disposition})


def _review(request: Request) -> Response:
    with blaming(path := _library(request).path(request.path_params["name"])):
        told = debrief(Session.peek(path), called(path))
    return HTMLResponse(debrief_page.render(told, f"/play/{quote(request.path_params['name'])}"), headers=STILL_PAGE)


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, ValidationError):
        return PlainTextResponse(f"That request makes no sense: {saves.reason(error)}.", 400)
    return PlainTextResponse(clean(str(error)), _STATUS.get(type(error), 422))  # type: ignore[arg-type]


def application(library: Library) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        await run_in_threadpool(library.close)

    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which a browser won't run.
    routes = [
        _page("/", "start.html"),
        _page("/play/{name}", "play.html"),
        Route("/shared.css", _shared_styles),
        Mount("/static", StaticFiles(packages=[(__package__, "static")])),
        Route("/portraits/{name}", _portrait),
        Route("/cards", _card, methods=["POST"], max_body_size=cards.MAX_BYTES),
        _get("/offer", lambda request: starting.on_offer(library.given)),
        _get("/model", lambda request: library.models.describe()),
        _post("/model", Words, lambda request, form: library.models.choose(form.text.strip())),
        _get("/games", lambda request: library.listing(Place.model_validate(dict(request.query_params)).place)),
        _post("/games", starting.NewGame, _start),
        _post("/games/{name}/open", Opening, _open),
        _post("/games/{name}/close", Opening, lambda request, form: library.close(request.path_params["name"])),
        _post("/games/{name}/stop", Opening, lambda request, form: _runner(request).stop()),
        _post("/games/{name}/typed", Words, lambda request, form: _runner(request).type(form.text)),
        Route("/games/{name}/act", _act, methods=["POST"]),
        Route("/games/{name}/events", _events),
        _get("/games/{name}/earlier", _earlier),
        Route("/games/{name}/export", _export),
        Route("/games/{name}/review", _review),
    ]
    handlers = dict.fromkeys((Problem, OSError, ValidationError), _refusal)
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan, max_body_size=MAX_BODY)
    app.state.library = library
    return app
