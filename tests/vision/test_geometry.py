from dataclasses import replace

import numpy as np
import pytest

from basics.errors import PegsightError
from engine.solitaire.rules.board import BOARDS, ENGLISH, TRIANGLE, board_of
from tests.vision.scenes import EVERYDAY, mostly_slow
from training.scenes.compose import any_camera
from training.scenes.sketch import half_width, layout
from training.scenes.unseen_shapes import UNSEEN_SHAPES
from vision.board.finder import Peaks
from vision.board.grid import Grid, project
from vision.board.plane import corner_cells, is_readable, plane_turns
from vision.board.proposals import grids_on, proposals
from vision.board.reading import Reading
from vision.board.shape import ShapePrior
from vision.image.photo import Photo

SHAPES = BOARDS | UNSEEN_SHAPES
each_board = pytest.mark.parametrize("board", SHAPES.values(), ids=SHAPES)


def seen_grid(board, seed=0, **view):
    camera = any_camera(
        np.random.default_rng(seed), replace(EVERYDAY, **view), 2 * half_width(board)
    )
    return Grid.from_centres(board, project(camera.plane(), layout(board)))


@each_board
@pytest.mark.parametrize("seed", mostly_slow([0, 3, 5]))
def test_the_lattice_comes_back_from_noisy_missing_and_false_points(board, seed):
    rng = np.random.default_rng(seed)
    true = seen_grid(board, seed, tilt=10 * seed, turn=rng.uniform(0, 360)).upright()
    kept = rng.permutation(true.centres)[len(board.cells) // 12 :]
    points = np.vstack(
        [kept + rng.normal(0, 0.03 * true.pitch, kept.shape), rng.uniform(0, 384, (6, 2))]
    )
    strengths = np.append(rng.uniform(0.6, 0.9, len(kept)), rng.uniform(0.12, 0.4, 6))
    found = grids_on(Peaks(points, strengths), ShapePrior.only(board))[0]
    assert true.gaps_to(found).max() < 0.2 * true.pitch


@pytest.mark.parametrize(
    "points", [np.zeros((0, 2)), np.ones((20, 2)), np.arange(40.0).reshape(20, 2)]
)
def test_points_that_span_no_plane_hold_no_board(points):
    assert grids_on(Peaks(points, np.ones(len(points))), ShapePrior.of()) == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_triangle_whose_inner_peaks_are_astray_is_proposed_by_its_tips(order):
    true = seen_grid(TRIANGLE)
    astray = np.random.default_rng(0).uniform(0.55, 0.8, (15, 1))
    astray[list(corner_cells(TRIANGLE)[:3])] = 1
    middle = true.centres.mean(axis=0)
    peaks = Peaks((middle + (true.centres - middle) * astray)[::order], np.full(15, 0.7))
    grids = [proposal.grid for proposal in proposals([peaks], ShapePrior.only(TRIANGLE))]
    (grid,) = filter(true.repeats, grids)
    assert np.linalg.det(grid.homography) > 0


@each_board
def test_four_corner_cells_place_the_whole_grid(board):
    true = seen_grid(board, tilt=45)
    placed = Grid.from_corners(board, true.centres[list(corner_cells(board))])
    assert abs(placed.centres - true.centres).max() < 0.15 * true.pitch


@pytest.mark.parametrize(
    "corners",
    [
        [(30, 0), (10, 0), (10, 60), (30, 60)],  # mirrored
        [(10, 0), (30, 0), (10, 60), (30, 60)],  # crossed
        [(0, 0), (1, 1), (2, 2), (3, 3)],
        [(5, 5)] * 4,
        [(10, 0), (30, 0), (30, 60)],
        [(10, 0), (30, 0), (30, 60), (np.nan, 60)],
    ],
)
def test_corners_that_outline_no_board_are_refused(corners):
    with pytest.raises(PegsightError, match="37, 57, 51, 31"):
        Grid.from_corners(ENGLISH, corners)


@each_board
def test_turning_a_reading_upright_keeps_each_piece_where_it_is(board):
    upright = seen_grid(board)
    for turn in plane_turns(board):
        turned, first = upright.turned(turn), np.arange(len(board.cells)) == 1
        reading = Reading(turned, first * 1.0, (1,), first[:, None]).upright()
        assert np.allclose(reading.grid.centres, upright.centres)
        (cell,) = reading.unsure
        assert reading.position.pieces == 1 << cell
        assert np.allclose(reading.grid.centres[cell], turned.centres[1])


def test_a_correction_settles_its_doubt():
    reading = Reading(seen_grid(ENGLISH), np.full(33, 0.4), (3, 5), np.zeros((33, 1)))
    corrected = reading.corrected({5: True})
    assert (corrected.position.pieces, corrected.unsure) == (1 << 5, (3,))


def test_a_reduced_photo_keeps_its_coordinates():
    pixels = np.zeros((300, 900, 3), np.uint8)
    pixels[100:120, 600:640] = 255
    small = Photo.from_frame(pixels).within(200)
    weights = small.pixels[..., 0].astype(float)
    y, x = (np.average(axis, weights=weights) for axis in np.indices(weights.shape))
    assert np.allclose(small.to_pixels @ (619.5, 109.5, 1), (x, y, 1), atol=0.2)


def evidence_for(board, logit=6.0):
    evidence = np.full((board.height + 4, board.width + 4), -6.0)
    evidence[tuple((np.array(board.cells) + 2).T)] = logit
    return evidence


def likeliest(evidence, triangular=False, own=()):
    return ShapePrior.of(own).shapes(evidence, triangular, head_start=4)[0]


@each_board
def test_plain_evidence_gives_its_own_shape_and_never_a_known_one_inside_it(board):
    shape = likeliest(evidence_for(board), board.triangular)
    assert (shape.board, shape.is_known) == (board, board.is_named)
    assert likeliest(evidence_for(board), board.triangular, [board]).is_known


def test_a_faint_cell_is_forgiven_a_known_board_and_a_plain_extra_one_is_not():
    evidence = evidence_for(ENGLISH)
    evidence[2, 4] = -2
    assert likeliest(evidence).board == ENGLISH
    evidence[2, 4] = evidence[1, 5] = 6
    assert len(likeliest(evidence).board.cells) == 34


@pytest.mark.parametrize("quarters", range(4))
def test_a_lopsided_board_is_known_however_it_lies(quarters):
    assert likeliest(np.rot90(evidence_for(BOARDS["cross39"]), quarters)).board.name == "cross39"


@each_board
def test_a_tap_adds_a_cell_and_a_second_takes_it_away(board):
    grid = seen_grid(board)
    spare = min(grid.spare_points, key=lambda point: np.hypot(*(point - grid.centres.mean(axis=0))))
    more = grid.toggled(spare)
    assert len(more.centres) == len(grid.centres) + 1
    assert more.toggled(spare).board == board
    assert np.allclose(more.toggled(spare).centres, grid.centres)


def test_the_corners_of_the_first_boards_are_those_of_the_manual():
    names = [
        [board.cell_names[cell] for cell in corner_cells(board)] for board in (ENGLISH, TRIANGLE)
    ]
    assert names == [["37", "57", "51", "31"], ["1", "15", "11", "5"]]


@pytest.mark.parametrize(("rows", "columns"), [(3, 3), (1, 11), (11, 1), (2, 12)])
def test_a_board_too_small_thin_or_long_is_refused_in_words(rows, columns):
    board = board_of(np.ndindex(rows, columns))
    assert not is_readable(board)
    with pytest.raises(PegsightError, match="up to 11 a side"):
        Grid.from_corners(board, [(0, 0), (9, 0), (9, 9), (0, 9)])


@pytest.mark.parametrize("degrees", range(0, 360, 60))
def test_a_long_triangular_shape_can_lie_any_way(degrees):
    board = board_of([(row, column) for row in range(7) for column in range(7)], triangular=True)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    centres = np.array(board.centres) @ [[cos, sin], [-sin, cos]] * 30 + 500
    lying = Grid.from_centres(board, centres).as_it_lies()
    assert lying.board.turns_onto(board)
    assert sorted(lying.centres.tolist()) == sorted(centres.tolist())
