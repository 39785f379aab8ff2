"""Settle on where the board lies, by having the reader check and mend each proposal."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.errors import PegsightError
from engine.solitaire.board import Board
from vision import window
from vision.arrays import Array
from vision.cells import Look, look_at
from vision.grid import Grid, faces_camera, fit_homography, plane_points
from vision.network import sigmoid
from vision.photo import Photo
from vision.refusals import blame, refusal

_MOST_LOOKS = 4  # at one proposal
_WELL_AIMED = 0.09  # cells of mean offset
_HOPELESS = 0.2
_ACCEPTABLE = 0.8
_CONVINCING = 0.93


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


def locate(photo: Photo, proposals: Iterable[Grid], boards: tuple[Board, ...]) -> Sighting:
    """The first convincing sighting, or else the best acceptable one; raises if there is none."""
    sightings = []
    for proposal in proposals:
        sightings.append(sighting := _settle(photo, proposal, boards))
        if sighting.agreement > _CONVINCING and sighting.visible.all():
            break
    best = max(sightings, key=lambda s: s.agreement * s.visible.mean() ** 0.1, default=None)
    if fault := _fault(photo, best):
        raise fault
    assert best is not None
    return best


def _fault(photo: Photo, best: Sighting | None) -> PegsightError | None:
    if best is None or best.agreement < 0.5:
        return blame(photo, "no_board")
    if not best.visible.all():
        return refusal("cut_off")
    if best.hidden.sum() >= 2:
        return refusal("hidden")
    return blame(photo, "no_board") if best.agreement < _ACCEPTABLE else None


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
    look, board = sighting.look, sighting.grid.board
    if place := look.likeliest_place(boards):
        return Grid.from_homography(*place)
    seen = sighting.visible & ~sighting.hidden
    if seen.sum() < 8 or np.hypot(*look.offsets[seen].T).mean() < _WELL_AIMED:
        return None
    fitted = fit_homography(plane_points(board)[seen], look.centres[seen])
    return None if fitted is None else Grid.from_homography(board, fitted)
