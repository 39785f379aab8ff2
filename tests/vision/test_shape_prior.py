"""From the evidence for each point, to a shape and how sure it is."""

import numpy as np
import pytest

from engine.solitaire.rules.board import ENGLISH
from training.scenes.outlines import mask_of, ragged_shape, shaped
from training.scenes.unseen_shapes import UNSEEN_SHAPES
from vision.board.shape import ShapePrior

HOUSE = UNSEEN_SHAPES["house"]


def likeliest(board, changes=(), plain=9.0, own=()):
    """The changes are logits, by the board's own row and column."""
    evidence = np.full((13, 13), -plain)
    evidence[1 : board.height + 1, 1 : board.width + 1] += 2 * plain * mask_of(board)
    for (row, column), logit in dict(changes).items():
        evidence[row + 1, column + 1] = logit
    shape, lead = ShapePrior.of(own).likeliest(evidence, board.triangular, np.ones((13, 13), bool))
    return shape.board, lead


@pytest.mark.parametrize("seed", range(20))
def test_plain_evidence_gives_its_own_shape_however_lopsided(seed):
    board = ragged_shape(np.random.default_rng(seed))
    found, lead = likeliest(board, plain=12.0)
    assert found.turns_onto(board) and lead > 0


@pytest.mark.parametrize("name", ["house", "fish", "windmill", "trapezium", "hourglass"])
def test_a_faint_cell_is_vouched_for_by_its_twin(name):
    board = UNSEEN_SHAPES[name]
    found, lead = likeliest(board, {board.cells[-1]: -1})
    assert found == board and lead > 2


def test_a_spare_piece_is_no_cell_until_it_is_plainly_one():
    assert likeliest(HOUSE, {(4, 0): 1.5})[0] == HOUSE
    assert likeliest(ENGLISH, {(1, 1): 1})[0] == ENGLISH
    assert len(likeliest(HOUSE, {(4, 0): 9})[0].cells) == len(HOUSE.cells) + 1
    assert len(likeliest(ENGLISH, {(1, 0): 12})[0].cells) == 34


@pytest.mark.parametrize(
    "change",
    [
        {(1, 1): 2.5},
        {(0, 1): 4},
        {(0, 2): -2.5},
        {(0, 3): -4},
        {(0, 1): 0.6},
        {(0, 2): -0.6},
        {(0, 1): -0.5, (6, 5): -0.5},
    ],
)
def test_one_cell_more_or_less_is_never_silently_the_english_board(change):
    found, lead = likeliest(ENGLISH, change)
    assert found != ENGLISH or lead < 3


def test_a_board_that_is_being_played_on_is_not_doubted_for_a_spare_piece():
    found, lead = likeliest(ENGLISH, {(0, 1): 0.6}, own=[ENGLISH])
    assert (found, lead > 5) == (ENGLISH, True)


def test_twins_that_are_both_faint_leave_the_shape_in_doubt():
    assert abs(likeliest(HOUSE, {(4, 0): 0.2, (4, 6): -0.3})[1]) < 0.5


def test_many_small_doubts_add_up():
    lopsided = shaped(np.tri(6, 8, 1))
    edge = [(row, row + 2) for row in range(6)]
    one, six = (likeliest(lopsided, dict.fromkeys(edge[:n], -3))[1] for n in (1, 6))
    assert one > 2.5 and six < 1.5
