"""Read the position in a photo."""

from collections.abc import Iterator

import numpy as np

from engine.errors import PegsightError
from engine.solitaire.board import Board
from vision import window
from vision.arrays import Homography
from vision.cells import Look, look_at
from vision.doubt import is_clear, weigh
from vision.finder import propose_grids
from vision.grid import (
    READABLE_BOARDS,
    Grid,
    plane_mirror,
    plane_points,
    plane_turns,
    project,
    translation,
)
from vision.locate import locate
from vision.photo import Photo
from vision.reading import Appearance, Reading
from vision.refusals import blame, is_nearly_black, refusal

MOST_UNSURE = 6
_NUDGE = 0.06  # cells


def read_photo(
    photo: Photo,
    *,
    board: Board | None = None,
    grid: Grid | None = None,
    near: Grid | None = None,
    appearance: Appearance | None = None,
) -> Reading:
    """What the photo shows. Raises a PegsightError with advice where it shows no readable board.

    `board` settles which board it is. A `grid` was placed by hand, and is trusted; `near` is where
    the board lay before, and is tried first.
    """
    if is_nearly_black(photo):
        raise refusal("too_dark")
    if grid:
        grid = grid.upright()
        first = look_at(photo, grid)
        if not first.of_cells(first.in_frame).all():
            raise refusal("cut_off")
    else:
        boards = _boards_to_seek(board)
        sighting = locate(photo, _proposals(photo, boards, near), boards)
        grid, first = sighting.grid, sighting.look
    looks = _further_looks(photo, grid, first)
    reading = weigh(_measured(grid, looks), looks, appearance).upright()
    if len(reading.unsure) > MOST_UNSURE:
        covered = (first.logits(window.HIDDEN) > 0).any()
        raise blame(photo, "hidden" if covered else "unclear")
    return reading


def _boards_to_seek(board: Board | None) -> tuple[Board, ...]:
    if board and board not in READABLE_BOARDS:
        raise PegsightError(
            "bad_board",
            f"Photos of the {board.title} board can't be read, only English, French and triangle. "
            "Type the position instead.",
        )
    return (board,) if board else READABLE_BOARDS


def _proposals(photo: Photo, boards: tuple[Board, ...], near: Grid | None) -> Iterator[Grid]:
    if near and near.board in boards:
        yield near.upright()
    yield from propose_grids(photo, boards)


def _further_looks(photo: Photo, grid: Grid, first: Look) -> list[Look]:
    """Look again, in other ways, while any doubt remains."""
    looks = [first]
    for aim, symmetry in _other_views(grid):
        if is_clear(looks):
            break
        looks.append(look_at(photo, aim, symmetry))
    return looks


def _other_views(grid: Grid) -> Iterator[tuple[Grid, Homography]]:
    mirror, turns = plane_mirror(grid.board), plane_turns(grid.board)
    yield grid, mirror
    if grid.seen_from_above:
        yield from ((grid, turns[1]), (grid, turns[-1] @ mirror))
    else:  # the reader expects tall pieces to lean up the picture, so the view is only nudged
        for nudge, symmetry in ((_NUDGE, turns[0]), (-_NUDGE, mirror)):
            moved = grid.homography @ translation(nudge, nudge)
            yield Grid.from_homography(grid.board, moved), symmetry


def _measured(grid: Grid, looks: list[Look]) -> Grid:
    """The grid with its centres where the reader saw them, within their own cells."""
    plane = plane_points(grid.board)
    seen = project(
        np.linalg.inv(grid.homography), np.mean([look.centres for look in looks], axis=0)
    )
    centres = project(grid.homography, np.clip(seen, plane - 0.3, plane + 0.3))
    return Grid.from_centres(grid.board, centres)
