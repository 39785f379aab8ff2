"""Read the position in a photo."""

from collections.abc import Iterable

from engine.solitaire.rules.board import Board
from vision.board.appearance import Appearance
from vision.board.cell_scores import CellScores, score_cells
from vision.board.doubt import is_clear, weigh
from vision.board.grid import Grid, require_readable
from vision.board.locate import STEEPEST, locate
from vision.board.opinions import Opinions, both_opinions, first_opinion, with_mirror_image
from vision.board.reading import Reading, most_unsure
from vision.board.refusals import blame, is_nearly_black, other_board, refusal
from vision.board.shape import ShapePrior
from vision.image.photo import Photo
from vision.image.sharpness import BLURRED, SOFT


def read_photo(
    photo: Photo,
    *,
    board: Board | None = None,
    any_shape: bool = False,
    known: Iterable[Board] = (),
    grid: Grid | None = None,
    near: Grid | None = None,
    appearance: Appearance | None = None,
    hurried: bool = False,
    teachable: bool = False,
) -> Reading:
    """What the photo shows. Raises a PegsightError with advice where it shows no readable board.

    `board` settles which board it is. Otherwise a shape that has no name raises `OtherBoardError`,
    unless it is among the `known`, or `any_shape` will do. A `grid` was placed by hand, and is
    trusted; `near` is where the board lay before, and is tried first. A `hurried` caller checks
    the reading against an earlier one, and so gets a second opinion only where the first leaves
    doubt. A `teachable` one has the player settle any number of doubts, where the photo itself is
    not at fault.
    """
    if is_nearly_black(photo):
        raise refusal("too_dark")
    is_unwanted = False
    if grid:
        scores = _where_told(photo, grid)
    else:
        own = [*known, near.board] if near else known
        prior = ShapePrior.only(require_readable(board)) if board else ShapePrior.of(own)
        placement = locate(photo, prior, near)
        scores = placement.scores
        if not placement.is_known:
            # Only a known shape would show that a shake had doubled a row.
            if (fault := blame(photo, "which_board", glimpsed=True)).cause != "which_board":
                raise fault
            scores = scores.renumbered(scores.grid.as_it_lies())
        is_unwanted = not (placement.is_known or any_shape)
        if placement.in_doubt and (placement.is_known or not (teachable or is_unwanted)):
            raise refusal("too_steep" if scores.grid.tilt > STEEPEST else "which_board")
    reading = weigh(scores, _consult(photo, scores, hurried), appearance).upright()
    # Doubts about a soft picture are a sign of more mistakes than they name.
    if scores.sharpness < (SOFT if reading.unsure else BLURRED):
        raise blame(photo, scores.obstacle or "unclear")
    if len(reading.unsure) > most_unsure(len(reading.occupancy)):
        error = blame(photo, scores.obstacle or "lookalikes")
        if not (teachable and error.cause == "lookalikes"):
            raise error
    if is_unwanted:
        raise other_board(reading)
    return reading


def read_frame(
    photo: Photo, near: Grid | None, *, any_shape: bool = False, known: Iterable[Board] = ()
) -> Reading:
    """One of a camera's frames. Only while the board is yet to be found is there no hurry."""
    return read_photo(photo, any_shape=any_shape, known=known, near=near, hurried=near is not None)


def read_cells(photo: Photo, grid: Grid) -> Reading:
    """The networks' own opinion of a board that was read before, numbered as the grid is."""
    scores = score_cells(photo, grid)
    return weigh(scores, both_opinions(photo, scores))


def _consult(photo: Photo, scores: CellScores, hurried: bool) -> Opinions:
    if hurried and is_clear(first := first_opinion(scores)):
        return first
    both = both_opinions(photo, scores)
    return both if hurried or is_clear(both) else with_mirror_image(photo, scores.measured, both)


def _where_told(photo: Photo, grid: Grid) -> CellScores:
    require_readable(grid.board)
    scores = score_cells(photo, grid)
    if not scores.visible.all():
        raise refusal("cut_off")
    return scores
