import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from engine.solitaire.rules.board import (
    CROSS_39,
    ENGLISH,
    HEXAGON_37,
    TRIANGLE,
    TRIANGLE_28,
    WIEGLEB,
)
from tests.vision.scenes import photo_of, scene_of
from training.examples import finder_example, inspector_example, reader_example
from training.generate import generate
from training.retouch import dazzled, repainted
from training.scenes.develop import true_centres
from training.scenes.homemade import freehand
from training.scenes.outlines import rectangle
from training.scenes.pieces import KITS
from training.scenes.sketch import Sketch
from training.scenes.things import things
from training.shots import Shot
from vision.board import closeup, window


def test_a_seed_gives_one_photo():
    first, again, other = (photo_of(scene_of(seed, size=(160, 120))).pixels for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("kind", KITS)
def test_a_piece_shows_where_its_label_says(kind):
    scene = scene_of(3, size=(240, 180), style="cross-only", pieces=kind, occupied=1 << 7, tilt=0)
    bare = photo_of(replace(scene, occupied=np.zeros(33, bool))).pixels
    change = abs(photo_of(scene).pixels - bare.astype(int)).sum(axis=2)
    y, x = np.nonzero(change > change.max() / 2)
    assert np.linalg.norm(true_centres(scene) - (x.mean(), y.mean()), axis=1).argmin() == 7


def test_generation_carries_on_and_its_scenes_become_examples(tmp_path):
    generate(tmp_path, "quick", 1)
    (first,) = tmp_path.glob("*.json")
    written = first.stat().st_mtime_ns
    generate(tmp_path, "quick", 2)
    assert (len(list(tmp_path.glob("*.json"))), first.stat().st_mtime_ns) == (2, written)

    rng, shot = np.random.default_rng(0), Shot.load(first)
    assert finder_example(rng, shot)[1].max() > 0.8
    pieces = sum(json.loads(first.read_text())["occupied"])
    # A window is often shifted, and may then leave some cells out.
    counts = [np.nansum(reader_example(rng, shot)[1][window.OCCUPIED]) for _ in range(5)]
    assert np.median(counts) == max(counts) == pieces


def shot_of(seed, **wishes):
    scene = scene_of(seed, size=(320, 240), fill=0.9, tilt=0, **wishes)
    return Shot.of(scene, photo_of(scene).pixels)


def at_centres(shot, picture):
    x, y = shot.centres.round().astype(int).T
    return picture[y, x]


@pytest.mark.parametrize("seed", range(4))
def test_any_thing_stands_in_its_own_cell(seed):
    shot = shot_of(seed, style="cross-only", kit=things, occupied=1 << 16, spares=0)
    others = np.arange(33) != 16
    assert at_centres(shot, shot.bare)[others].all()
    assert not at_centres(shot, cv2.erode(shot.bare, np.ones((15, 15))))[16]


def test_paint_goes_on_the_board_and_never_on_a_piece():
    shot = shot_of(5, style="cross-only", pieces="caps")
    painted = [repainted(np.random.default_rng(seed), shot, shot.board) for seed in range(4)]
    changed = np.any([(each.pixels != shot.pixels).any(axis=2) for each in painted], axis=0)
    assert at_centres(shot, changed)[~shot.occupied].any()
    assert not at_centres(shot, changed)[shot.occupied].any()


def test_the_cells_that_glare_burns_out_are_labelled_hidden():
    plain = shot_of(6, style="cross-only")
    shots = [dazzled(np.random.default_rng(seed), plain) for seed in range(6)]
    burnt = np.concatenate([at_centres(shot, shot.pixels)[shot.hidden] for shot in shots])
    assert burnt.min() > 200


def test_a_freehand_board_keeps_its_centres_on_its_marks():
    slab = scene_of(7, style="cross-only").slab
    dots = Sketch(np.random.default_rng(0), slab.top.reach)
    for centre in slab.centres:
        dots.dot(centre, 0.06)
    dotted = replace(slab, top=replace(slab.top, colours=dots.amount))
    astray = freehand(np.random.default_rng(1), dotted)
    x, y = dots.pixels(astray.centres).round().astype(int).T
    assert abs(astray.centres - slab.centres).max() > 0.1
    assert astray.top.colours[y, x].min() > 0.5


@pytest.mark.parametrize("seed", range(6))
def test_each_close_up_shows_the_cell_that_its_label_is_of(seed):
    shot = shot_of(
        seed,
        board=[ENGLISH, TRIANGLE, CROSS_39, WIEGLEB, HEXAGON_37, TRIANGLE_28][seed],
        style="circles",
    )
    pixels = np.zeros_like(shot.pixels)
    for centre in shot.centres[shot.occupied].round().astype(int).tolist():
        cv2.circle(pixels, centre, 8, (255, 255, 255), -1)
    strip, _, truth = inspector_example(np.random.default_rng(seed), replace(shot, pixels=pixels))
    side = closeup.PIXELS_PER_CELL
    bright = strip[side // 2 :: side, side // 2].mean(axis=1) > 128
    assert list(bright) == list(truth == 1)


def truths_of(shot, count=30):
    rng = np.random.default_rng(0)
    return np.array(
        [truth for _ in range(count) if len((truth := reader_example(rng, shot)[1])[0]) == 9]
    )


def test_what_is_no_board_teaches_only_that():
    truths = truths_of(shot_of(5, style="rows"))
    assert (truths[:, window.FITS] == 0).all()
    assert np.isnan(np.delete(truths, window.FITS, axis=1)).all()


def test_a_cell_halfway_to_the_next_point_is_a_cell_whose_piece_is_left_open():
    truths = truths_of(shot_of(5, style="holes"), 60)
    offsets = abs(truths[:, window.OFFSET]).max(axis=1)
    assert (offsets > 0.4).any()
    assert (truths[:, window.IS_CELL][offsets > 0.4] == 1).all()
    is_open = np.isnan(truths[:, window.OCCUPIED])
    assert is_open[offsets > 0.4].all()
    assert is_open[offsets < 0.2].mean() < 0.05


def test_a_covered_shape_is_taught_only_if_it_can_be_known():
    for board, is_taught in ((ENGLISH, True), (rectangle(5, 6), False)):
        shot = shot_of(5, board=board, style="circles")
        covered = replace(shot, hidden=np.arange(len(board.cells)) < 3)
        assert (truths_of(covered, 8)[:, window.IS_CELL] == 1).any() == is_taught
