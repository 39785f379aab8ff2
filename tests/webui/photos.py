"""Easy rendered photos of any position, for tests that go through the real reader."""

from functools import cache

import cv2
import numpy as np

from training.scenes.compose import Brief, compose
from training.scenes.develop import develop, true_centres
from training.scenes.quick import render

_SEED = 1


@cache
def scene_of(position):
    brief = Brief(
        (640, 480),
        position.board,
        occupied=position.pieces,
        style="cross-only",
        pieces="screws",
        fill=0.7,
        tilt=25,
        turn=8,
        spares=0,
        harsh=False,
    )
    return compose(np.random.default_rng(_SEED), brief)


@cache
def photo_of(position):
    return _jpeg(develop(np.random.default_rng(_SEED), render(scene_of(position)), exposure=1))


def centres_of(position):
    return true_centres(scene_of(position))


def photo_of_nothing():
    return _jpeg(np.full((480, 640, 3), 150, np.uint8))


def _jpeg(pixels):
    return cv2.imencode(".jpg", pixels)[1].tobytes()
