"""What the server offers beside Streamlit's own routes."""

import io
import json
from collections.abc import Sequence
from functools import cache, partial

from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ..assets import WEB, all_modules, modules_of, read_web, streamlit_files, web_route
from ..lessons.framing import DATA_PAGE, GLOSSARY_PAGE, TALKS_PAGE
from .network import base_path
from .starting import PREPARING

# Opened at /pages, Streamlit first looks for its server under /pages and logs two 404 errors.
WHERE_THE_SERVER_IS = (
    '<script>window.__streamlit = {BACKEND_BASE_URL: new URL(".", location).href}</script>'
)
# Streamlit's modules that it would fetch only on meeting their elements.
ON_EVERY_PAGE = ("BidiComponent", "serialization", "recordbatch", "Html", "purify", "Button")
# A browser lets no other site send these types without asking first.
FILM, FILES, BATCH = "application/x-stills", "application/x-files", "application/x-batch"
TOGETHER = "together.js"
_ONE_AT_A_TIME = CapacityLimiter(1)


def routes(chapter_ids: Sequence[str]) -> list[BaseRoute]:
    """Streamlit puts only its own routes under `server.baseUrlPath`."""
    base, web = base_path(), base_path() + web_route()
    pages = [DATA_PAGE, GLOSSARY_PAGE, TALKS_PAGE, *chapter_ids]
    return [
        Route(f"{web}/gif", _gif, methods=["POST"]),
        Route(f"{web}/upload", _upload, methods=["POST"]),
        Route(f"{web}/answer", _answer, methods=["POST"]),
        Route(f"{web}/{{path:path}}.js", _module),
        Mount(web, StaticFiles(directory=WEB)),
        *(Route(f"{base}/{page}", _index) for page in ["", *pages]),
        *(Route(f"{base}/{page}/", partial(_without_slash, page)) for page in pages),
    ]


def _without_slash(page: str, request: Request) -> RedirectResponse:
    """The static site's links have one. Streamlit's own redirect would lose a proxy's prefix."""
    return RedirectResponse(f"../{page}?{request.url.query}".removesuffix("?"))


async def _index(_: Request) -> HTMLResponse:
    return HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})


@cache
def _page() -> str:
    """Modules load while Streamlit starts, rather than one after another afterwards."""
    theirs = streamlit_files()
    preloads = "".join(
        f'<link rel="modulepreload" href="./{file.relative_to(theirs).as_posix()}">'
        for name in ON_EVERY_PAGE
        for file in theirs.glob(f"static/js/{name}.*.js")
    )
    # An import map must come before the first module.
    ours = f'<script src=".{web_route()}/{TOGETHER}"></script>'
    page = (theirs / "index.html").read_text(encoding="utf-8")
    page = page.replace("<script", f"{ours}<script", 1)
    return page.replace("</head>", f"{WHERE_THE_SERVER_IS}{preloads}</head>", 1)


@cache
def _scripts() -> dict[str, bytes]:
    """Every module, and one script with the seventy that a page starts with."""
    first = {path: read_web(path) for path in modules_of("shell/streamlit.js", "shell/keeper.js")}
    together = f"({read_web('shell/linker.js')})({json.dumps(first)});"
    return all_modules() | {TOGETHER: together.encode()}


async def _module(request: Request) -> Response:
    """From memory, and not compressed, like Streamlit's own."""
    if (module := _scripts().get(f"{request.path_params['path']}.js")) is None:
        return PlainTextResponse("There is no such module.", 404)
    headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}
    return Response(module, headers=headers, media_type="text/javascript")


async def _gif(request: Request) -> Response:
    from engine import InputError

    from ..session.gif import LARGEST_FILM, gif_parts

    if request.headers.get("content-type") != FILM:
        return PlainTextResponse(f"Send the stills as {FILM}.", 415)
    too_large = f"An animation is at most {LARGEST_FILM // 10**6} MB."
    if isinstance(film := await _body(request, request, LARGEST_FILM, too_large), Response):
        return film
    parts, gif = gif_parts(film), []
    try:  # the slot is taken for one still at a time, so that visitors' films take turns
        while part := await to_thread.run_sync(next, parts, b"", limiter=_ONE_AT_A_TIME):
            gif.append(part)
    except InputError as error:
        return PlainTextResponse(str(error), 400)
    return Response(b"".join(gif), media_type="image/gif")


async def _upload(request: Request) -> Response:
    """Held in memory for the tab that sent it, until its stage says which setting it is for."""
    from .connections import EXCHANGES

    if request.headers.get("content-type") != FILES:
        return PlainTextResponse(f"Send the files as {FILES}.", 415)
    exchange = EXCHANGES.get(request.headers.get("x-session", ""))
    if exchange is None:
        return PlainTextResponse("The app has just restarted. Add the file again.", 403)
    largest = exchange.tab.connection.largest_upload
    too_large = f"An upload is at most {largest // 2**20} MB."
    if isinstance(content := await _body(request, exchange, largest, too_large), Response):
        return content
    exchange.inbox = content
    return Response(status_code=204)


async def _answer(request: Request) -> Response:
    if PREPARING.is_set():
        return Response(status_code=204)
    from .shortcut import answer

    if request.headers.get("content-type") != BATCH:
        return PlainTextResponse(f"Send the messages as {BATCH}.", 415)
    return await answer(request)


async def _body(request: Request, holder: object, largest: int, too_large: str) -> bytes | Response:
    """Or its refusal. It counts against the memory budget from before it arrives."""
    from ..session.budget import BUDGET, NoRoomError

    body, room = io.BytesIO(), int(request.headers.get("content-length", 0))
    stream = request.stream()
    try:
        try:
            BUDGET.claim(body, min(room, largest))
            async for chunk in stream:
                if (size := body.tell() + len(chunk)) > largest:
                    return PlainTextResponse(too_large, 413)
                if size > room:  # it came with no length
                    BUDGET.claim(body, room := size)
                body.write(chunk)
            BUDGET.claim(holder, body.tell(), instead_of=body)
        except NoRoomError as error:
            body.close()
            async for _ in stream:  # a browser shows no answer until it has sent everything
                pass
            return PlainTextResponse(str(error), 507)
    except ClientDisconnect:
        return Response(status_code=400)
    return body.getvalue()
