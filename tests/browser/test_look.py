"""Every scene fits the first screen, and no label overlaps another or is clipped."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from pages import CHAPTERS
from tools.driving import come_to_rest

TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text(encoding="utf-8")


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.id)
def test_each_scene_is_legible_on_the_first_screen(still_page, server, request, chapter):
    """By its tab, since loading the page anew would take longer than the checks."""
    page = still_page
    page.goto(server.link(chapter.id, chapter.scenes[0].id))
    for scene in chapter.scenes:
        if scene.offline:
            request.getfixturevalue("models")
        if scene is not chapter.scenes[0]:
            page.locator(".st-key-tabs").get_by_role("link", name=scene.title, exact=True).click()
        shown = page.locator(f".st-key-stage-{chapter.id}-{scene.id}")
        shown.locator("[data-frames][aria-busy=false]").wait_for(timeout=120_000)
        page.locator("[data-test-script-state=notRunning]").wait_for()
        page.get_by_role("heading", level=1).click()
        expect(shown.get_by_label("Frame", exact=True)).to_be_in_viewport(ratio=1)
        for key in ("End", "Home", "ArrowRight"):
            come_to_rest(page, key)
            assert shown.get_by_test_id("stage").evaluate(TEXT_FAULTS) == [], (scene.id, key)
        page.get_by_text("Now the names").click()
        expect(page.get_by_text("The last column, from Python")).to_be_visible(timeout=20_000)
        expect(page.locator(".katex-display")).to_have_count(1)
        page.get_by_role("heading", level=1).scroll_into_view_if_needed()


def test_the_stage_follows_the_theme(page, open_scene):
    def brightness(theme):
        page.emulate_media(color_scheme=theme)
        colour = open_scene("pages", "settle").evaluate(
            "(s) => getComputedStyle(s).backgroundColor"
        )
        return sum(map(int, colour[4:-1].split(","))) / 3

    assert brightness("dark") < 50 and brightness("light") > 240
