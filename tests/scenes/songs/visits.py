"""Opening a Songs scene, and touching it as a reader would."""

import json

from pages.songs import CHAPTER
from ui.draw.payload import pack_picture
from ui.session.scene_state import SceneState

SCENES = {scene.id: scene for scene in CHAPTER.scenes}
SEEDS = range(10)


def visiting(scene, **changes):
    visit = SceneState(SCENES[scene])
    visit.change(changes)
    return visit


def seen(visit):
    view = visit.view(120)
    assert not view.error
    json.dumps(pack_picture(view.picture), allow_nan=False)
    return visit.shown[0], view.picture


def show(scene, tried=None, **changes):
    visit = visiting(scene, **changes)
    if tried is not None:
        visit.try_this(visit.scene.tries[tried])
    return seen(visit)


def act(visit, action, *item, **more):
    visit.receive({"kind": "edit", "action": action, "item": item, **more})
    return seen(visit)
