"""The shapes of boards: those that people own, near misses of them, and what a child may invent."""

import cv2
import numpy as np
from numpy.random import Generator

from engine.solitaire.rules.board import (
    CUSTOM,
    DIAMOND,
    ENGLISH,
    FRENCH,
    MAX_CELLS,
    TRIANGLE,
    WIEGLEB,
    Board,
    board_of,
)
from training.scenes.chance import noise, pick
from vision.board.plane import MOST_SIDE
from vision.image.arrays import Array

_FEWEST_CELLS = 12
_PLUS = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint8)
_Y, _X = np.mgrid[-7:8, -7:8]


def shaped(mask: Array, triangular: bool = False) -> Board:
    points = [(y, x) for y, x in np.argwhere(mask).tolist()]
    if len(points) > MAX_CELLS:  # only to be thrown away
        return Board(CUSTOM, tuple(points), triangular)
    return board_of(points, triangular)


def mask_of(board: Board) -> Array:
    mask = np.zeros((board.height, board.width), np.uint8)
    mask[tuple(np.array(board.cells).T)] = 1
    return mask


def walled_in(board: Board) -> list[tuple[int, int]]:
    """The x and y of points that are no cells, but that their neighbours' lines would outline."""
    mask = np.pad(mask_of(board), 1)
    walled = mask[:-2, 1:-1] & mask[2:, 1:-1] & mask[1:-1, :-2] & mask[1:-1, 2:]
    return [(x, y) for y, x in np.argwhere(walled > mask_of(board)).tolist()]


def triangle(side: int) -> Board:
    return shaped(np.tri(side), triangular=True)


def is_triangle(board: Board) -> bool:
    return board.triangular and board.cells == triangle(board.height).cells


def rectangle(rows: int, columns: int) -> Board:
    return shaped(np.ones((rows, columns)))


def _hexagon(radius: int) -> Array:
    return np.asarray(np.max([abs(_X), abs(_Y), abs(_X - _Y)], axis=0) <= radius)


def _cross(arms: Array) -> Array:
    left, right, up, down = arms + 1
    across = (abs(_Y) <= 1) & (-left <= _X) & (right >= _X)
    return np.asarray(across | ((abs(_X) <= 1) & (-up <= _Y) & (down >= _Y)))


def any_shape(rng: Generator) -> Board:
    kinds = {_classic: 46, _owned: 15, _near_miss: 17, _invented: 22}
    kind = pick(rng, kinds)
    while not _fits(board := kind(rng)):
        pass
    return board


def ragged_shape(rng: Generator) -> Board:
    """With spikes, notches and ponds, so that no cell can be guessed from its neighbours."""
    while True:
        board = pick(rng, {_invented: 3, _owned: 1, _classic: 1})(rng)
        mask = np.pad(mask_of(board), 2)
        points = np.argwhere(cv2.dilate(mask, _PLUS) - cv2.erode(mask, _PLUS))
        for _ in range(rng.integers(1, 8)):
            (top, left), (rows, columns) = rng.choice(points), rng.choice([1, 1, 2, 3], 2)
            mask[top : top + rows, left : left + columns] = 1 - mask[top, left]
        beside = cv2.dilate(mask, _PLUS) > mask
        mask[beside & (rng.random(mask.shape) < pick(rng, {0: 2, 0.08: 2, 0.2: 1}))] = 1
        if mask.any() and _fits(board := shaped(_largest_part(mask), board.triangular)):
            return board


def _fits(board: Board) -> bool:
    """A full seven by seven is left out: without pieces in its corners, it is the English board."""
    count, sides = len(board.cells), (board.height, board.width)
    return _FEWEST_CELLS <= count <= MAX_CELLS and max(sides) <= MOST_SIDE and count != 49


def _classic(rng: Generator) -> Board:
    return pick(rng, {ENGLISH: 64, FRENCH: 20, TRIANGLE: 16})


def _owned(rng: Generator) -> Board:
    return pick(
        rng,
        {
            WIEGLEB: 2,
            DIAMOND: 2,
            triangle(int(rng.integers(6, 9))): 3,
            shaped(_hexagon(int(rng.choice([2, 3, 3, 4]))), triangular=True): 2,
            rectangle(*rng.integers(4, 9, 2)): 1.5,
            rectangle(6, 6): 1,
            shaped(_cross(np.array([2, 3, 3, 2]))): 1,
        },
    )


def _near_miss(rng: Generator) -> Board:
    """These teach that a cell counts by how it looks, and not by where a known board has one."""
    if rng.random() < 0.4:
        return shaped(_cross(rng.choice([1, 2, 3, 4], 4, p=[0.1, 0.57, 0.28, 0.05])))
    board = _classic(rng) if rng.random() < 0.75 else _owned(rng)
    mask = np.pad(mask_of(board), 4)
    for _ in range(rng.integers(1, 5)):
        edge = cv2.dilate(mask, _PLUS) - cv2.erode(mask, _PLUS)
        points = np.argwhere(edge if rng.random() < 0.85 else mask)
        mask[tuple(points[rng.integers(len(points))])] ^= 1
    return shaped(_largest_part(mask), board.triangular)


def _invented(rng: Generator) -> Board:
    triangular = rng.random() < 0.3
    mask = np.zeros(_X.shape, bool)
    if rng.random() < 0.5:
        for _ in range(rng.integers(2, 5)):
            (top, left), (rows, columns) = rng.integers(2, 8, 2), rng.integers(2, 8, 2)
            mask[top : top + rows, left : left + columns] = True
    else:
        away = np.hypot(_X - _Y / 2, _Y * 0.87) if triangular else np.hypot(_X, _Y)
        mask = away + noise(rng, len(_X), 4) * rng.uniform(0.3, 1.4) < rng.uniform(2.2, 4.4)
    if rng.random() < 0.55:
        mask = mask | mask.T if triangular else np.where(_X < 0, mask, mask[:, ::-1])
    if rng.random() < 0.25:  # a pond in the middle
        (top, left), (rows, columns) = rng.integers(5, 8, 2), rng.integers(1, 5, 2)
        mask[top : top + rows, left : left + columns] = False
    mask[3, 7] = True  # never nothing at all
    return shaped(_largest_part(mask), triangular)


def _largest_part(mask: Array) -> Array:
    _, parts = cv2.connectedComponents(mask.astype(np.uint8), connectivity=4)
    return np.asarray(parts == 1 + np.bincount(parts.ravel())[1:].argmax())
