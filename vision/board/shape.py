"""Which points of a lattice are cells. Known boards are a prior, and not a template."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.solitaire.rules.board import BOARDS, MAX_CELLS, Board, board_of
from vision.board.plane import MOST_SIDE, is_readable, lattice_steps, lattice_turns, plane_points
from vision.image.arrays import Array

_OVERHANG = 3  # points by which a board may reach beyond the evidence
_WIDEST = 2 * MOST_SIDE  # a triangular board is sheared as it turns


@dataclass(frozen=True, eq=False)
class Shape:
    board: Board
    spots: Array  # (cells, 2): the whole x and y of each cell, where the evidence lies
    score: float
    is_known: bool


@dataclass(frozen=True)
class ShapePrior:
    boards: tuple[Board, ...]
    admits_others: bool

    @classmethod
    def of(cls, own: Iterable[Board] = ()) -> "ShapePrior":
        """The named boards, after any that the player has."""
        return cls(tuple(dict.fromkeys([*filter(is_readable, own), *BOARDS.values()])), True)

    @classmethod
    def only(cls, board: Board) -> "ShapePrior":
        return cls((board,), False)

    def shapes(self, evidence: Array, triangular: bool, head_start: float) -> list[Shape]:
        """Each known board at its best place, and the evidence's own shape; the likeliest first.

        `evidence` is for a cell at each point, in logits. A known board has a `head_start`.
        """
        alike = tuple(board for board in self.boards if board.triangular == triangular)
        shapes = list(_placed(alike, evidence, head_start))
        if self.admits_others and (free := _free(evidence, triangular)):
            shapes.append(free)
        distinct: dict[frozenset[tuple[int, ...]], Shape] = {}
        for shape in sorted(shapes, key=lambda shape: -round(shape.score, 3)):
            distinct.setdefault(frozenset(map(tuple, shape.spots.tolist())), shape)
        return list(distinct.values())


@lru_cache(maxsize=32)
def _turnings(boards: tuple[Board, ...]) -> tuple[list[tuple[Board, Array]], Array]:
    """Each way that each board can lie: its cells' points, and all those as masks."""
    ways: dict[bytes, tuple[Board, Array, Array]] = {}
    for board in boards:
        for turn in lattice_turns(board.triangular):
            spots = plane_points(board).astype(int) @ turn.T
            spots -= spots.min(axis=0)
            mask = np.zeros((_WIDEST, _WIDEST), np.float32)
            mask[spots[:, 1], spots[:, 0]] = 1
            ways.setdefault(mask.tobytes(), (board, spots, mask))
    return [way[:2] for way in ways.values()], np.array([way[2] for way in ways.values()])


def _placed(boards: tuple[Board, ...], evidence: Array, head_start: float) -> Iterator[Shape]:
    if not boards:
        return
    ways, masks = _turnings(boards)
    y, x = np.nonzero(masks.any(axis=0))
    padding = _OVERHANG, max(y.max(), x.max())
    padded = np.pad(evidence.astype(np.float32), padding, constant_values=-1e-2)
    under = sliding_window_view(padded, (padding[1] + 1,) * 2)[..., y, x]
    sums = masks[:, y, x] @ under.reshape(-1, len(y)).T
    for (board, spots), of_way in zip(ways, sums, strict=True):
        top, left = divmod(int(of_way.argmax()), under.shape[1])
        yield Shape(
            board, spots + np.array([left, top]) - _OVERHANG, of_way.max() + head_start, True
        )


def _free(evidence: Array, triangular: bool) -> Shape | None:
    """The weightiest group of neighbouring points that seem to be cells, if it makes a board."""
    likely = {(x, y): float(evidence[y, x]) for y, x in np.argwhere(evidence > 0).tolist()}
    steps, left, groups = lattice_steps(triangular).tolist(), set(likely), []
    while left:
        group = [left.pop()]
        for x, y in group:
            joined = left.intersection((x + dx, y + dy) for dx, dy in steps)
            left -= joined
            group.extend(joined)
        groups.append(sorted(group, key=lambda point: -likely[point])[:MAX_CELLS])
    if not groups:
        return None
    points = max(groups, key=lambda group: sum(likely[point] for point in group))
    board = board_of(((y, x) for x, y in points), triangular)
    if not is_readable(board):
        return None
    spots = np.array(sorted(points, key=lambda point: point[::-1]))
    return Shape(board, spots, sum(likely[point] for point in points), False)
