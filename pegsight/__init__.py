"""Point a camera at a peg solitaire board and see the next jump.

>>> import pegsight
>>> solution = pegsight.solve("latin-cross")
>>> solution.winnable, str(solution)
(True, '45-25, 43-45, 55-35, 25-45, 46-44')

Each name is imported on first use, so that the command line starts quickly.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.advice import Advice
    from engine.errors import PegsightError
    from engine.solitaire.position import Position
    from engine.solitaire.solution import Solution
    from pegsight.api import hint, read, solve
    from vision.reading import Reading

__all__ = ["Advice", "PegsightError", "Position", "Reading", "Solution", "hint", "read", "solve"]

_HOMES = {
    "Advice": "companion.advice",
    "PegsightError": "engine.errors",
    "Position": "engine.solitaire.position",
    "Reading": "vision.reading",
    "Solution": "engine.solitaire.solution",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES.get(name, "pegsight.api")), name)


def __dir__() -> list[str]:
    return __all__
