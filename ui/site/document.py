"""A page as a whole file: its head, the navigation and the credit."""

import json
import re
from collections.abc import Sequence
from html import escape

from ..assets import modules_of
from ..lessons.framing import CREDIT, DATA_LINK, DATA_PAGE, GLOSSARY_PAGE, TALKS_PAGE, TITLE
from ..lessons.prose import MARKDOWN
from ..scene.chapter import Chapter, path_of
from ..session.links import LAB_ONLY
from .pages import Page, link

# WebAssembly needs eval, and the notes' window its inline script. No other host can be reached.
POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'none'"
ICON = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
    "<text y='.9em' font-size='90'>☕</text></svg>"
)
GENERATOR = f'<meta name="generator" content="{TITLE}">'
NO_SCRIPTS = (
    "The figures, guesses and challenges need JavaScript. The text is all here, and the chapter’s"
    " labs are described after it."
)
_FROM_HOME = re.compile(r'href="\./([\w-]*)')


def folder_of(page: Page, chapters: Sequence[Chapter]) -> str:
    return "" if page.chapter is chapters[0] else f"{page.id}/"


def document(page: Page, chapters: Sequence[Chapter], assets: str, address: str) -> str:
    """`assets` names their folder. `address` is where the site will be, if that is known."""
    folder = folder_of(page, chapters)
    home = "../" if folder else "./"
    body = _FROM_HOME.sub(lambda m: f'href="{home}{m[1] and m[1] + "/"}', _body(page, chapters))
    files = home + assets
    first = modules_of("site/router.js")
    modules = "".join(f'<link rel="modulepreload" href="{files}/{m}">' for m in first)
    return f"""<!doctype html>
<html lang="en" data-site="{assets}" data-page="{page.id}" data-home="{chapters[0].id}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
{GENERATOR}
<title>{escape(page.title)} · {TITLE}</title>
{_preview(page, address and address + folder, address and f"{address}{assets}")}
<link rel="icon" href="{ICON}">
<link rel="stylesheet" href="{files}/site.css">
<script>
// A lab's address must not show the lesson first.
if ({json.dumps(sorted(LAB_ONLY))}.some((name) => new URLSearchParams(location.search).has(name)))
  document.documentElement.dataset.mode = /[?&]figure=1(&|$)/.test(location.search)
    ? "figure" : "waiting";
</script>
{modules}
<script type="module" src="{files}/site/router.js"></script>
<noscript><link rel="stylesheet" href="{files}/fonts.css">
<link rel="stylesheet" href="{files}/site/no-scripts.css"></noscript>
</head>
<body>
{body}
</body>
</html>
"""


def _preview(page: Page, address: str, assets: str) -> str:
    """What a chat or a course page shows for a link. They take only a picture's whole address."""
    said = {"type": "article", "site_name": TITLE, "title": page.title}
    said |= {"description": page.description}
    if address:
        said |= {"url": address, "image": f"{assets}/previews/{page.id}.png"}
    card = "summary_large_image" if address else "summary"
    return "\n".join(
        [
            f'<meta name="description" content="{escape(page.description)}">',
            f'<meta name="twitter:card" content="{card}">',
            *(f'<meta property="og:{name}" content="{escape(v)}">' for name, v in said.items()),
        ]
    )


def _body(page: Page, chapters: Sequence[Chapter]) -> str:
    def tab(path: str, label: str, id: str) -> str:
        return link(path, label, 'aria-current="page"' if id == page.id else "")

    tabs = (
        tab(path_of(chapters, c), c.title if c.accent == "ink" else c.full_title, c.id)
        for c in chapters
    )
    chapter = page.chapter or chapters[0]
    start = {"scene": chapter.scenes[0].id, "present": "1"}
    present = link(path_of(chapters, chapter), "Present", 'class="present"', **start)
    return f"""<header class="masthead">
<nav class="chapters" aria-label="Chapters">{"".join(tabs)}</nav>
<nav class="telling" aria-label="More">{tab(f"/{GLOSSARY_PAGE}", "Glossary", GLOSSARY_PAGE)}
{tab(f"/{TALKS_PAGE}", "Talks", TALKS_PAGE)}{present}</nav>
</header>
<main tabindex="-1">{f"<noscript><p>{NO_SCRIPTS}</p></noscript>" if page.chapter else ""}
{page.main}</main>
<footer class="colophon"><span>{MARKDOWN.renderInline(CREDIT)}</span>
{link(f"/{DATA_PAGE}", DATA_LINK)} <a href="./{DATA_PAGE}#full-app">The full app</a>
<span class="saved">Saved for reading offline.</span></footer>"""
