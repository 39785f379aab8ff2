from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.reader_accuracy import benchmark_scene
from engine.errors import PegsightError
from engine.solitaire.board import ENGLISH, FRENCH, TRIANGLE, WIEGLEB
from samples import SAMPLES
from tests.vision.scenes import SAMPLE, photo_of, scene_of
from training.scenes.decoys import DECOY_STYLES
from training.scenes.develop import develop, true_centres
from training.scenes.props import hand
from training.scenes.quick import render
from vision.decode import load_photo
from vision.grid import Grid, corner_cells, translation
from vision.network import MODEL_FOLDER
from vision.overlay import draw_overlay, save_image
from vision.photo import Photo
from vision.reader import read_photo


@pytest.fixture(scope="module")
def photo():
    return load_photo(SAMPLE["coins"].path)


@pytest.fixture(scope="module")
def reading(photo):
    return read_photo(photo)


def refusal_of(photo, **options):
    with pytest.raises(PegsightError) as caught:
        read_photo(photo if isinstance(photo, Photo) else Photo.from_frame(photo), **options)
    return caught.value.code


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_every_sample_is_read_exactly_and_surely(sample):
    reading = read_photo(load_photo(sample.path))
    assert (tuple(reading.position.rows), reading.unsure) == (sample.rows, ())


@pytest.mark.parametrize(
    "wishes",
    [
        {"style": "corners-blank", "pieces": "screws", "occupied": 0},
        {"style": "cut-out", "pieces": "coins", "occupied": ENGLISH.full},
        {"style": "circles", "pieces": "buttons", "tilt": 50},
        {"style": "cross-only", "pieces": "nuts", "fill": 0.3, "size": (800, 600)},
        {"board": FRENCH, "style": "holes", "pieces": "pegs"},
        {"board": TRIANGLE, "style": "circles", "pieces": "caps", "fill": 0.85},
    ],
    ids=str,
)
def test_a_rendered_scene_is_read_in_the_right_place(wishes):
    scene = scene_of(40, **wishes)
    reading = read_photo(photo_of(scene))
    assert reading.grid.board == scene.board
    assert list(reading.occupancy > 0.5) == list(scene.occupied)
    assert abs(reading.grid.centres - true_centres(scene)).max() < 0.25 * reading.grid.pitch


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_photo_is_read_turned_and_never_mirrored(photo, reading, quarters):
    turned = Photo.from_frame(np.rot90(photo.pixels, -quarters).copy())
    assert read_photo(turned).position == reading.position.permuted(ENGLISH.rotations[quarters])


@pytest.mark.parametrize("style", DECOY_STYLES)
def test_other_grids_are_no_board(style):
    assert refusal_of(photo_of(scene_of(41, style=style, fill=0.5))) == "no_board"


def test_a_bare_wall_and_a_sliver_are_no_board():
    assert refusal_of(np.full((300, 400, 3), 180, np.uint8)) == "no_board"
    assert refusal_of(np.full((100, 30_000, 3), 180, np.uint8)) == "no_board"


def test_each_fault_of_a_photo_has_its_own_code(photo):
    assert refusal_of(photo.pixels[:, :400]) == "cut_off"
    assert refusal_of(photo.pixels // 70) == "too_dark"
    assert refusal_of(cv2.GaussianBlur(photo.pixels, (0, 0), 14)) == "unclear"


def test_a_hand_over_the_board_is_noticed():
    scene = scene_of(42, style="cross-only", pieces="coins")
    covers = hand(np.random.default_rng(1), np.array([0.5, 0]), towards_arm=0.3, height=0.8)
    assert refusal_of(photo_of(replace(scene, covers=covers))) == "hidden"


def test_a_grid_placed_roughly_by_hand_is_read(photo, reading):
    taps = reading.grid.centres[list(corner_cells(ENGLISH))] + [(2, 1), (-1, -2), (1, 2), (0, -2)]
    assert read_photo(photo, grid=Grid.from_corners(ENGLISH, taps)).position == reading.position
    assert refusal_of(photo, grid=Grid.from_corners(ENGLISH, taps + 300)) == "cut_off"


@pytest.mark.parametrize("shift", [(0.2, 0.1), (1, 0), (0.5, 0.5), (9, 9)])
def test_a_remembered_grid_is_only_a_first_guess(photo, reading, shift):
    stale = Grid.from_homography(ENGLISH, reading.grid.homography @ translation(*shift))
    assert read_photo(photo, near=stale).position == reading.position


def test_the_board_can_be_named():
    scene = scene_of(43, style="corners-blank", pieces="coins", spares=0)
    assert read_photo(photo_of(scene), board=FRENCH).grid.board == FRENCH
    assert refusal_of(photo_of(scene), board=WIEGLEB) == "bad_board"


def test_readings_on_several_threads_do_not_mix():
    with ThreadPoolExecutor(4) as pool:
        readings = pool.map(lambda sample: read_photo(load_photo(sample.path)), SAMPLES[:4])
    assert [tuple(r.position.rows) for r in readings] == [sample.rows for sample in SAMPLES[:4]]


def test_the_arrow_lies_over_the_jumped_cell_and_no_other(photo, reading):
    start, over, end = (ENGLISH.cell_named(name) for name in ("42", "43", "44"))
    plain, marked = draw_overlay(photo, reading), draw_overlay(photo, reading, (start, end))
    x, y = (reading.grid.centres * plain.shape[1] / photo.size[0]).round().astype(int).T
    changed = (plain[y, x] != marked[y, x]).any(axis=1)
    assert changed[over]
    assert set(np.flatnonzero(changed)) <= {over, end}


@pytest.mark.parametrize("name", ["overlay.txt", "overlay"])
def test_an_overlay_needs_the_name_of_an_image(photo, tmp_path, name):
    with pytest.raises(PegsightError, match=r"\.jpg"):
        save_image(photo.pixels, tmp_path / name)


def test_the_model_is_within_five_megabytes():
    assert 0 < sum(file.stat().st_size for file in MODEL_FOLDER.glob("*.onnx")) <= 5_000_000


def test_a_board_that_may_be_english_or_french_is_asked_about():
    rng, scene = benchmark_scene("everyday", 183)  # spare coins lie where French has cells
    photo = Photo.from_frame(develop(rng, render(scene)))
    with pytest.raises(PegsightError, match="English or a French"):
        read_photo(photo)
    assert read_photo(photo, board=ENGLISH).grid.board == ENGLISH
