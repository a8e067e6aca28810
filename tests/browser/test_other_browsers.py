import pytest

from .smoke import STAGE, smoke

pytestmark = pytest.mark.slow


def test_a_lesson_a_drag_and_a_talk(other_browser, server, tmp_path):
    smoke(other_browser, server.url, tmp_path)


@pytest.mark.parametrize(
    ("other_browser", "maps"), [("firefox", 0), ("webkit", 1)], indirect=["other_browser"]
)
def test_firefox_gets_no_import_map_which_can_keep_a_page_loading(other_browser, maps, server):
    other_browser.go(server.link("masks", "weigh"))
    other_browser.wait_for(STAGE)
    assert other_browser.evaluate("document.querySelectorAll('[type=importmap]').length") == maps
