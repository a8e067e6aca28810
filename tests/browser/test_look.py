"""Every scene fits the first screen, and is legible and accessible, and exports its picture."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from pages import CHAPTERS
from tools.driving import come_to_rest

from .looking import TEXT_FAULTS, exported, serious_faults


def check_stills(page, shown, folder):
    texts = shown.locator(".panels [data-mark]:not([data-mark=hint]) text").locator("visible=true")
    on_stage = set(texts.all_text_contents())
    shown.get_by_role("button", name="Share", exact=True).click()
    drawing = ElementTree.parse(exported(page, "SVG", folder))
    assert on_stage <= {text.text for text in drawing.iterfind(".//{*}text")}
    assert len(Image.open(exported(page, "PNG", folder)).getcolors(10**6)) > 100
    page.keyboard.press("Escape")


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.id)
def test_each_scene_is_legible_on_the_first_screen(still_page, server, request, chapter, tmp_path):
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
        assert serious_faults(page) == [], scene.id
        check_stills(page, shown, tmp_path)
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
