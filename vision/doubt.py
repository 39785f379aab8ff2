"""Weigh several looks at one board into a reading, and name the cells to ask about."""

import numpy as np

from vision import window
from vision.arrays import Array
from vision.cells import Look
from vision.grid import Grid
from vision.network import sigmoid
from vision.reading import Appearance, Reading

_CLEAR_LOGIT = 5.0  # every cell beyond this needs no further look
_SURE_LOGIT = 2.7  # a confidence of 0.94
_MAYBE_HIDDEN_LOGIT = -1.0
_LIKENESS_GAIN = 25.0  # logits for each unit by which a cell is more like one kind than the other
_MOST_FROM_LIKENESS = 6.0


def is_clear(looks: list[Look]) -> bool:
    return bool((abs(_logits(looks, window.OCCUPIED)) > _CLEAR_LOGIT).all())


def weigh(grid: Grid, looks: list[Look], appearance: Appearance | None) -> Reading:
    features = np.mean([look.of_cells(look.features) for look in looks], axis=0)
    features /= np.linalg.norm(features, axis=1, keepdims=True) + 1e-9
    verdict = _logits(looks, window.OCCUPIED)
    if appearance:
        verdict = verdict + _likeness(features, appearance)
    hidden = _logits(looks, window.HIDDEN) > _MAYBE_HIDDEN_LOGIT
    unsure = (abs(verdict) < _SURE_LOGIT) | hidden
    return Reading(grid, sigmoid(verdict), tuple(np.flatnonzero(unsure).tolist()), features)


def _logits(looks: list[Look], channel: int) -> Array:
    """The mean of the looks, so that where they disagree, little confidence is left."""
    return np.asarray(np.mean([look.logits(channel) for look in looks], axis=0))


def _likeness(features: Array, appearance: Appearance) -> Array:
    """Evidence for a piece, from the confirmed cells that each cell most resembles."""
    if not len(appearance.pieces) or not len(appearance.empties):
        return np.zeros(len(features))
    piece, empty = (
        (features @ known.T).max(axis=1) for known in (appearance.pieces, appearance.empties)
    )
    return np.asarray(
        np.clip(_LIKENESS_GAIN * (piece - empty), -_MOST_FROM_LIKENESS, _MOST_FROM_LIKENESS)
    )
