"""Propose where a board may lie: a network marks likely cell centres, and a lattice is fitted."""

from collections.abc import Iterator

import cv2
import numpy as np

from engine.solitaire.board import Board
from vision import network
from vision.arrays import Array, Image, Points
from vision.grid import Grid, project
from vision.lattice import place_boards
from vision.photo import Photo
from vision.window import BEYOND_PHOTO

STRIDE = 4
# The network knows cells 12 to 40 pixels apart, so the photo's longer side is tried at each of
# these sizes, the likeliest first.
_SIZES = (512, 288, 800, 192, 384, 1152)
_PADDED_TO = 32
_FAINTEST_PEAK = 0.12
_MOST_PEAKS = 90


def propose_grids(photo: Photo, boards: tuple[Board, ...]) -> Iterator[Grid]:
    """Places worth a closer look. Lazy, since the first is nearly always right."""
    longest = max(photo.pixels.shape[:2])
    for size in _SIZES:
        if size > max(2 * longest, _SIZES[0]):
            continue
        view = photo.scaled(size / longest)
        peaks, strengths = _peaks(heat_of(view.pixels))
        peaks = project(np.linalg.inv(view.to_pixels), peaks)
        yield from place_boards(peaks, strengths, boards)


def heat_of(pixels: Image) -> Array:
    """The chance of a cell's centre at every `STRIDE`th pixel."""
    below, right = (-side % _PADDED_TO for side in pixels.shape[:2])
    padded = cv2.copyMakeBorder(pixels, 0, below, 0, right, cv2.BORDER_CONSTANT, value=BEYOND_PHOTO)
    return network.sigmoid(network.run("finder", padded, "heat")[0][0])


def _peaks(heat: Array) -> tuple[Points, Array]:
    """The local maxima in pixels, strongest first, and their heights."""
    y, x = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3)))) & (heat > _FAINTEST_PEAK))
    strongest = np.argsort(-heat[y, x])[:_MOST_PEAKS]
    y, x = y[strongest], x[strongest]
    # A peak is a Gaussian, so the parabola through its logarithms has its top at the centre.
    logs = np.log(np.pad(heat, 1, mode="edge") + 1e-6)
    here = logs[y + 1, x + 1]
    sides = (logs[y + 1, x], logs[y + 1, x + 2]), (logs[y, x + 1], logs[y + 2, x + 1])
    dx, dy = (
        (after - before) / (2 * (2 * here - before - after) + 1e-6) for before, after in sides
    )
    return np.column_stack([x + dx, y + dy]) * STRIDE, heat[y, x]
