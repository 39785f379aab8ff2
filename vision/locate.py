"""Settle on where the board lies, by having the reader check and mend each proposal."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from engine.solitaire.board import ENGLISH, FRENCH, Board
from vision import window
from vision.arrays import Array
from vision.cells import Look, look_at
from vision.grid import Grid, faces_camera, fit_homography, plane_points, project
from vision.network import sigmoid
from vision.photo import Photo
from vision.refusals import blame, refusal, which_board

_MOST_LOOKS = 5  # at one proposal
_MOST_PROPOSALS = 8
_FEWEST_SEEN = 8
_AT_REST = 0.04  # cells by which a refit would move the grid, on average
_WELL_AIMED = 0.07
_HOPELESS = 0.2
_ACCEPTABLE = 0.94
_ACCEPTABLE_IF_NAMED = 0.85
_CONVINCING = 0.96
_DOUBTFUL = 0.06
_FAR = 0.2  # cells, on average
_FRENCH_ONLY = [n for n, cell in enumerate(FRENCH.cells) if cell not in ENGLISH.cells]
_UNDECIDED = 0.2, 0.75  # the chance, on average, that those are cells


@dataclass(frozen=True, eq=False)
class Sighting:
    grid: Grid
    look: Look

    @property
    def visible(self) -> Array:
        return self.look.of_cells(self.look.in_frame)

    @property
    def hidden(self) -> Array:
        return np.asarray(self.visible & (self.look.logits(window.HIDDEN) > 0))

    @property
    def agreement(self) -> float:
        """From 0 to 1: the overlap of the cells that the reader sees with those of the grid."""
        is_cell = sigmoid(self.look.points[window.IS_CELL]) * self.look.in_frame
        on_board = self.look.of_cells(is_cell).sum()
        least = 0.4 * len(self.visible)  # a corner of anything looks like a corner of a board
        return float(on_board / (max(self.visible.sum(), least) + is_cell.sum() - on_board))

    @property
    def shape_in_doubt(self) -> bool:
        x, y = window.window_points(FRENCH)[_FRENCH_ONLY].T
        chance = sigmoid(self.look.points[window.IS_CELL, y, x]).mean()
        return not self.grid.board.triangular and bool(_UNDECIDED[0] < chance < _UNDECIDED[1])

    @cached_property
    def refitted(self) -> Grid:
        """The grid through the centres that the reader saw."""
        board, seen = self.grid.board, self.visible & ~self.hidden
        if seen.sum() < _FEWEST_SEEN:
            return self.grid
        fitted = fit_homography(plane_points(board)[seen], self.look.centres[seen])
        return self.grid if fitted is None else Grid.from_homography(board, fitted)

    @property
    def drift(self) -> float:
        moved = project(np.linalg.inv(self.grid.homography), self.refitted.centres)
        return float(np.hypot(*(moved - plane_points(self.grid.board))[self.visible].T).mean())

    @property
    def merit(self) -> float:
        """Agreement, less for a grid that has not come to rest."""
        return self.agreement - 3 * max(self.drift - _WELL_AIMED, 0) if self.visible.any() else 0

    @property
    def convincing(self) -> bool:
        return self.merit > _CONVINCING and bool(self.visible.all())

    @property
    def doubts(self) -> Array:
        """Each cell's chance of being misread."""
        return sigmoid(-abs(self.look.logits(window.OCCUPIED)))


def locate(photo: Photo, proposals: Iterable[Grid], boards: tuple[Board, ...]) -> Sighting:
    """The best sighting; raises if none is acceptable.

    From a poor proposal the reader can come to rest on a skewed grid, and think well of it. So
    a sighting that moved far, or leaves cells in doubt, gets a second opinion.
    """
    sightings = []
    for proposal in islice(proposals, _MOST_PROPOSALS):
        sightings.append(sighting := _settle(photo, proposal, boards))
        plain = sighting.doubts.max() < _DOUBTFUL and _gap(proposal, sighting.grid) < _FAR
        if sighting.convincing and (plain or sum(s.convincing for s in sightings) > 1):
            break
    best = max(sightings, key=_preference, default=None)
    named = len(boards) == 1
    found = _accepted(photo, best, _ACCEPTABLE_IF_NAMED if named else _ACCEPTABLE)
    if found.shape_in_doubt and not named:
        raise which_board()
    return found


def _gap(one: Grid, other: Grid) -> float:
    return float(one.gaps_to(other).mean() / other.pitch)


def _preference(sighting: Sighting) -> float:
    return float((sighting.merit - sighting.doubts.mean()) * sighting.visible.mean() ** 0.1)


def _accepted(photo: Photo, best: Sighting | None, least_merit: float) -> Sighting:
    if best and best.agreement > 0.5 and best.hidden.sum() >= 2:
        raise blame(photo, "hidden")
    if best is None or best.merit < least_merit:
        raise blame(photo, "no_board")
    if not best.visible.all():
        raise refusal("cut_off")
    return best


def _settle(photo: Photo, grid: Grid, boards: tuple[Board, ...]) -> Sighting:
    """Move the grid to where the reader sees cells, until it stays put."""
    for _ in range(_MOST_LOOKS):
        sighting = Sighting(grid, look_at(photo, grid))
        better = _improved(sighting, boards) if sighting.agreement > _HOPELESS else None
        if better is None or not faces_camera(better.homography, plane_points(better.board)):
            break
        grid = better.upright()
    return sighting


def _improved(sighting: Sighting, boards: tuple[Board, ...]) -> Grid | None:
    if place := sighting.look.likeliest_place(boards):
        return Grid.from_homography(*place)
    return sighting.refitted if sighting.drift > _AT_REST else None
