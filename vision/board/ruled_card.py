"""A card that is ruled seven by seven, with pieces only on the cross, is the English board."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.solitaire.rules.board import ENGLISH, Board
from vision.image.arrays import Array

_SIDE = 7
_FEWEST_RULED, _MOST_RULED = 46, 50  # points
_MOST_SPARES, _FEW_SPARES = 7, 1 / 6  # pieces, and as a share of those on the cross
_MAYBE, _PLAIN = -3, 6  # logits of a point that may be ruled, and of one that plainly is
_ALIKE = 3.5  # logits by which cells of one kind may differ


def ruled_corners(evidence: Array, pieces: Array, known: tuple[Board, ...]) -> Array:
    """A mask of such a card's corners, from the evidence for a cell at each point."""
    ruled, corners = evidence > _MAYBE, np.zeros(evidence.shape, bool)
    if ruled.sum() > _MOST_RULED or any(one.row_lengths == (_SIDE,) * _SIDE for one in known):
        return corners
    counts = sliding_window_view(ruled, (_SIDE, _SIDE)).sum(axis=(2, 3))
    top, left = np.unravel_index(counts.argmax(), counts.shape)
    corners[top : top + _SIDE, left : left + _SIDE] = True
    corners[tuple((np.array(ENGLISH.cells) + np.array([top, left])).T)] = False

    french = np.ptp(np.percentile(evidence[corners].clip(max=_PLAIN), (50, 85))) > _ALIKE
    held, on_cross = evidence[corners & ruled & pieces], evidence[~corners & ruled & pieces]
    is_english = counts.max() >= _FEWEST_RULED and not french and _are_spares(held, on_cross)
    return np.asarray(corners & is_english)


def _are_spares(held: Array, on_cross: Array) -> bool:
    """Taken pieces get left in the corners. They lie across the lines, and so blur their cells."""
    if len(held) <= _FEW_SPARES * len(on_cross):
        return True
    is_blurred = len(on_cross) and np.median(on_cross) - held.mean() > _ALIKE
    return bool(is_blurred and len(held) <= _MOST_SPARES)
