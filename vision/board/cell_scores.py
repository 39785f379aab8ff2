"""What the reader network says of the lattice points on and around a grid."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision import network
from vision.board import window
from vision.board.grid import Grid, project
from vision.board.plane import plane_points
from vision.image.arrays import Array, Image, Points
from vision.image.photo import Photo
from vision.image.sharpness import sharpness

_BURNT_OUT = 225  # of 255, in every colour


@dataclass(frozen=True, eq=False)
class CellScores:
    """The grid is in the middle of the window, turned so that its pieces stand upright."""

    grid: Grid
    turn: Array  # (2, 2), from the window to the grid's plane
    spots: Array  # (cells, 2): the whole x and y of each cell in the window
    picture: Image
    points: Array  # (window.CHANNELS, side, side)
    in_frame: Array  # (side, side)

    def of_cells(self, values: Array) -> Array:
        return window.at_spots(values, self.spots)

    def logits(self, channel: int) -> Array:
        return self.of_cells(self.points[channel])

    def in_photo(self, window_points: Points) -> Points:
        plane = plane_points(self.grid.board)[0] + (window_points - self.spots[0]) @ self.turn.T
        return self.grid.to_photo(plane)

    def averaged(self, other: "CellScores") -> "CellScores":
        """With the mean of two views' maps of cells, wherever the other window reaches."""
        steps = (window.lattice(len(self.in_frame)) - self.spots[0]) @ self.turn.T
        there = (steps @ np.linalg.inv(other.turn).T).round().astype(int) + other.spots[0]
        shared = ((there >= 0) & (there < len(other.in_frame))).all(axis=2)
        points, (x, y) = self.points.copy(), there[shared].T
        for channel in (window.IS_CELL, window.FITS):
            points[channel, shared] = (points[channel, shared] + other.points[channel, y, x]) / 2
        return replace(self, points=points)

    def renumbered(self, grid: Grid) -> "CellScores":
        """For a grid of the same cells, whose plane is turned."""
        order = np.linalg.norm(grid.centres[:, None] - self.grid.centres, axis=2).argmin(axis=1)
        return self.for_grid(grid, self.spots[order])

    def for_grid(self, grid: Grid, spots: Array) -> "CellScores":
        """The same look, for a grid whose cells lie at these spots of the window."""
        plane = plane_points(grid.board)
        turn = np.linalg.lstsq(spots - spots[0], plane - plane[0], rcond=None)[0].T
        return replace(self, grid=grid, turn=turn.round().astype(int), spots=spots)

    @property
    def offsets(self) -> Points:
        """How far each cell's centre seems to be from its lattice point, in cells."""
        return self.of_cells(self.points[window.OFFSET])

    @property
    def visible(self) -> Array:
        return self.of_cells(self.in_frame)

    @property
    def hidden(self) -> Array:
        return np.asarray(self.visible & (self.logits(window.HIDDEN) > 0))

    @property
    def burnt_out(self) -> Array:
        step = window.PIXELS_PER_CELL
        return self.of_cells(self.picture[::step, ::step].min(axis=2) > _BURNT_OUT)

    @cached_property
    def on_board(self) -> Array:
        """Which of the picture's pixels belong to a cell."""
        is_cell = np.zeros_like(self.in_frame)
        is_cell[tuple(self.spots.T[::-1])] = True
        nearest = np.round(np.arange(len(self.picture)) / window.PIXELS_PER_CELL).astype(int)
        return np.asarray(is_cell[np.ix_(nearest, nearest)])

    @property
    def sharpness(self) -> float:
        return sharpness(self.picture, self.on_board)

    @property
    def obstacle(self) -> str | None:
        """The cause of a refusal for what hides cells, if anything does."""
        if not self.hidden.any():
            return None
        return "glare" if self.burnt_out[self.hidden].mean() > 0.5 else "hidden"

    @cached_property
    def measured(self) -> Grid:
        """The grid with its centres where the reader saw them, within their own cells."""
        offsets = np.clip(self.offsets, -0.3, 0.3) * ~self.hidden[:, None]
        return Grid.from_centres(self.grid.board, self.in_photo(self.spots + offsets))


def score_cells(photo: Photo, grid: Grid, turn: Array | None = None) -> CellScores:
    turn = grid.view_turn() if turn is None else turn
    turned = (plane_points(grid.board) @ np.linalg.inv(turn).T).round().astype(int)
    side, shift = window.framed(turned)
    mesh = grid.to_photo((window.lattice(side) - shift) @ turn.T)
    view = photo.for_sampling(grid.pitch / window.PIXELS_PER_CELL)
    picture = window.rectify(view.pixels, project(view.to_pixels, mesh))
    (points,) = network.run("reader", picture, "points")
    in_frame = np.asarray(((mesh >= 0) & (mesh < photo.size)).all(axis=2))
    return CellScores(grid, turn, turned + shift, picture, points, in_frame)
