"""One look at a grid: what the reader network says of the lattice points on and around it."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from engine.solitaire.board import FRENCH, Board
from vision import network, window
from vision.arrays import Array, Homography, Image, Points
from vision.grid import Grid, cell_order, project, translation
from vision.photo import Photo

_SHIFTS = sorted(product(range(-2, 3), range(-2, 3)), key=lambda shift: math.hypot(*shift))
_SUREST_LOGIT = 5  # so that no one point decides a board's shape
_ENGLISH_FIRST = 3  # the logits by which French must win: spare pieces lie in corners


@dataclass(frozen=True, eq=False)
class Look:
    """The board is in the middle of the window, turned or mirrored by `symmetry`."""

    board: Board
    symmetry: Homography
    lattice: Homography  # from the window's points to the photo
    picture: Image
    points: Array  # (window.CHANNELS, 9, 9)
    features: Array  # (n, 9, 9)
    in_frame: Array  # (9, 9)

    @cached_property
    def _places(self) -> Array:
        return np.asarray(
            window.window_points(self.board)[cell_order(self.board, np.linalg.inv(self.symmetry))]
        )

    def of_cells(self, values: Array) -> Array:
        """(..., 9, 9) values of the window's points, as (cells, ...)."""
        return values[..., self._places[:, 1], self._places[:, 0]].T

    def logits(self, channel: int) -> Array:
        return self.of_cells(self.points[channel])

    @property
    def offsets(self) -> Points:
        """How far each cell's centre seems to be from its lattice point, in cells."""
        return self.of_cells(self.points[window.OFFSET])

    @property
    def centres(self) -> Points:
        return project(self.lattice, self._places + self.offsets)

    def likeliest_place(self, boards: tuple[Board, ...]) -> tuple[Board, Homography] | None:
        """The board, and its plane in the photo, if the cells seen fit better than this one."""
        evidence = np.clip(self.points[window.IS_CELL], -_SUREST_LOGIT, _SUREST_LOGIT)
        evidence = np.pad(evidence * self.in_frame, 2)

        def support(place: tuple[Board, tuple[int, int]]) -> float:
            x, y = (window.window_points(place[0]) + place[1] + 2).T
            return float(evidence[y, x].sum()) - _ENGLISH_FIRST * (place[0] == FRENCH)

        alike = [board for board in boards if board.triangular == self.board.triangular]
        board, (x, y) = max(product(alike, _SHIFTS), key=support)
        if (board, x, y) == (self.board, 0, 0):
            return None
        margin = window.margin(board)
        return board, self.lattice @ translation(margin + x, margin + y)


def look_at(photo: Photo, grid: Grid, symmetry: Homography | None = None) -> Look:
    symmetry = np.eye(3) if symmetry is None else symmetry
    lattice = window.window_of(grid.board, grid.homography @ symmetry)
    # Warping samples single points, so a much finer photo must be reduced first.
    excess = grid.pitch * photo.to_pixels[0, 0] / (1.25 * window.PIXELS_PER_CELL)
    view = photo.scaled(1 / excess) if excess > 1.2 else photo
    picture = window.rectify(view.pixels, view.to_pixels @ lattice)
    points, features = network.run("reader", picture, "points", "looks")
    places = project(lattice, np.indices((window.POINTS_A_SIDE,) * 2)[::-1].transpose(1, 2, 0))
    in_frame = np.asarray(((places >= 0) & (places < photo.size)).all(axis=2))
    return Look(grid.board, symmetry, lattice, picture, points, features, in_frame)
