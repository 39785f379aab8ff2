"""Which points of a lattice are cells. Known boards are a prior, and not a template."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.solitaire.rules.board import (
    BOARDS,
    ENGLISH,
    FRENCH,
    MAX_CELLS,
    TRIANGLE,
    Board,
    board_of,
)
from vision.board.invented import joined, variants, with_neighbours
from vision.board.plane import FEWEST_CELLS, MOST_SIDE, is_readable, lattice_turns, plane_points
from vision.board.window import at_spots
from vision.image.arrays import Array
from vision.network import sigmoid

# Logits by which a shape is likelier than any one lopsided shape. A player's own counts as common.
_COMMON_START, _RARE_START, _SYMMETRIC_START = 10, 9, 4
_PLAIN = 2  # a logit that is hardly ever given against a known board, where it is the right one
_MOST_AT_ODDS = 0.55  # cells by which the evidence may be expected to differ from a named board
_RARE = set(BOARDS.values()) - {ENGLISH, FRENCH, TRIANGLE}
_OVERHANG = 3  # points by which a board may reach beyond the evidence
_WIDEST = 2 * MOST_SIDE  # a triangular board is sheared as it turns

_HeadStart = Callable[[Board], float]


@dataclass(frozen=True, eq=False)
class Shape:
    board: Board
    spots: Array  # (cells, 2): the whole x and y of each cell, where the evidence lies
    score: float
    is_known: bool

    def lies_at(self, spots: Array) -> bool:
        return sorted(self.spots.tolist()) == sorted(spots.tolist())


@dataclass(frozen=True)
class ShapePrior:
    boards: tuple[Board, ...]
    admits_others: bool
    own: tuple[Board, ...] = ()  # those that the player is known to have

    @classmethod
    def of(cls, own: Iterable[Board] = ()) -> "ShapePrior":
        """The named boards, after any that the player has."""
        own = tuple(filter(is_readable, own))
        return cls(tuple(dict.fromkeys([*own, *BOARDS.values()])), True, own)

    @classmethod
    def only(cls, board: Board) -> "ShapePrior":
        return cls((board,), False)

    def shapes(self, evidence: Array, triangular: bool, head_start: float) -> list[Shape]:
        """Each known board at its best place, and the evidence's own shape; the likeliest first.

        `evidence` is for a cell at each point, in logits. A known board has a `head_start`.
        """
        shapes = self._known(evidence, triangular, lambda _: head_start)
        if self.admits_others:
            mask = joined(evidence, triangular)
            shapes += filter(None, [_invented(mask, triangular, evidence[mask].sum())])
        return sorted(shapes, key=lambda shape: -round(shape.score, 3))

    def likeliest(
        self, evidence: Array, triangular: bool, seen: Array
    ) -> tuple[Shape | None, float]:
        """The best shape, and the logit that it is the right one."""
        known = self._known(evidence, triangular, _usual_start)
        if not self.admits_others:
            return _best_of(known), np.inf
        plain = joined(evidence, triangular)
        cells = np.argwhere(plain & (evidence > _PLAIN))[:, ::-1]
        best = _best_of(known := [one for one in known if not _is_belied(one, cells, evidence)])
        # A larger board can always be imagined to go on beyond the photo.
        rivals = [(one.spots, one.score, 0.0) for one in known if at_spots(seen, one.spots).all()]
        for mask, is_symmetric, spread in variants(plain, evidence, triangular, seen):
            score = evidence[mask].sum() + _SYMMETRIC_START * is_symmetric
            rivals.append((np.argwhere(mask)[:, ::-1], score, spread))
            if best is None or score > best.score:
                best = _invented(mask, triangular, score) or best
        if best is None:
            return None, -np.inf
        # A head start is no reason to keep quiet about a board that may have one cell more.
        is_presumed = best.board in self.boards and best.board not in self.own
        if is_presumed and _cells_at_odds(best, evidence, seen) > _MOST_AT_ODDS:
            return best, 0
        same = [np.exp(score - best.score) for spots, score, _ in rivals if best.lies_at(spots)]
        total = sum(np.exp(min(score + spread - best.score, 50)) for _, score, spread in rivals)
        return best, float(np.log(max(sum(same), 1) / max(total - sum(same), 1e-9)))

    def _known(self, evidence: Array, triangular: bool, head_start: _HeadStart) -> list[Shape]:
        alike = tuple(board for board in self.boards if board.triangular == triangular)
        return list(_placed(alike, evidence, head_start)) if alike else []


def _best_of(shapes: list[Shape]) -> Shape | None:
    return max(shapes, key=lambda shape: round(shape.score, 3), default=None)


def _usual_start(board: Board) -> float:
    return _RARE_START if board in _RARE else _COMMON_START


def _invented(mask: Array, triangular: bool, score: float) -> Shape | None:
    cells = np.argwhere(mask)
    if not FEWEST_CELLS <= len(cells) <= MAX_CELLS:
        return None
    board = board_of(((y, x) for y, x in cells.tolist()), triangular)
    return Shape(board, cells[:, ::-1], score, False) if is_readable(board) else None


def _is_belied(shape: Shape, cells: Array, evidence: Array) -> bool:
    """Whether it lacks one of these plain cells, or has one where there plainly is none."""
    has_all = (cells[:, None] == shape.spots).all(axis=2).any(axis=1).all()
    return bool(not has_all or at_spots(evidence, shape.spots).min() < -_PLAIN)


def _cells_at_odds(shape: Shape, evidence: Array, seen: Array) -> float:
    mask = np.zeros(evidence.shape, bool)
    mask[tuple(shape.spots.clip(0, len(mask) - 1).T[::-1])] = True
    beside = with_neighbours(mask, shape.board.triangular) & ~mask & (evidence > -_PLAIN)
    against = np.where(mask, -evidence, evidence)[seen & (beside | (mask & (evidence < 0)))]
    return float(sigmoid(against).sum())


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


def _placed(boards: tuple[Board, ...], evidence: Array, head_start: _HeadStart) -> Iterator[Shape]:
    ways, masks = _turnings(boards)
    y, x = np.nonzero(masks.any(axis=0))
    padding = _OVERHANG, max(y.max(), x.max())
    padded = np.pad(evidence.astype(np.float32), padding, constant_values=-1e-2)
    under = sliding_window_view(padded, (padding[1] + 1,) * 2)[..., y, x]
    sums = masks[:, y, x] @ under.reshape(-1, len(y)).T
    for (board, spots), of_way in zip(ways, sums, strict=True):
        top, left = divmod(int(of_way.argmax()), under.shape[1])
        yield Shape(
            board, spots + np.array([left, top]) - _OVERHANG, of_way.max() + head_start(board), True
        )
