"""Running Python that is kept as text: an exported script, and the scene in the docs."""

import builtins
import re
import sys
from functools import lru_cache
from pathlib import Path
from types import ModuleType, SimpleNamespace

import engine
import sources


def exported(package):
    """A script must keep working, so it may use only the names that are promised."""
    return SimpleNamespace(**{name: getattr(package, name) for name in package.__all__})


@lru_cache(16)
def lines_of(script):
    """What an exported script prints. The library is lent under its installed name."""
    library, printed = SimpleNamespace(engine=exported(engine), sources=exported(sources)), []

    def importing(name, *rest):
        return library if name == "company_you_keep" else __import__(name, *rest)

    lent = {"__import__": importing, "print": lambda *values, sep: printed.extend(values)}
    exec(script, {"__builtins__": vars(builtins) | lent})
    return [str(line).rpartition(": ")[::2] for line in printed]


def printed_by(script):
    return [float(number) for _, number in lines_of(script)]


def documented_scene():
    page = (Path(__file__).parents[2] / "docs" / "adding-a-scene.md").read_text(encoding="utf-8")
    source = re.search(r"## A whole scene.*?```python\n(.*?)```", page, re.DOTALL)[1]
    assert source.count("\n") <= 80
    module = sys.modules["documented_scene"] = ModuleType("documented_scene")
    exec(source, vars(module))
    return module.SCENE
