import pytest
from playwright.sync_api import expect

from tools import driving

from .looking import watched_page

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(browser):
    with driving.serving() as server:
        yield server


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page


@pytest.fixture
def still_page(browser):
    """With reduced motion, so that no time goes on playing."""
    with watched_page(browser, reduced_motion="reduce") as page:
        yield page


@pytest.fixture
def open_scene(page, server):
    """Opens a scene at rest on its last frame, and returns its stage."""

    def open_scene(chapter, scene):
        page.goto(server.link(chapter, scene))
        driving.come_to_rest(page)
        page.locator("[data-test-script-state=notRunning]").wait_for()
        return driving.ready_stage(page)

    return open_scene
