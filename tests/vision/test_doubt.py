import numpy as np
import pytest

from engine.solitaire.rules.board import ENGLISH
from vision.board import window
from vision.board.cell_scores import CellScores
from vision.board.doubt import weigh
from vision.board.grid import Grid
from vision.board.opinions import Opinions
from vision.board.plane import plane_points

CENTRE = ENGLISH.centre


def weighed(first, second, hidden=-9, shade=128, others=-9, squashed=1.0):
    """Every cell but the centre is alike, and plainly so."""
    points = np.zeros((window.CHANNELS, 9, 9))
    points[window.HIDDEN] = -9
    points[window.HIDDEN, 4, 4] = hidden
    picture = np.full((257, 257, 3), shade, np.uint8)
    grid = Grid.from_homography(ENGLISH, np.diag([1, squashed, 1]))
    spots = plane_points(ENGLISH).astype(int) + 1
    scores = CellScores(grid, np.eye(2), spots, picture, points, np.ones((9, 9), bool))
    logits = np.where(np.arange(33) == CENTRE, [[first], [second]], others)
    return weigh(scores, Opinions(logits, np.eye(33)))


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [
        (7, 7, False),
        (-7, -7, False),
        (9, 0, False),
        (0.5, 0.5, True),
        (12, -4, True),
        (3, -12, True),
    ],
)
def test_a_cell_is_asked_about_unless_the_two_opinions_bear_it_out(first, second, asked):
    assert weighed(first, second).unsure == (CENTRE,) * asked


def test_a_cell_that_may_be_covered_is_asked_about_and_sooner_in_glare():
    assert weighed(-9, -9, hidden=0).unsure == (CENTRE,)
    assert weighed(-9, -9, hidden=-2).unsure == ()
    assert weighed(-9, -9, hidden=-2, shade=255).unsure == (CENTRE,)


@pytest.mark.parametrize("side", [1, -1])
def test_the_odd_cell_of_a_board_that_seems_all_full_or_all_bare_is_asked_about(side):
    assert weighed(3 * side, 3 * side, others=9 * side).unsure == (CENTRE,)
    assert weighed(3 * side, 3 * side, others=-9 * side).unsure == ()
    assert weighed(8 * side, 8 * side, others=9 * side).unsure == ()


def test_the_centre_of_a_board_that_seems_full_from_the_side_is_asked_about():
    assert weighed(9, 9, others=9, squashed=0.7).unsure == (CENTRE,)
    assert weighed(-9, -9, others=9, squashed=0.7).unsure == ()


def test_a_faint_piece_is_asked_about_only_among_plain_ones():
    corner = np.arange(33) == 0
    assert weighed(2, 2, others=np.where(corner, -9, 9)).unsure == (CENTRE,)
    assert weighed(2, 2, others=np.where(corner, -9, 3)).unsure == ()


@pytest.mark.parametrize(("faint", "asked"), [([4], ()), ([4, 9, 20], (4, 9, 20))])
def test_pieces_that_the_inspector_barely_sees_are_asked_about_if_there_are_several(faint, asked):
    others = np.where(np.isin(np.arange(33), faint), [[9], [1.5]], 9)
    assert weighed(-9, -9, others=others).unsure == asked
