"""Weigh two opinions of a board into a reading, and name the cells to ask about."""

import numpy as np

from vision import window
from vision.appearance import Appearance
from vision.cells import Look
from vision.inspection import Inspection
from vision.network import sigmoid
from vision.reading import SURE_LOGIT, Reading

MOST_UNSURE = 6
_CLEAR_LOGIT = 4.0
_MAYBE_HIDDEN_LOGIT = -1.0


def is_clear(look: Look) -> bool:
    return bool((abs(look.logits(window.OCCUPIED)) > _CLEAR_LOGIT).all())


def weigh(look: Look, inspection: Inspection | None, appearance: Appearance | None) -> Reading:
    verdict = look.logits(window.OCCUPIED)
    looks = np.zeros((len(verdict), 0))
    if inspection:
        verdict, looks = (verdict + inspection.logits) / 2, inspection.looks
    unsure = (abs(verdict) < SURE_LOGIT) | (look.logits(window.HIDDEN) > _MAYBE_HIDDEN_LOGIT)
    return Reading(look.measured, sigmoid(verdict), tuple(np.flatnonzero(unsure).tolist()), looks)
