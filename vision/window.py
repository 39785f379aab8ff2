"""The view that the cell reader takes: nine by nine lattice points, seen from straight above."""

from functools import cache

import cv2
import numpy as np

from engine.solitaire.board import Board
from vision.arrays import Array, Homography, Image
from vision.grid import plane_points, translation

POINTS_A_SIDE = 9
PIXELS_PER_CELL = 32
SIDE = (POINTS_A_SIDE - 1) * PIXELS_PER_CELL + 1
BEYOND_PHOTO = (114, 114, 114)

# What the reader says of each lattice point, by channel. The first three are logits.
IS_CELL, OCCUPIED, HIDDEN, OFFSET = 0, 1, 2, slice(3, 5)
CHANNELS = 5


def margin(board: Board) -> int:
    """The lattice points on each side of a board in the middle of the window."""
    return (POINTS_A_SIDE - board.height) // 2


@cache
def window_points(board: Board) -> Array:
    """(cells, 2) whole x and y of each cell in the window."""
    return np.asarray(plane_points(board) + margin(board), int)


def window_of(board: Board, homography: Homography) -> Homography:
    """From the window's lattice to wherever `homography` takes the board's plane."""
    return homography @ translation(-margin(board), -margin(board))


def rectify(pixels: Image, window: Homography, border: int = cv2.BORDER_CONSTANT) -> Image:
    """The (SIDE, SIDE, 3) picture of a window, given from its lattice to `pixels`."""
    sampling = window @ np.diag([1 / PIXELS_PER_CELL, 1 / PIXELS_PER_CELL, 1])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(pixels, sampling, (SIDE, SIDE), None, flags, border, BEYOND_PHOTO)
