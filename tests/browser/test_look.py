"""Every scene fits the first screen, and no label overlaps another or is clipped."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from pages import CHAPTERS
from tools.driving import come_to_rest

SCENES = [(chapter.id, scene.id) for chapter in CHAPTERS for scene in chapter.scenes]
TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("chapter", "scene"), SCENES)
def test_the_scene_is_legible_on_the_first_screen(page, open_scene, request, chapter, scene):
    if (chapter, scene) == ("masks", "real"):
        request.getfixturevalue("models")
    stage = open_scene(chapter, scene)
    expect(stage.get_by_label("Frame", exact=True)).to_be_in_viewport(ratio=1)
    for key in ("End", "Home", "ArrowRight"):
        come_to_rest(page, key)
        assert stage.evaluate(TEXT_FAULTS) == []
    page.get_by_text("Now the names").click()
    expect(page.get_by_text("The last column, from Python")).to_be_visible(timeout=20_000)
    expect(page.locator(".katex")).to_have_count(1)


def test_the_stage_follows_the_theme(page, open_scene):
    def brightness(theme):
        page.emulate_media(color_scheme=theme)
        colour = open_scene("pages", "settle").evaluate(
            "(s) => getComputedStyle(s).backgroundColor"
        )
        return sum(map(int, colour[4:-1].split(","))) / 3

    assert brightness("dark") < 50 and brightness("light") > 240
