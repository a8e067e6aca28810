"""`make shots`: a sheet of each scene's steps for each screen, in shots/, and its text's faults."""

import argparse
from collections import defaultdict
from typing import Any

from ui.scene.contract import can_run
from ui.scene.settings import Settings

from .driving import ROOT, chromium
from .easel import SCREENS, Easel, contact_sheet
from .moments import chosen, picture_of


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.shots", description=__doc__)
    parser.add_argument("scenes", nargs="*", help="such as masks, or masks-weigh")
    parser.add_argument("--dark", action="store_true")
    given = parser.parse_args()
    results: defaultdict[str, dict[Settings, Any]] = defaultdict(dict)
    (folder := ROOT / "shots").mkdir(exist_ok=True)
    with chromium() as browser:
        easel = Easel(browser)
        for place in chosen(given.scenes):
            if not can_run(place.scene):
                continue
            picture = picture_of(place.scene, place.scene.defaults, results[place.key])
            for screen in SCREENS:
                packed = easel.show(picture, screen, place.accent, dark=given.dark)
                path = folder / f"{place.key}-{screen}{'-dark' if given.dark else ''}.png"
                contact_sheet([*easel.stills(picture, packed)]).save(path)
                print(path.relative_to(ROOT), *easel.faults(), sep="\n  ")


if __name__ == "__main__":
    main()
