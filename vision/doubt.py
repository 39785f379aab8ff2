"""Weigh two opinions of a board into a reading, and name the cells to ask about."""

import numpy as np

from vision import window
from vision.appearance import Appearance
from vision.arrays import Array
from vision.cells import Look
from vision.inspection import Inspection
from vision.network import sigmoid
from vision.reading import SURE_LOGIT, SUREST_LOGIT, Reading

_CLEAR_LOGIT = 4.0
_DISSENT_LOGIT = 0.5
_COVERED_LOGIT, _GLARE_LOGIT = -1.0, -3.5  # of being hidden, above which a cell is asked about


def is_clear(look: Look) -> bool:
    return bool((abs(look.logits(window.OCCUPIED)) > _CLEAR_LOGIT).all())


def weigh(look: Look, inspection: Inspection | None, appearance: Appearance | None) -> Reading:
    first = look.logits(window.OCCUPIED)
    if inspection is None:
        return _reading(look, first, np.zeros(len(first), bool), np.zeros((len(first), 0)))
    opinions = np.array([first, inspection.logits])
    verdict = opinions.mean(axis=0)
    if appearance:
        evidence = appearance.evidence(inspection.looks)
        opinions, verdict = (
            opinions + evidence,
            verdict.clip(-SUREST_LOGIT, SUREST_LOGIT) + evidence,
        )
    disputed = (opinions * np.sign(verdict)).min(axis=0) < -_DISSENT_LOGIT
    return _reading(look, verdict, disputed, inspection.looks)


def _reading(look: Look, verdict: Array, disputed: Array, looks: Array) -> Reading:
    covered = look.logits(window.HIDDEN) > np.where(look.burnt_out, _GLARE_LOGIT, _COVERED_LOGIT)
    unsure = (abs(verdict) < SURE_LOGIT) | disputed | covered
    return Reading(look.measured, sigmoid(verdict), tuple(np.flatnonzero(unsure).tolist()), looks)
