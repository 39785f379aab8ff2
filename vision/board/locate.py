"""Choose among the proposals, as the reader has mended them, or say why none will do."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from vision.board.finder import PLAIN_PEAK, Peaks, find_peaks
from vision.board.grid import Grid, roundness
from vision.board.placement import Placement, settle
from vision.board.proposals import Proposal, grids_on, proposals
from vision.board.refusals import blame, refusal
from vision.board.shape import ShapePrior
from vision.image.photo import Photo

STEEPEST = 55  # degrees from straight down. Beyond it, pieces hide the cells behind them
_MOST_PROPOSALS = 8
_MOST_HIDDEN = {"hidden": 1, "glare": 2}  # so few cells are asked about
_LIKE_A_BOARD, _ACCEPTABLE, _CONVINCING = 0.8, 0.92, 0.96  # merits
_GLIMPSED = 0.5  # an agreement that is half of a board
_BENT, _WARPED = 0.15, 0.25  # cells by which the centres leave a plane: on average, and at most


def locate(photo: Photo, prior: ShapePrior, near: Grid | None = None) -> Placement:
    """The one board in the photo, which is first sought `near` where it lay before."""
    as_before = [settle(photo, near, prior)] if near and near.board in prior.boards else []
    if as_before and _convinces(as_before[0]) and not _may_have_slipped(as_before[0].grid):
        return as_before[0]
    tried = _tried(photo, proposals(find_peaks(photo), prior), prior)
    best = max([*as_before, *(placement for _, placement in tried)], key=_preference, default=None)
    found = _accepted(photo, best)
    if tried:
        scales = (proposal.peaks for proposal, _ in tried)
        _check_against(photo, found, max(scales, key=lambda peaks: peaks.support(found.grid)))
    return found


def _may_have_slipped(grid: Grid) -> bool:
    """A warped grid can have a row one cell along, and look as good as any to the reader."""
    return bool(abs(grid.strays).max() > _WARPED)


def _convinces(placement: Placement) -> bool:
    return (
        placement.is_known
        and placement.merit > _CONVINCING
        and bool(placement.scores.visible.all())
    )


def _tried(
    photo: Photo, proposed: Iterable[Proposal], prior: ShapePrior
) -> list[tuple[Proposal, Placement]]:
    """From a poor proposal the reader can come to rest on a skewed grid, and think well of it.

    So a placement gets a second opinion if it is bent, if its shape is in doubt, if it moved far,
    or if it moved a little and leaves cells in doubt.
    """
    tried, good = list[tuple[Proposal, Placement]](), list[Placement]()
    for proposal in islice(proposed, _MOST_PROPOSALS):
        if any(proposal.grid.repeats(one.grid) and not one.is_known for one in good):
            break
        placement = settle(photo, proposal.grid, prior)
        confirmed = any(placement.grid.repeats(one.grid) for _, one in tried)
        tried.append((proposal, placement))
        if confirmed and placement.is_known and placement.merit > _ACCEPTABLE:
            break
        if placement.merit > _CONVINCING and placement.scores.visible.all():
            good.append(placement)
            moved = placement.grid.gaps_to(proposal.grid).mean() / placement.grid.pitch
            leeway = 0.2 if placement.doubts.max() < 0.06 else 0.08
            is_plain = not placement.in_doubt and not _may_have_slipped(placement.grid)
            if len(good) > 1 or (moved < leeway and is_plain):
                break
    return tried


def _preference(placement: Placement) -> float:
    """Of two grids that the reader likes as well, the larger: no board hides inside another.

    And the less steep, since either lattice looks like the other from far enough to one side.
    """
    merit = placement.merit - placement.doubts.mean() + 0.05 * placement.is_known
    merit += 0.15 * (roundness(placement.grid.stretch) - placement.grid.bend)
    return float(merit * placement.scores.visible.mean() ** 0.1 * len(placement.doubts) ** 0.1)


def _accepted(photo: Photo, best: Placement | None) -> Placement:
    if best is None or best.agreement < _LIKE_A_BOARD:
        raise blame(photo, "no_board", glimpsed=best is not None and best.agreement > _GLIMPSED)
    scores = best.scores
    if (obstacle := scores.obstacle) and scores.hidden.sum() > _MOST_HIDDEN[obstacle]:
        raise blame(photo, obstacle)
    if best.merit < (_ACCEPTABLE if best.prior.admits_others else _LIKE_A_BOARD):
        cause = "no_board"
        if best.is_known and best.grid.tilt > STEEPEST:
            cause = "too_steep"
        elif best.is_known and best.grid.bend > _BENT:
            cause = "bent"
        raise blame(photo, cause)
    if best.is_cut_off:
        raise refusal("cut_off")
    return best


def _check_against(photo: Photo, found: Placement, peaks: Peaks) -> None:
    others, known = peaks.beside(found.grid), replace(found.prior, admits_others=False)
    plain = (grid for grid in grids_on(others, known) if others.support(grid) > PLAIN_PEAK)
    if any(_convinces(settle(photo, grid, found.prior)) for grid in plain):
        raise refusal("two_boards")
    # On a bent board, a whole column can slip by a row and still look well placed to the reader.
    is_imposed = found.is_known or _may_have_slipped(found.grid)
    if is_imposed and peaks.cells_elsewhere(found.scores.measured) > 1:
        raise blame(photo, "bent")
