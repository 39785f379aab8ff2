"""Boards of any shape, through the real networks."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from basics.errors import PegsightError
from calibration.learning import calibrate, survey
from calibration.profile_file import dump_profile, parse_profile
from engine.solitaire.rules.board import BOARDS, ENGLISH, board_of, pieces_on
from tests.vision.scenes import mostly_slow, photo_of, scene_of
from training.scenes.chessboards import chessboard
from training.scenes.develop import true_centres
from training.scenes.outlines import rectangle
from training.scenes.unseen_shapes import UNSEEN_SHAPES
from vision.board.appearance import rethought
from vision.board.grid import Grid
from vision.board.plane import corner_cells
from vision.board.reader import read_frame, read_photo
from vision.board.refusals import OtherBoardError, RefusalError
from vision.image.photo import Photo

HOUSE = UNSEEN_SHAPES["house"]
LONG_ARM = board_of([*ENGLISH.cells, (7, 2), (7, 3), (7, 4)])


@cache
def shown(board, **wishes):
    style = "circles" if board.triangular else "cross-only"
    usual = {"style": style, "pieces": "buttons", "spares": 0, "fill": 0.72}
    scene = scene_of(50, board=board, **usual | wishes)
    return scene, photo_of(scene)


def assert_read(reading, scene):
    assert reading.grid.board.turns_onto(scene.board)
    gaps = np.linalg.norm(reading.grid.centres[:, None] - true_centres(scene), axis=2)
    assert gaps.min(axis=1).max() < 0.3 * reading.grid.pitch
    assert list(reading.occupancy > 0.5) == list(scene.occupied[gaps.argmin(axis=1)])


@pytest.mark.parametrize("name", mostly_slow(["cross39", "wiegleb", "triangle28"]))
def test_a_named_board_is_read_with_no_question(name):
    scene, photo = shown(BOARDS[name])
    reading = read_photo(photo)
    assert reading.grid.board == scene.board
    assert_read(reading, scene)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["heart", "letter-h", "frame", "fish", "hourglass"])
def test_a_shape_kept_out_of_training_is_read(name):
    scene, photo = shown(UNSEEN_SHAPES[name])
    assert_read(read_photo(photo, any_shape=True), scene)


def test_an_arm_too_long_makes_another_board_which_is_shown_and_then_known():
    scene, photo = shown(LONG_ARM)
    with pytest.raises(OtherBoardError) as caught:
        read_photo(photo)
    assert_read(caught.value.reading, scene)
    assert_read(read_photo(photo, known=[LONG_ARM]), scene)


@pytest.mark.slow
@pytest.mark.parametrize("style", ["cross-only", "corners-marked", "circles"])
def test_the_english_board_is_not_found_inside_a_windmill(style):
    windmill = UNSEEN_SHAPES["windmill"]
    with pytest.raises(RefusalError):
        read_photo(shown(windmill, style=style, occupied=windmill.full - 1)[1])


def test_empty_corners_still_belong_to_a_square_board():
    square = BOARDS["square36"]
    middle = pieces_on(n for n, cell in enumerate(square.cells) if {2, 3} & set(cell))
    scene, photo = shown(square, occupied=middle)
    assert_read(read_photo(photo), scene)


@pytest.mark.parametrize("corners_in_play", mostly_slow([False, True]))
def test_a_card_ruled_all_over_is_english_until_its_corners_hold_pieces(corners_in_play):
    card = rectangle(7, 7)
    pieces = card.full if corners_in_play else pieces_on(card.cell_at[c] for c in ENGLISH.cells)
    _, photo = shown(card, occupied=pieces & ~(1 << card.centre))
    position = read_photo(photo, any_shape=True).position
    assert position.board == (card if corners_in_play else ENGLISH)
    assert position.pieces == position.board.full & ~(1 << position.board.centre)


@pytest.mark.parametrize("corners", mostly_slow([[(0, 0)], [(0, 0), (1, 6), (5, 1), (6, 6)]]))
def test_pieces_set_squarely_in_the_corners_are_in_play_unless_they_are_few(corners):
    card = rectangle(7, 7)
    pieces = pieces_on(card.cell_at[cell] for cell in (*ENGLISH.cells[::3], *corners))
    board = read_photo(shown(card, occupied=pieces)[1], any_shape=True).grid.board
    assert board == (ENGLISH if len(corners) == 1 else card)


def test_a_draughts_board_is_a_shape_and_a_knot_in_its_wood_is_no_sure_piece():
    slab = chessboard(np.random.default_rng(3))
    scene = scene_of(51, board=rectangle(8, 8), slab=slab, pieces="buttons", spares=0)
    reading = read_photo(photo_of(scene), any_shape=True)
    assert len(reading.unsure) <= 1
    assert_read(reading.corrected(dict.fromkeys(reading.unsure, False)), scene)


@pytest.mark.parametrize("board", mostly_slow([ENGLISH, HOUSE], 0), ids=["english", "house"])
def test_part_of_a_board_is_not_taken_for_a_smaller_shape(board):
    scene, photo = shown(board, turn=0)
    edge = round(np.sort(true_centres(scene)[:, 0])[-9])
    with pytest.raises(PegsightError) as caught:
        read_photo(Photo.from_frame(photo.pixels[:, :edge]), any_shape=True)
    assert caught.value.code == "cut_off"


@pytest.mark.parametrize("name", mostly_slow(["house", "trapezium"], 0))
def test_a_players_own_shape_is_placed_corrected_profiled_and_followed(name):
    board = UNSEEN_SHAPES[name]
    scene, photo = shown(board)
    placed = read_photo(
        photo, grid=Grid.from_corners(board, true_centres(scene)[list(corner_cells(board))])
    )
    assert_read(placed, scene)
    assert rethought(placed, {0: not scene.occupied[0]}).position.has(0) != scene.occupied[0]

    profile = calibrate("own", photo, survey(photo, any_shape=True), None)
    later = replace(scene, occupied=~scene.occupied)
    seen = parse_profile("own", dump_profile(profile)).read(photo_of(later))
    assert seen.stale is None
    assert_read(seen.reading, later)
    assert_read(read_frame(photo_of(later), placed.grid), later)
