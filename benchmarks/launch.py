"""Time from starting the app to its first picture, and its memory, beside a bare Streamlit app."""

import os
import shutil
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import psutil
from playwright.sync_api import Browser

from tools.driving import ROOT, chromium, serving

from .measuring import machine
from .stage import new_page

LAUNCHES = 11


def launch(browser: Browser, script: Path, first_sight: str, bytecode: Path) -> tuple[float, float]:
    """Seconds from starting the process to the first sight, with a cold browser cache; and MB."""
    page = new_page(browser)
    started = time.perf_counter()
    python = [sys.executable, "-X", f"pycache_prefix={bytecode}"]
    with serving([*python, "-m", "streamlit", "run", str(script)]) as server:
        page.goto(server.url, wait_until="commit")
        page.wait_for_function(first_sight)
        seconds = time.perf_counter() - started
        page.locator("[data-test-script-state=notRunning]").wait_for()
        megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
        page.close()
    return seconds, megabytes


def report_launch(browser: Browser) -> None:
    drawn = (
        "[...document.querySelectorAll('div')].some((e) =>"
        " e.shadowRoot?.querySelector('[data-frames]'))"
    )
    with TemporaryDirectory() as folder, patch.dict(os.environ, PYTHONDONTWRITEBYTECODE=""):
        bare, bytecode = Path(folder, "bare.py"), Path(folder, "bytecode")
        bare.write_text("import streamlit as st\nst.title('Hello')\n")
        (bare.parent / ".streamlit").symlink_to(ROOT / ".streamlit")
        ours = partial(launch, browser, ROOT / "streamlit_app.py", drawn, bytecode)
        peer = partial(launch, browser, bare, "document.querySelector('h1')", bytecode)

        def ours_uncompiled() -> tuple[float, float]:
            for package in ("engine", "pages", "sources", "ui"):
                shutil.rmtree(bytecode.joinpath(*ROOT.parts[1:], package))
            return ours()

        ours(), peer()  # the libraries are compiled, as pip leaves them
        runs = np.array([[ours_uncompiled(), peer(), ours()] for _ in range(LAUNCHES)])
    print(f"Launch to first picture on {machine()}, medians of {LAUNCHES} (target: 1.5×, 250 MB)")
    for row, name in (
        (1, "a one-line Streamlit app"),
        (2, "the app"),
        (0, "a clone's first launch"),
    ):
        seconds, megabytes = np.median(runs[:, row], axis=0)
        ratios = runs[:, row, 0] / runs[:, 1, 0]
        against = f"{np.median(ratios):.2f}× ({ratios.min():.2f} to {ratios.max():.2f})"
        print(f"  {name:26}{seconds:5.2f} s  {megabytes:4.0f} MB  {against if row != 1 else ''}")


def report() -> None:
    with chromium() as browser:
        report_launch(browser)
