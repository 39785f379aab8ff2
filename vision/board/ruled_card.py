"""A card that is ruled seven by seven, with pieces only on the cross, is the English board."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.solitaire.rules.board import ENGLISH, Board
from vision.image.arrays import Array

_SIDE = 7
_FEWEST_RULED, _MOST_RULED = 46, 50  # points
_MOST_SPARES = 7
_MAYBE, _PLAIN = -3, 6  # logits of a point that may be ruled, and of one that plainly is
_ALIKE = 4  # logits by which corners may differ


def ruled_corners(evidence: Array, pieces: Array, known: tuple[Board, ...]) -> Array:
    """A mask of such a card's corners, from the evidence for a cell at each point."""
    evidence, corners = evidence.clip(max=_PLAIN), np.zeros(evidence.shape, bool)
    ruled = evidence > _MAYBE
    if ruled.sum() > _MOST_RULED or any(one.row_lengths == (_SIDE,) * _SIDE for one in known):
        return corners
    counts = sliding_window_view(ruled, (_SIDE, _SIDE)).sum(axis=(2, 3))
    top, left = np.unravel_index(counts.argmax(), counts.shape)
    corners[top : top + _SIDE, left : left + _SIDE] = True
    corners[tuple((np.array(ENGLISH.cells) + np.array([top, left])).T)] = False

    french = np.ptp(np.percentile(evidence[corners], (50, 85))) > _ALIKE
    held, bare = evidence[corners & ruled & pieces], evidence[corners & ~(ruled & pieces)]
    # Taken pieces get left in the corners. They lie across the lines, and so blur their cells.
    in_play = len(held) > _MOST_SPARES or (len(held) and held.mean() >= bare.mean())
    is_english = counts.max() >= _FEWEST_RULED and not french and not in_play
    return np.asarray(corners & is_english)
