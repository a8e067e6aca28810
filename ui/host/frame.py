"""The page around every lesson and lab: navigation, heading, stage, and the way on."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape

import streamlit as st
from streamlit.navigation.page import StreamlitPage
from streamlit.string_util import is_emoji

from ..assets import STAGE_SHEETS, read_css
from ..lessons.article import glossary_page
from ..lessons.framing import CREDIT, DATA_LINK, DATA_PAGE, GLOSSARY_PAGE, TALKS_PAGE, TITLE
from ..lessons.routes import ways_on
from ..scene.chapter import Chapter, Place
from ..scene.contract import AnyScene
from ..session.exchange import Exchange
from ..session.jobs import reading_in_workers
from ..session.links import in_the_lab, is_figure
from ..session.preparation import prepared
from .connections import session_exchange
from .data_page import show_catalogue
from .names import show_names
from .stage import FIGURE, keep_the_tab, show_preview, show_stage
from .talks_page import show_talks

ICON = "☕"

Pages = Mapping[str, StreamlitPage]


def prepare_home(chapters: Sequence[Chapter]) -> None:
    """What the first visitor would otherwise wait for."""
    prepared(chapters, chapters[0]).known()
    read_css(*STAGE_SHEETS)
    # Streamlit does both in its first run, and each is slow only once.
    inspect.stack()
    is_emoji(ICON)


def run_app(chapters: Sequence[Chapter]) -> None:
    """The first chapter is home."""
    st.set_page_config(page_icon=ICON, layout="wide")
    exchange = session_exchange(chapters)
    pages: dict[str, StreamlitPage] = {}
    for chapter in chapters:
        pages[chapter.id] = st.Page(
            partial(_show_chapter, exchange, chapter, pages),
            title=chapter.title if chapter.accent == "ink" else chapter.full_title,
            url_path=chapter.id,
            default=chapter is chapters[0],
        )
    for path, title, show in (
        (DATA_PAGE, "Real data", partial(_show_data, exchange, pages)),
        (GLOSSARY_PAGE, "Glossary", partial(_show_glossary, chapters)),
        (TALKS_PAGE, "Talks", partial(show_talks, exchange, partial(_open, pages))),
    ):
        aside = partial(_show_aside, exchange, title, show)
        pages[path] = st.Page(aside, title=title, url_path=path, visibility="hidden")
    st.navigation(list(pages.values()), position="top").run()


def _show_aside(exchange: Exchange, title: str, show: Callable[[], None]) -> None:
    _begin_page(title)
    with exchange.lock:
        exchange.tab.leave_the_scenes()
    show()


def _show_data(exchange: Exchange, pages: Pages) -> None:
    show_catalogue(exchange.tab.chapters, partial(_link, pages), exchange.tab.connection)
    keep_the_tab()


def _show_glossary(chapters: Sequence[Chapter]) -> None:
    with st.container(key="story"):
        st.html(f"<h1>Glossary</h1>{glossary_page(chapters)}")
    keep_the_tab()


def _begin_page(title: str, *styles: str) -> None:
    st.set_page_config(page_title=f"{title} · {TITLE}")
    css = read_css("shell/page.css", "shell/framing.css", "stage/terms.css", *styles)
    st.html(f"<style>{css}</style>")


def _show_chapter(exchange: Exchange, chapter: Chapter, pages: Pages) -> None:
    query = st.query_params.to_dict()
    with exchange.lock, reading_in_workers(exchange.tab.connection):  # a file may come along
        place = exchange.tab.arrive(chapter, in_the_lab(query) if is_figure(query) else query)
    if is_figure(query):
        _begin_page(place.scene.title, "shell/bare.css")
        show_stage(exchange, FIGURE, partial(_open, pages))
    elif exchange.tab.show:
        _begin_page("Talk", "shell/bare.css")
        show_stage(exchange, "stage-talk", partial(_open, pages))
    elif exchange.tab.reading:
        _begin_page(chapter.full_title)
        _show_ways_to_tell(chapter, chapter.scenes[0], pages)
        show_stage(exchange, f"stage-lesson-{chapter.id}", partial(_open, pages))
        _show_credit(pages)
    else:
        _show_lab(exchange, place, pages)
    keep_the_tab()


def _show_lab(exchange: Exchange, place: Place, pages: Pages) -> None:
    _begin_page(place.scene.title)
    _show_ways_to_tell(place.chapter, place.scene, pages)
    with st.container(key=f"chapter-{place.accent}", gap="xsmall"):
        with st.container(key="tabs", horizontal=True, vertical_alignment="center"):
            _show_tabs(exchange, place, pages)
        _show_scene(exchange, place, pages)
    _show_credit(pages)


def _show_credit(pages: Pages) -> None:
    with st.container(key="credit", horizontal=True, vertical_alignment="center"):
        st.caption(CREDIT, width="content")
        st.page_link(pages[DATA_PAGE], label=DATA_LINK)


def _show_ways_to_tell(chapter: Chapter, scene: AnyScene, pages: Pages) -> None:
    with st.container(key="telling", horizontal=True, vertical_alignment="center", width="content"):
        for label, path in (("Glossary", GLOSSARY_PAGE), ("Talks", TALKS_PAGE)):
            if st.button(label, type="tertiary"):
                st.switch_page(pages[path])
        if st.button("Present", key="present"):
            _open(pages, chapter.id, scene.id, present="1")


def _show_tabs(exchange: Exchange, place: Place, pages: Pages) -> None:
    chapter = place.chapter
    if chapter.lesson:
        with exchange.lock:
            at = exchange.tab.passage_about(place)
        st.page_link(pages[chapter.id], label="← Lesson", query_params={"at": at} if at else None)
    for position, scene in enumerate(chapter.scenes):
        if position in (0, len(chapter.core)):
            heading = "Go deeper" if position else "Lab"
            st.html(f"<p class='overline deeper'>{heading}</p>", width="content")
        if scene is place.scene:
            here = f"<p class='here' aria-current='page'>{escape(scene.title)}</p>"
            st.html(here, width="content")
        else:
            _link(pages, chapter, scene, scene.title)


def _show_scene(exchange: Exchange, place: Place, pages: Pages) -> None:
    chapters, chapter, scene = exchange.tab.chapters, place.chapter, place.scene
    with st.container(key="story", gap="xsmall"):
        lead = exchange.tab.glossary.marked(scene.lead, chapter.id, set())
        st.html(f"<h1>{escape(scene.question)}</h1><p class='lead'>{lead}</p>")
        show_stage(exchange, f"stage-{place.key}", partial(_open, pages))
        if chapter is chapters[0]:
            _show_doors(chapters, pages)
        _show_way_on(chapters, place, pages)
        show_names(exchange.tab, place.key)


def _show_doors(chapters: Sequence[Chapter], pages: Pages) -> None:
    with st.container(key="doors", horizontal=True):
        for chapter in chapters:
            if chapter.door is None:
                continue
            with st.container(key=f"door-{chapter.accent}", gap=None):
                _link(pages, chapter, chapter.core[0], f"{chapter.door.question} →")
                st.caption(chapter.door.answer)
                if show_preview(chapter.door.preview(), f"preview-{chapter.id}", chapter.accent):
                    _open(pages, chapter.id, chapter.core[0].id)


def _show_way_on(chapters: Sequence[Chapter], place: Place, pages: Pages) -> None:
    ways = [(to.chapter, to.scene, label) for label, to in ways_on(chapters, place)]
    with st.container(key="onward", horizontal=True, vertical_alignment="center"):
        st.html(f"<p class='left-over'>{escape(place.scene.left_over)}</p>")
        with st.container(key="next", width="content"):
            _link(pages, *ways[0])
    with st.container(key="aside", horizontal=True):
        for way in ways[1:]:
            _link(pages, *way)


def _open(pages: Pages, chapter: str, scene: str, at: str = "", /, **query: str) -> None:
    """A lab, or with no scene the lesson."""
    st.session_state["exchange"].tab.expect_a_link()
    given = {"scene": scene, "at": at, **query}
    st.switch_page(pages[chapter], query_params={name: v for name, v in given.items() if v})


def _link(
    pages: Pages, chapter: Chapter, scene: AnyScene, label: str, query: dict[str, str] | None = None
) -> None:
    st.page_link(pages[chapter.id], label=label, query_params=query or {"scene": scene.id})
