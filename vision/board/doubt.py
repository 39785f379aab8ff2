"""Weigh the opinions of a board into a reading, and name the cells to ask about."""

import numpy as np

from vision.board import window
from vision.board.appearance import Appearance
from vision.board.cell_scores import CellScores
from vision.board.grid import Grid
from vision.board.opinions import Opinions
from vision.board.reading import SURE_LOGIT, SUREST_LOGIT, Reading, marked, most_unsure
from vision.image.arrays import Array
from vision.network import sigmoid

_CLEAR_LOGIT = {1: 3.0, 2: 1.0}  # by how many networks have to be as sure
_PIECES_FIRST = 0.5  # training shows more paint that looks like a piece than life does
_DISSENT_LOGIT, _SETTLED_LOGIT = 2.0, 1.0
_FAINT_LOGIT = 4
_FAINT_TO_BOTH, _FAINT_TO_ONE = 0.45, 0.3  # shares of the usual piece's logit
_MOST_ODD, _ODD_SHARE = 4, 0.6  # cells, and of the usual cell's logit
_COVERED_LOGIT, _GLARE_LOGIT = -1.0, -3.5  # of being hidden, above which a cell is asked about


def is_clear(opinions: Opinions) -> bool:
    """Whether a further look could hardly change the reading."""
    logits = opinions.logits
    sure = abs(logits.mean(axis=0) + _PIECES_FIRST) >= SURE_LOGIT
    return bool(sure.all() and (logits * np.sign(logits[0]) > _CLEAR_LOGIT[len(logits)]).all())


def weigh(scores: CellScores, opinions: Opinions, appearance: Appearance | None = None) -> Reading:
    logits = opinions.logits + _PIECES_FIRST
    verdict, evidence = logits.mean(axis=0), np.zeros(logits.shape[1])
    if appearance and opinions.embeddings.size:
        evidence = appearance.evidence(opinions.embeddings)
        logits, verdict = logits + evidence, verdict.clip(-SUREST_LOGIT, SUREST_LOGIT) + evidence
    # A dispute about a cell's looks is over once the player has settled it for its like.
    disputed = (logits * np.sign(verdict)).min(axis=0) < -_DISSENT_LOGIT
    disputed &= evidence * np.sign(verdict) < _SETTLED_LOGIT
    covered = scores.logits(window.HIDDEN) > np.where(
        scores.burnt_out, _GLARE_LOGIT, _COVERED_LOGIT
    )
    doubted = (
        (abs(verdict) < SURE_LOGIT)
        | disputed
        | covered
        | _faint(verdict, verdict > 0, _FAINT_TO_BOTH)
    )
    with_odd = doubted | _faint_kind(logits, verdict) | _odd_ones(logits, verdict, scores.grid)
    unsure = marked(with_odd if with_odd.sum() <= most_unsure(len(verdict)) else doubted)
    return Reading(scores.measured, sigmoid(verdict), unsure, opinions.embeddings, marked(covered))


def _faint(logits: Array, pieces: Array, share: float) -> Array:
    """Where the other pieces are plain to see, one that barely passes may be a knot or a stain."""
    usual = np.median(logits[pieces]) if pieces.any() else 0
    return np.asarray(pieces & (logits < min(_FAINT_LOGIT, share * usual)))


def _faint_kind(logits: Array, verdict: Array) -> Array:
    """Several pieces that the inspector barely sees may be a kind of hole that no render shows."""
    faint = _faint(logits[-1], verdict > 0, _FAINT_TO_ONE)
    return np.asarray(faint & (faint.sum() > 1))


def _odd_ones(logits: Array, verdict: Array, grid: Grid) -> Array:
    """No game leaves a board all full or all bare, so the cells least like the rest may differ."""
    usual = np.median(abs(logits), axis=1, keepdims=True) + 1e-6
    shares = (logits * np.sign(verdict) / usual).min(axis=0)
    weakest = shares <= np.sort(shares)[_MOST_ODD - 1]
    odd = weakest & (shares < _ODD_SHARE) & (abs(verdict) < 2 * SURE_LOGIT)
    if grid.board.centre is not None and (verdict > 0).all() and not grid.seen_from_above:
        odd[grid.board.centre] = True  # most games begin with a gap there, which a piece may hide
    return np.asarray(odd & (np.ptp(np.sign(verdict)) == 0))
