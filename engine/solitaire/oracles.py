"""Exact answers to "can this still be won?" for everything that one position can lead to."""

from functools import lru_cache
from typing import Protocol

import numpy as np

from engine.solitaire.batch import Batch, Mask, Symmetry, batch_of, distinct, jumps_of, locate
from engine.solitaire.bitmap import are_set, index_lookup
from engine.solitaire.board import ENGLISH, Permutation, Pieces, permuted
from engine.solitaire.goal import Goal
from engine.solitaire.position import Position
from engine.solitaire.search import Deadline, Explored, OutOfReachError, explore
from engine.solitaire.tables import Table

_SMALL_PIECES = 17
_SMALL_WIDTH = 1 << 14


class Oracle(Protocol):
    def wins(self, pieces: Pieces) -> bool: ...


class ClassOracle:
    """For a position whose class rules the goal out."""

    def wins(self, pieces: Pieces) -> bool:
        return False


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
    """Works back from some finishes through what a search found. Exact if that was everything."""

    def __init__(self, explored: Explored, finishes: list[Pieces]) -> None:
        jumps, self._symmetry = jumps_of(explored.start.board), explored.symmetry
        winners = batch_of(finishes)
        self._by_count = {explored.fewest_pieces: winners}
        for count, level in enumerate(explored.levels[-2::-1], explored.fewest_pieces + 1):
            earlier = distinct(self._symmetry.least(jumps.before(winners)))
            self._by_count[count] = winners = earlier[locate(level, earlier)[1]]

    def wins(self, pieces: Pieces) -> bool:
        winners = self._by_count.get(pieces.bit_count(), batch_of([]))
        return bool(locate(winners, self._symmetry.least(batch_of([pieces])))[1][0])


@lru_cache(maxsize=128)
def table_for(finishes: Pieces) -> tuple[Pieces, Permutation]:
    """The English table that serves these finishing cells, and the turn that leads into it."""
    # The only jump to 47 is 45 over 46, and wherever it is the last jump, so could 46 over 45 to
    # 44 be. So allowing 47 and its images beside the centre wins no further position.
    centre = Goal.parse(ENGLISH).cells
    finishes = finishes & centre or finishes
    return min((permuted(finishes, turn), turn) for turn in ENGLISH.symmetries)


class TableOracle:
    """Knows a whole class, and so also the images of positions that a search folds together."""

    def __init__(self, table: Table, turn: Permutation, goal: Goal) -> None:
        self._table, self._index, self._goal = table, index_lookup(turn), goal

    def wins(self, pieces: Pieces) -> bool:
        if pieces.bit_count() == 1:
            return self._goal.is_met(pieces)
        return self._table.is_set(self._index.one(pieces))

    def winning(self, positions: Batch) -> Mask:
        """For many positions, all with the same number of pieces."""
        if len(positions) and int(positions[0]).bit_count() == 1:
            return np.asarray(positions & np.uint64(self._goal.cells) != 0)
        return are_set(self._table.whole(), self._index(positions))
