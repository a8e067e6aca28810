"""The static site on a first visit, from a host on loopback that compresses nothing."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, expect

from pages import CHAPTERS
from tools.driving import ROOT, chromium, come_to_rest, mark, ready_stage
from tools.static_host import StaticHost, static_host
from ui.scene.chapter import places_in
from ui.session.replaying import lacking

from .gestures import DRAGS, time_drag_and_click
from .stage import new_page

VISITS = 5
FIRST_PAGES = ("", "words/", "swap/", "masks/?scene=weigh", "?present=1&talk=lecture&slide=0")
LIVE = "html[data-python=live]"
# Each moment in ms since the visit began, with the bytes that had arrived by then.
NOTE_MOMENTS = """
window.moments = {};
performance.setResourceTimingBufferSize(1000);
new MutationObserver(() => {
  const seen = {picture: "[data-frames]", live: "html[data-python=live]"};
  for (const [name, selector] of Object.entries(seen))
    if (document.querySelector(selector)) moments[name] ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-frames", "data-python"]});
"""
BYTES_BY_FIRST_PICTURE = """performance.getEntries()
  .filter((each) => each.encodedBodySize && each.startTime < moments.picture)
  .reduce((sum, each) => sum + each.encodedBodySize, 0)"""


@contextmanager
def built_site() -> Iterator[Path]:
    if folder := os.environ.get("COMPANY_SITE"):
        yield Path(folder)
        return
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        subprocess.run([sys.executable, ROOT / "cli.py", "site", folder], check=True)
        print(f"Built in {time.perf_counter() - started:.0f} s")
        yield Path(folder)


def first_visit(browser: Browser, site: StaticHost, path: str) -> tuple[float, ...]:
    page = browser.new_page(viewport={"width": 1280, "height": 720}, service_workers="block")
    page.add_init_script(NOTE_MOMENTS)
    site.sent.clear()
    page.goto(f"{site.url}/{path}", wait_until="commit")
    page.locator(LIVE).wait_for(timeout=60_000)
    moments, early = page.evaluate("moments"), page.evaluate(BYTES_BY_FIRST_PICTURE)
    sent = sum(size for _, size in site.sent)
    page.close()
    return moments["picture"] / 1000, early / 1000, moments["live"] / 1000, sent / 1e6


def report_visits(browser: Browser, site: StaticHost) -> None:
    print(f"A first visit, median of {VISITS} (targets: 1 s and 500 kB; 6 s and 15 MB)")
    for path in FIRST_PAGES:
        visits = [first_visit(browser, site, path) for _ in range(VISITS)]
        picture, early, live, sent = map(median, zip(*visits, strict=True))
        print(
            f"  /{path:32} picture {picture:4.2f} s {early:4.0f} kB   live {live:4.1f} s"
            f" {sent:4.1f} MB"
        )


def report_early_edit(browser: Browser, site: StaticHost) -> None:
    page = new_page(browser)
    page.goto(f"{site.url}/masks/?scene=weigh", wait_until="commit")
    page.locator(".controls [type=range]").first.press("End")
    made, state = page.evaluate("[performance.now(), document.documentElement.dataset.python]")
    page.wait_for_url("**edits=**")
    applied = page.evaluate("performance.now()")
    print(f"An edit at {made / 1000:.1f} s, with Python {state}, shows at {applied / 1000:.1f} s")
    page.close()


def open_live(page: Page, site: StaticHost, path: str, scene: str) -> None:
    page.goto(f"{site.url}{path.rstrip('/')}/?scene={scene}")
    page.locator(LIVE).wait_for(timeout=60_000)
    come_to_rest(page)


def report_gestures(page: Page, site: StaticHost) -> None:
    print("Gesture to new picture in ms: median (90th percentile) (target for a drag: 50)")
    for chapter, scene, dragged, answer in DRAGS:
        open_live(page, site, "/" if chapter == CHAPTERS[0].id else f"/{chapter}", scene)
        drag, click = time_drag_and_click(page, mark(page, *dragged), mark(page, *answer))
        print(f"  {chapter + ' ' + scene:16}drag {drag}   button {click}")


def report_training(page: Page, site: StaticHost) -> None:
    print("Seconds from a new seed to the finished picture (target: 5)")
    for place in places_in(CHAPTERS):
        scene = place.scene
        seeded = any(spec.kind == "seed" for _, spec in scene.defaults.in_use())
        if lacking(scene, scene.defaults) or not seeded:
            continue
        open_live(page, site, place.path, scene.id)
        seed = page.locator(".controls .seed-field button").first
        before, started = page.url, time.perf_counter()
        seed.dispatch_event("click")
        expect(page).not_to_have_url(before, timeout=60_000)
        ready_stage(page)
        print(f"  {place.key:20}{time.perf_counter() - started:5.1f}")


def report() -> None:
    with built_site() as folder, static_host(folder) as site, chromium() as browser:
        report_visits(browser, site)
        report_early_edit(browser, site)
        page = new_page(browser)
        report_gestures(page, site)
        report_training(page, site)
