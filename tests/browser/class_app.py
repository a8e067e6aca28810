"""The command, with invented interfaces. What it would have done is written to the file NOTES."""

import gc
import os
import socket
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
from streamlit import net_util

import cli
import sources
from ui.scene.contract import Progress
from ui.session import jobs
from ui.session.scene_state import SceneState


def note(line):
    with Path(os.environ["NOTES"]).open("a") as notes:
        print(line, file=notes)


def refuse_outside(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        note(f"outside: {event} {arguments}")
        raise OSError("The server has no call to reach out.")


def endless(_):
    try:
        while True:
            yield Progress(0, "Training")
            time.sleep(0.01)
    finally:
        note("work stopped")


if __name__ == "__main__":
    from pages.words.race import scene as race

    gc.disable()  # so that only the app's own sweep can free a visitor
    sys.addaudithook(refuse_outside)
    net_util.get_internal_ip = net_util.get_external_ip = lambda: note("outside: a look-up")
    own = SimpleNamespace(family=socket.AF_INET, address="192.0.2.1")
    psutil.net_if_addrs = lambda: {"wlan0": [own]}
    psutil.net_if_stats = lambda: {"wlan0": SimpleNamespace(isup=True)}
    sources.download = lambda name, watch: note(f"download {name}")
    SceneState.__del__ = lambda self: note(f"forgot {self.scene.id}")
    object.__setattr__(race.SCENE, "compute", endless)
    jobs.LEFT_AFTER = 0.2
    sys.stdout = Path(os.environ["NOTES"]).open("a")  # noqa: SIM115
    cli.main()
