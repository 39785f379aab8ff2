"""A second way to read a token, for when a toy touches both of its marks.

The detector needs a mark's whole outline. Correlating every token, at every place and angle within
one square, needs only most of its modules.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from engine.animals.position import Animal
from vision.animals.marks import MARK_OFFSET, MARK_SIZE, TOKENS, pattern
from vision.arrays import Array

VIEW_SQUARES = 2
VIEW_PIXELS = 80  # a square

_SHIFTS = np.arange(-20, 21, 2)  # pixels
_ANGLES = np.radians(np.arange(0, 180, 4))  # the pair of marks is the same after half a turn
_LIKELY, _CERTAIN, _CLEAR_LEAD = 0.62, 0.7, 0.07


class Match(NamedTuple):
    animal: Animal
    sure: bool


def match_token(view: Array, mark_size: float) -> Match | None:
    """The token in the middle of a grey view from above, given a mark's width in squares."""
    offsets, templates = _templates()
    smooth = cv2.GaussianBlur(view, (0, 0), 0.7)
    shifts = np.dstack(np.meshgrid(_SHIFTS, _SHIFTS)).reshape(-1, 1, 2) + (len(view) - 1) / 2
    scores = np.zeros(len(TOKENS))
    for cos, sin in zip(np.cos(_ANGLES), np.sin(_ANGLES), strict=True):
        turned = offsets @ np.array([[cos, sin], [-sin, cos]]) * mark_size * VIEW_PIXELS
        x, y = np.moveaxis(shifts + turned, -1, 0).astype(np.float32, order="C")
        marks = cv2.remap(smooth, x, y, cv2.INTER_LINEAR).reshape(len(shifts), 2, -1)
        correlations = (_standardised(marks) @ templates.T).mean(axis=1)
        scores = np.maximum(scores, correlations.max(axis=0))
    second, best = np.sort(scores)[-2:]
    if best < _LIKELY:
        return None
    return Match(TOKENS[scores.argmax()], bool(best > _CERTAIN and best - second > _CLEAR_LEAD))


@cache
def _templates() -> tuple[Array, Array]:
    """Where the modules of both marks lie (128, 2), in mark widths, and each token's (18, 64).

    The white ring around a mark counts as one more ring of modules.
    """
    whites = np.array([~np.pad(pattern(animal), 1) for animal in TOKENS])
    line = (np.arange(8) - 3.5) / 6 - MARK_OFFSET / MARK_SIZE
    first = np.dstack(np.meshgrid(line, line)).reshape(-1, 2)
    return np.vstack([first, -first]), _standardised(whites.reshape(len(TOKENS), -1))


def _standardised(values: Array) -> Array:
    centred = values.astype(np.float32)
    centred -= centred.mean(axis=-1, keepdims=True)
    unit: Array = centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-3)
    return unit
