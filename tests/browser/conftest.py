import pytest
from playwright.sync_api import expect

from tools import driving

from .looking import LAPTOP, watched

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(browser):
    with driving.serving() as server:
        yield server


@pytest.fixture(scope="session")
def window(browser):
    """Tabs share its cache of Streamlit's scripts. What the app stores belongs to one tab."""
    return browser.new_context(viewport=LAPTOP)


@pytest.fixture
def page(window):
    with watched(window.new_page()) as page:
        yield page


@pytest.fixture
def still_page(page):
    """With reduced motion, so that no time goes on playing."""
    page.emulate_media(reduced_motion="reduce")
    return page


@pytest.fixture
def open_scene(page, server):
    """Opens a scene at rest on its last frame, and returns its stage."""

    def open_scene(chapter, scene):
        page.goto(server.link(chapter, scene))
        driving.come_to_rest(page)
        page.locator("[data-test-script-state=notRunning]").wait_for()
        return driving.ready_stage(page)

    return open_scene
