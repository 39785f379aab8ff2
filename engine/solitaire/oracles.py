"""Exact answers to "can this still be won?" for everything that one position can lead to."""

from functools import lru_cache
from typing import Protocol

import numpy as np

from engine.solitaire.batch import Batch, Mask, Symmetry, batch_of, distinct, jumps_of, locate
from engine.solitaire.bitmap import are_set, index_lookup
from engine.solitaire.board import ENGLISH, Permutation, Pieces, cells_in, permuted
from engine.solitaire.goal import Goal
from engine.solitaire.position import Position
from engine.solitaire.search import Deadline, Explored, OutOfReachError, explore
from engine.solitaire.tables import Table

_SMALL_PIECES = 17
_SMALL_WIDTH = 1 << 14


class Oracle(Protocol):
    def wins(self, pieces: Pieces) -> bool: ...

    def winning(self, positions: Batch) -> Mask:
        """The same for many positions, all with one number of pieces."""


class ClassOracle:
    """For a position whose class rules the goal out."""

    def wins(self, pieces: Pieces) -> bool:
        return False

    def winning(self, positions: Batch) -> Mask:
        return np.zeros(len(positions), dtype=np.bool_)


@lru_cache(maxsize=8)
def explore_if_small(position: Position) -> Explored | None:
    """Everything that the position leads to, if that takes only a moment to list."""
    if position.count > _SMALL_PIECES:
        return None
    try:
        return explore(position, Symmetry(position.board), _SMALL_WIDTH, None, Deadline())
    except OutOfReachError:
        return None


class SearchOracle:
    """Works back from the goal through everything that a small position leads to."""

    def __init__(self, explored: Explored, goal: Goal) -> None:
        jumps = jumps_of(explored.start.board)
        self._winners: set[Pieces] = set()
        winners = batch_of([1 << cell for cell in cells_in(goal.cells)])
        for level in reversed(explored.levels):
            winners = winners[locate(level, winners)[1]]
            self._winners.update(winners.tolist())
            winners = distinct(jumps.before(winners))

    def wins(self, pieces: Pieces) -> bool:
        return pieces in self._winners

    def winning(self, positions: Batch) -> Mask:
        return np.fromiter(map(self.wins, positions.tolist()), np.bool_, len(positions))


@lru_cache(maxsize=128)
def table_for(finishes: Pieces) -> tuple[Pieces, Permutation]:
    """The English table that serves these finishing cells, and the turn that leads into it."""
    # The only jump to 47 is 45 over 46, and wherever it is the last jump, so could 46 over 45 to
    # 44 be. So allowing 47 and its images beside the centre wins no further position.
    centre = Goal.parse(ENGLISH).cells
    finishes = finishes & centre or finishes
    return min((permuted(finishes, turn), turn) for turn in ENGLISH.symmetries)


class TableOracle:
    def __init__(self, table: Table, turn: Permutation, goal: Goal) -> None:
        self._table, self._index, self._goal = table, index_lookup(turn), goal

    def wins(self, pieces: Pieces) -> bool:
        if pieces.bit_count() == 1:
            return self._goal.is_met(pieces)
        return self._table.is_set(self._index.one(pieces))

    def winning(self, positions: Batch) -> Mask:
        if len(positions) and int(positions[0]).bit_count() == 1:
            return np.asarray(positions & np.uint64(self._goal.cells) != 0)
        return are_set(self._table.whole(), self._index(positions))
