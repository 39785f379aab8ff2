import json
from dataclasses import replace

import numpy as np
import pytest

from tests.vision.scenes import photo_of, scene_of
from training.examples import Shot, finder_example, reader_example
from training.generate import generate
from training.scenes.develop import true_centres
from training.scenes.pieces import KITS
from vision import window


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
    truth = reader_example(rng, shot)[1]
    assert np.nansum(truth[window.OCCUPIED]) == sum(json.loads(first.read_text())["occupied"])
