"""From scattered points, some missing and some false, to the boards that they may belong to."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

import cv2
import numpy as np

from engine.solitaire.board import FRENCH, Board
from vision.arrays import Array, Homography, Points
from vision.grid import (
    Grid,
    faces_camera,
    fit_homography,
    plane_points,
    project,
    roundness,
    translation,
)

_SEEDS = 8
_TOLERANCE = 0.27  # cells that a point may lie from its lattice point
_REACHES = (1, 2, 2, 3, 4, 6, 7)  # how far from its seed a lattice has grown, step by step
_SPAN = 12
_FEWEST_POINTS = 7
_COST_OF_A_CELL = 0.17  # a board gains from a cell only where the peak is stronger than this
_ENGLISH_FIRST = 1.8  # ruled corners give peaks too, though weaker ones
_SMALLEST_PITCH = 5


def place_boards(points: Points, strengths: Array, boards: tuple[Board, ...]) -> list[Grid]:
    """The best place for a square board and for a triangle, the better first."""
    best: dict[bool, tuple[float, Grid]] = {}
    for lattice in _lattices(points, strengths):
        for board in boards:
            score, homography = _best_place(board, lattice, points, strengths)
            if score > best.get(board.triangular, (0,))[0] and (
                grid := _refit(board, homography, points)
            ):
                best[board.triangular] = score, grid
    ranked = sorted(best.values(), key=lambda scored: -scored[0])
    return [grid for score, grid in ranked if score > 0.5 * ranked[0][0]]


def _lattices(points: Points, strengths: Array) -> Iterator[Homography]:
    """Lattices grown from strong points in a crowd, until one explains nearly all."""
    if len(points) < _FEWEST_POINTS:
        return
    nearest = np.argsort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1:7]
    crowded = strengths * strengths[nearest].sum(axis=1)
    known: set[bytes] = set()
    for seed in np.argsort(-crowded)[:_SEEDS]:
        for basis in _bases(points[nearest[seed, :4]] - points[seed]):
            start = np.vstack([np.column_stack([basis, points[seed]]), [0, 0, 1]])
            lattice = _grow(start, points)
            if lattice is None:
                continue
            members = _snap(lattice, points)[1]
            if members.sum() >= _FEWEST_POINTS and members.tobytes() not in known:
                known.add(members.tobytes())
                yield lattice
                if strengths[members].sum() > 0.93 * strengths.sum():
                    return


def _bases(steps: Points) -> list[Array]:
    """Two pairs of the shortest steps that are far from parallel, as right-handed columns."""
    bases = []
    for first, second in combinations(steps, 2):
        area = first[0] * second[1] - first[1] * second[0]
        if abs(area) > 0.5 * np.hypot(*first) * np.hypot(*second):
            bases.append(np.column_stack([first, second * np.sign(area)]))
    return bases[:2]


def _snap(lattice: Homography, points: Points) -> tuple[Array, Array]:
    """Each point's nearest lattice point, and whether it is near enough to be on it."""
    with np.errstate(all="ignore"):
        exact = np.nan_to_num(project(np.linalg.pinv(lattice), points))
    whole = np.clip(exact, -_SPAN, _SPAN).round()
    return whole.astype(int), np.hypot(*(exact - whole).T) < _TOLERANCE


def _grow(lattice: Homography, points: Points) -> Homography | None:
    for reach in _REACHES:
        whole, on_it = _snap(lattice, points)
        taken = on_it & (abs(whole).max(axis=1) <= reach)
        source, target = whole[taken].astype(float), points[taken]
        if len(source) < 4:
            return None
        # Perspective is guesswork until there are points enough to hold it.
        fitted = fit_homography(source, target) if len(source) >= 9 else None
        if fitted is None:
            affine = np.linalg.lstsq(np.column_stack([source, np.ones(len(source))]), target, None)
            fitted = np.vstack([affine[0].T, [0, 0, 1]])
        lattice = fitted
    return lattice


@cache
def _skews(triangular: bool) -> list[Array]:
    """Under a steep view the shortest steps may be diagonals: these are the other ways to count."""
    matrices = (np.array(m).reshape(2, 2) for m in product((1, 0, -1), repeat=4))
    distinct: dict[frozenset[tuple[int, ...]], Array] = {}
    for matrix in (m for m in matrices if round(np.linalg.det(m)) == 1):
        across, down = matrix.T
        edges = [across, down, -across - down] if triangular else [across, down, -across, -down]
        distinct.setdefault(frozenset(tuple(edge) for edge in edges), matrix)
    return list(distinct.values())


def _best_place(
    board: Board, lattice: Homography, points: Points, strengths: Array
) -> tuple[float, Homography]:
    """Slide the board's shape over the lattice, to where its cells hold most strength."""
    shape = np.zeros((board.height, board.width), np.float32)
    shape[tuple(np.array(board.cells).T)] = 1
    whole, on_it = _snap(lattice, points)
    places = []
    for skew in _skews(board.triangular):
        counted = (whole[on_it] @ np.linalg.inv(skew).T).round().astype(int)
        origin = counted.min(axis=0) - board.height
        x, y = (counted - origin).T
        held = np.zeros((y.max() + board.height, x.max() + board.height), np.float32)
        np.maximum.at(held, (y, x), strengths[on_it])
        sums = cv2.filter2D(held, -1, shape, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT)
        _, most, _, corner = cv2.minMaxLoc(sums)
        homography = lattice @ cv2.copyMakeBorder(skew * 1.0, 0, 1, 0, 1, cv2.BORDER_CONSTANT)
        homography[:, 2] = lattice[:, 2]
        homography = homography @ translation(*(origin + corner))
        cost = _COST_OF_A_CELL * len(board.cells) + _ENGLISH_FIRST * (board == FRENCH)
        places.append(((most - cost) * _plausibility(board, homography), homography))
    return max(places, key=lambda place: place[0])


def _plausibility(board: Board, homography: Homography) -> float:
    """1 for a view from up to about 55 degrees, falling to 0 for one squashed beyond belief."""
    return float(np.interp(roundness(board, homography), (0.25, 0.55, 1), (0, 0.95, 1)))


def _refit(board: Board, homography: Homography, points: Points) -> Grid | None:
    """The grid fitted to the board's own points alone, if it is one that a camera could see."""
    whole, on_it = _snap(homography, points)
    on_board = on_it & np.array([(y, x) in board.cell_at for x, y in whole.tolist()])
    if on_board.sum() < _FEWEST_POINTS:
        return None
    fitted = fit_homography(whole[on_board].astype(float), points[on_board])
    if fitted is None or not faces_camera(fitted, plane_points(board)):
        return None
    grid = Grid.from_homography(board, fitted).upright()
    return grid if grid.pitch >= _SMALLEST_PITCH else None
