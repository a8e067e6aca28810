"""`make shots`: every scene's last frame at 1280×720, light and dark, into shots/."""

from itertools import filterfalse

from pages import CHAPTERS
from ui.scene.contract import opens_on_an_offer

from .driving import ROOT, chromium, come_to_rest, serving


def main() -> None:
    with serving() as server, chromium() as browser:
        for theme in ("light", "dark"):
            page = browser.new_page(viewport={"width": 1280, "height": 720}, color_scheme=theme)
            for chapter in CHAPTERS:
                for scene in filterfalse(opens_on_an_offer, chapter.scenes):
                    page.goto(server.link(chapter.id, scene.id))
                    come_to_rest(page)
                    page.locator("[data-test-script-state=notRunning]").wait_for()
                    page.wait_for_load_state("networkidle")
                    path = ROOT / "shots" / f"{chapter.id}-{scene.id}-{theme}.png"
                    page.screenshot(path=path)
                    print(path.relative_to(ROOT))


if __name__ == "__main__":
    main()
