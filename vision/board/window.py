"""The view that the cell reader takes: a square of lattice points, seen from straight above."""

from functools import cache

import cv2
import numpy as np

from vision.image.arrays import Array, Image, Points

PIXELS_PER_CELL = 32
_LEAST_SIDE = 9  # small boards have tall pegs, which lean far out
BEYOND_PHOTO = (114, 114, 114)

# What the reader says of each lattice point, by channel. All but the last are logits.
# FITS: that this is a board, and the window lies on its lattice. The others take that as given,
# or one doubt about the whole would count as a doubt about each cell.
IS_CELL, OCCUPIED, HIDDEN, TRIANGULAR, FITS, OFFSET = 0, 1, 2, 3, 4, slice(5, 7)
CHANNELS = 7


def framed(points: Points) -> tuple[int, Array]:
    """The side of a window with a point to spare all round these, and the shift into its middle."""
    low, spans = points.min(axis=0), np.ptp(points, axis=0)
    side = max(round(spans.max()) + 3, _LEAST_SIDE)
    return side, np.asarray((side - 1 - spans.round()) // 2 - low).round().astype(int)


def lattice(side: int) -> Array:
    """(side, side, 2): the x and y of each point."""
    return np.indices((side, side))[::-1].transpose(1, 2, 0)


def at_spots(values: Array, spots: Array) -> Array:
    """(..., side, side) values as (spots, ...). A spot beyond the window gets the nearest."""
    x, y = spots.clip(0, values.shape[-1] - 1).T
    return values[..., y, x].T


@cache
def _between(side: int) -> Array:
    """(pixels, side): each pixel's share in the points on either side of it."""
    pixels = np.arange((side - 1) * PIXELS_PER_CELL + 1) / PIXELS_PER_CELL
    return np.asarray(np.maximum(1 - abs(pixels[:, None] - np.arange(side)), 0), np.float32)


def rectify(pixels: Image, mesh: Array, border: int = cv2.BORDER_CONSTANT) -> Image:
    """The picture of a window whose `lattice` lies at `mesh` in the pixels."""
    between = _between(len(mesh))
    x, y = between @ mesh.transpose(2, 0, 1).astype(np.float32) @ between.T
    return cv2.remap(pixels, x, y, cv2.INTER_LINEAR, None, border, BEYOND_PHOTO)
