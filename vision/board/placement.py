"""Have the reader check one grid, and mend its shape and its place until the two agree."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.board import window
from vision.board.cell_scores import CellScores, score_cells
from vision.board.grid import Grid
from vision.board.plane import lattice_steps, plane_points
from vision.board.ruled_card import ruled_corners
from vision.board.shape import Shape, ShapePrior
from vision.image.arrays import Array
from vision.image.photo import Photo
from vision.network import sigmoid

_MOST_LOOKS = 5
_MOST_UNSEEN = 2  # points beside a board: its corners may come near the photo's edge
_HOPELESS, _PROMISING = 0.2, 0.85  # agreements: not worth mending, and worth a second view
_AT_REST = 0.055  # cells by which a refit would move the grid, on average
_FLAT = 0.07  # cells by which the centres leave a plane, on average
_FIT_TRUST = 0.5  # a grid that is nearly right is rare in training, and passes too easily
_SUREST = 12  # in logits, the most that one point can say
_CLEAR_LEAD, _PLAIN_LEAD = 3.5, 5  # of the likeliest shape: to be taken, and to need no second view


@dataclass(frozen=True, eq=False)
class Placement:
    scores: CellScores
    prior: ShapePrior

    @property
    def grid(self) -> Grid:
        return self.scores.grid

    @property
    def is_known(self) -> bool:
        return self.grid.board in self.prior.boards

    @cached_property
    def evidence(self) -> Array:
        """For a cell at each point of the window. Next to none, where the point is not seen."""
        points = self.scores.points
        evidence = points[window.IS_CELL].clip(-_SUREST, _SUREST)
        evidence = np.where(points[window.HIDDEN] * (evidence > 0) > 0, 0.1, evidence)
        evidence = np.where(self.scores.in_frame, evidence, -_SUREST)
        evidence[ruled_corners(evidence, points[window.OCCUPIED] > 0, self.prior.boards)] = -_SUREST
        return np.where(self.scores.in_frame, evidence, -0.01)

    @cached_property
    def _likeliest(self) -> tuple[Shape | None, float]:
        return self.prior.likeliest(self.evidence, self.grid.board.triangular, self.scores.in_frame)

    @cached_property
    def agreement(self) -> float:
        """From 0 to 1: the overlap of the cells that the reader sees with those of the grid."""
        scores = self.scores
        is_cell = sigmoid(np.where(self.evidence > 0, scores.points[window.IS_CELL], self.evidence))
        is_cell *= sigmoid(scores.points[window.FITS] * _FIT_TRUST) * scores.in_frame
        on_board = scores.of_cells(is_cell).sum()
        least = 0.4 * len(scores.visible)  # a corner of anything looks like a corner of a board
        overlap = on_board / (max(scores.visible.sum(), least) + is_cell.sum() - on_board)
        kind = scores.logits(window.TRIANGULAR).mean() * (1 if self.grid.board.triangular else -1)
        return float(overlap * min(1, sigmoid(kind + 3) / 0.95))

    @property
    def lead(self) -> float:
        """The logit that the grid has the right shape."""
        best, lead = self._likeliest
        return lead if best and best.lies_at(self.scores.spots) else -np.inf

    @property
    def in_doubt(self) -> bool:
        """Whether the board may as well have another shape."""
        return self.prior.admits_others and self.lead < _CLEAR_LEAD

    @property
    def wants_second_view(self) -> bool:
        return self.agreement > _PROMISING and not self.improved() and self.lead < _PLAIN_LEAD

    @property
    def is_cut_off(self) -> bool:
        """Of an unknown shape, only the points around it can tell that it ends there."""
        spots = self.scores.spots[:, None] + lattice_steps(self.grid.board.triangular)
        seen = window.at_spots(self.scores.in_frame, np.unique(spots.reshape(-1, 2), axis=0))
        goes_on = not self.is_known and (~seen).sum() > _MOST_UNSEEN
        return bool(goes_on or not self.scores.visible.all())

    @cached_property
    def refitted(self) -> Grid:
        scores = self.scores
        centres = scores.in_photo(scores.spots + scores.offsets)
        likely = np.minimum(scores.logits(window.IS_CELL), scores.logits(window.FITS)) > -1
        seen = scores.visible & ~scores.hidden & likely
        return Grid.through(self.grid.board, centres, seen, _FLAT) or self.grid

    @cached_property
    def drift(self) -> float:
        """How far a refit would move the grid, in cells on average."""
        plane = plane_points(self.grid.board)
        moves = self.refitted.to_photo(plane) - self.grid.to_photo(plane)
        in_cells = np.linalg.solve(self.grid.stretch, moves[self.scores.visible].T)
        return float(np.hypot(*in_cells).mean())

    @property
    def merit(self) -> float:
        """Agreement, less for a grid that has not come to rest."""
        if not self.scores.visible.any():
            return 0
        return self.agreement - 3 * max(self.drift - 1.5 * _AT_REST, 0)

    @property
    def doubts(self) -> Array:
        """Each cell's chance of being misread."""
        return sigmoid(-abs(self.scores.logits(window.OCCUPIED)))

    def reshaped(self) -> "Placement":
        """With the likeliest shape, if this window is the very one that it would be given."""
        best = self._likeliest[0] if self.agreement > _HOPELESS else None
        if best is None or best.lies_at(self.scores.spots):
            return self
        side, shift = window.framed(best.spots)
        if side != len(self.evidence) or shift.any():
            return self
        centres = self.scores.in_photo(best.spots)
        grid = Grid.through(best.board, centres, np.ones(len(centres), bool), 0)
        return replace(self, scores=self.scores.for_grid(grid, best.spots)) if grid else self

    def improved(self) -> Grid | None:
        """A better shape, or else a better place, if there is one."""
        if self.agreement < _HOPELESS or not (best := self._likeliest[0]):
            return None
        if best.lies_at(self.scores.spots) and (best.board == self.grid.board or not best.is_known):
            return self.refitted if self.drift > _AT_REST else None
        offsets = self.scores.points[window.OFFSET] * (self.evidence > 1)
        centres = self.scores.in_photo(best.spots + window.at_spots(offsets, best.spots))
        return Grid.through(best.board, centres, np.ones(len(centres), bool), _FLAT)


def settle(photo: Photo, grid: Grid, prior: ShapePrior) -> Placement:
    """Where the reader is not plain about the shape, it also looks at the mirror image."""
    careful = False
    for _ in range(_MOST_LOOKS):
        placement = Placement(score_cells(photo, grid), prior).reshaped()
        careful = careful or placement.wants_second_view
        if careful:
            mirrored = score_cells(photo, placement.grid, placement.grid.mirror_turn())
            placement = replace(placement, scores=placement.scores.averaged(mirrored)).reshaped()
        if (better := placement.improved()) is None:
            break
        grid = better
    return placement
