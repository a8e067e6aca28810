"""What the server offers beside Streamlit's own routes."""

from collections.abc import Sequence
from pathlib import Path

import streamlit
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from .data_page import DATA_PAGE
from .scene import Chapter
from .stage import WEB, web_route

# Opened at /pages, Streamlit first looks for its server under /pages and logs two 404 errors.
WHERE_THE_SERVER_IS = (
    '<script>window.__streamlit = {BACKEND_BASE_URL: new URL(".", location).href}</script>'
)


def routes(chapters: Sequence[Chapter]) -> list[BaseRoute]:
    paths = ["/", f"/{DATA_PAGE}", *(f"/{chapter.id}" for chapter in chapters[1:])]
    return [Mount(web_route(), StaticFiles(directory=WEB)), *(Route(p, _index) for p in paths)]


def _index(_: Request) -> HTMLResponse:
    page = (Path(streamlit.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    # The stage's modules load while Streamlit starts, rather than one after another afterwards.
    preloads = "".join(
        f'<link rel="modulepreload" href="{web_route()}/{file.name}">' for file in WEB.glob("*.js")
    )
    page = page.replace("</head>", f"{WHERE_THE_SERVER_IS}{preloads}</head>", 1)
    return HTMLResponse(page, headers={"Cache-Control": "no-cache"})
