"""The app opens a browser, unless it is headless."""

import os
import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from tools.driving import FROM_THE_CLONE, serving

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")


def test_a_browser_is_opened_unless_headless(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    for name in ("xdg-open", "open"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with serving() as headless:
        build_opener(ProxyHandler({})).open(headless.url).close()  # it has started in full
        with serving(FROM_THE_CLONE, headless=False) as server:
            deadline = time.monotonic() + 60
            while not (opened.exists() and opened.read_text()):
                assert time.monotonic() < deadline
                time.sleep(0.05)
    assert opened.read_text().split() == [server.url]
