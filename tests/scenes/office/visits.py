"""Ways to put the office's scenes through their paces."""

from collections import deque
from dataclasses import replace

from ui.session.scene_state import SceneState

SEEDS = range(10)


def result(module, **changes):
    settings = replace(module.SCENE.defaults, **changes)
    return deque(module.compute(settings), 1)[0].snapshot


def visiting(module, **changes):
    visit = SceneState(module.SCENE)
    visit.change(changes)
    return visit


def captions(module, **changes):
    view = visiting(module, **changes).view(120)
    assert not view.error
    return view.picture.captions


def gesture(visit, action, *item, text="", x=0):
    visit.receive({"kind": "edit", "action": action, "item": item, "text": text, "x": x})
    return visit.view(120)
