"""What the server offers beside Streamlit's own routes."""

from collections.abc import Sequence
from pathlib import Path

import streamlit
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from .scene import Chapter
from .stage import WEB, web_route

# Opened at /pages, Streamlit first looks for its server under /pages and logs two 404 errors.
WHERE_THE_SERVER_IS = (
    '<script>window.__streamlit = {BACKEND_BASE_URL: new URL(".", location).href}</script>'
)


def routes(chapters: Sequence[Chapter]) -> list[BaseRoute]:
    deep_links = [Route(f"/{chapter.id}", _index) for chapter in chapters[1:]]
    return [Mount(web_route(), StaticFiles(directory=WEB)), *deep_links]


def _index(_: Request) -> HTMLResponse:
    page = (Path(streamlit.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    page = page.replace("</head>", f"{WHERE_THE_SERVER_IS}</head>", 1)
    return HTMLResponse(page, headers={"Cache-Control": "no-cache"})
