from contextlib import contextmanager

import pytest

from tools import driving


@pytest.fixture(scope="session")
def browser(missing):
    if driving.find_chromium() is None:
        missing(driving.NO_CHROMIUM)
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with driving.serving() as server:
        yield server


@contextmanager
def watched_page(browser, **options):
    """A page that fails on a console error, a traceback or an outside request."""
    page = browser.new_page(viewport={"width": 1280, "height": 720}, **options)
    page.set_default_timeout(20_000)
    faults = []

    def outside(url):
        return not url.startswith(("http://127.0.0.1:", "blob:", "data:"))

    page.route(outside, lambda route: (faults.append(route.request.url), route.abort()))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    yield page
    faults += page.get_by_test_id("stException").all_inner_texts()
    page.close()
    assert not faults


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
