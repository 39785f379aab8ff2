"""What was seen on a board, with its doubts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine.solitaire.rules.position import Position
from vision.board.grid import Grid
from vision.board.plane import cell_order
from vision.image.arrays import Array

MOST_UNSURE = 6
SURE_LOGIT = 2.0
SUREST_LOGIT = 6.0  # so that what the player says can still outweigh the networks


@dataclass(frozen=True, eq=False)
class Reading:
    grid: Grid
    occupancy: Array  # (cells,), the probability that each holds a piece
    unsure: tuple[int, ...]
    embeddings: Array  # (cells, n) unit vectors, close together for cells that look alike
    covered: tuple[int, ...] = ()  # those of the unsure whose looks may be a hand's, or glare's

    @property
    def position(self) -> Position:
        pieces = sum(1 << int(cell) for cell in np.flatnonzero(self.occupancy > 0.5))
        return Position(self.grid.board, pieces)

    @property
    def logits(self) -> Array:
        limit = 1 / (1 + np.exp(SUREST_LOGIT))
        chance = self.occupancy.clip(limit, 1 - limit)
        return np.asarray(np.log(chance / (1 - chance)))

    @property
    def doubts(self) -> Array:
        """Each cell's chance of being misread."""
        return np.asarray(np.minimum(self.occupancy, 1 - self.occupancy))

    def upright(self) -> "Reading":
        """The same reading, numbered so that the last row is nearest the bottom of the photo."""
        turn = self.grid.upright_turn()
        order = cell_order(self.grid.board, turn)
        unsure, covered = (marked(np.isin(order, cells)) for cells in (self.unsure, self.covered))
        grid = self.grid.turned(turn)
        return Reading(grid, self.occupancy[order], unsure, self.embeddings[order], covered)

    def corrected(self, cells: Mapping[int, bool]) -> "Reading":
        """The reading once the player has said whether these cells hold a piece."""
        occupancy = self.occupancy.copy()
        occupancy[list(cells)] = list(cells.values())
        unsure = tuple(cell for cell in self.unsure if cell not in cells)
        covered = tuple(cell for cell in self.covered if cell not in cells)
        return replace(self, occupancy=occupancy, unsure=unsure, covered=covered)


def most_unsure(cells: int) -> int:
    """With a third of a small board in doubt, the grid itself is often a row out."""
    return min(MOST_UNSURE, (cells - 1) // 3)


def marked(mask: Array) -> tuple[int, ...]:
    return tuple(np.flatnonzero(mask).tolist())
