"""Changes to a rendered shot that cost far less than rendering another."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from engine.solitaire.rules.board import ENGLISH, Board
from training.scenes.carved import CARVED_STYLES
from training.scenes.chance import blend, log_uniform, noise, scaled
from training.scenes.paint import coat, spill
from training.scenes.scene import Finish, Surface
from training.scenes.sketch import half_width, layout
from training.shots import Shot
from vision.board.grid import project
from vision.image.arrays import Array

_MOST_GAIN = 3  # any more, and a dark board's noise and gloss would be painted too
_BLINDING = 0.85
_SPILT_ONE_IN = 4  # coats


def retouched(rng: Generator, shot: Shot, paint_share: float) -> Shot:
    if shot.board is None or shot.style in ("screen", "draughts"):
        return shot
    if rng.random() < paint_share * (0.16 if shot.style in CARVED_STYLES else 1):
        shot = repainted(rng, shot, shot.board)
    return dazzled(rng, shot) if rng.random() < 0.04 else shot


@lru_cache(maxsize=2000)
def _coat(board: Board, seed: int) -> Array:
    """uint8 (size, size, 4): the colour that a coat adds, and how much of the ground it hides."""
    colours, hidden = np.zeros(3), np.zeros(1, np.float32)
    layers = coat if seed % _SPILT_ONE_IN else spill
    for layer in layers(np.random.default_rng(seed), layout(board), half_width(board) + 0.5):
        colours = blend(colours, layer.colours, layer.amount)
        hidden = hidden + (1 - hidden) * layer.amount.clip(0, 1)
    return cv2.convertScaleAbs(np.dstack([colours, hidden]), alpha=255)


def repainted(rng: Generator, shot: Shot, board: Board) -> Shot:
    """Paint goes under the pieces and their shadows, since it only scales the light sent back."""
    paint = _coat(board, int(rng.integers(600 if board == ENGLISH else 100)))
    gains = np.column_stack([np.diag(1 / np.maximum(shot.paper, 0.05)), -np.ones(3)])
    change = cv2.transform(paint.astype(np.float32), gains / 255)
    to_photo = shot.plane @ Surface(paint, half_width(board) + 0.5, Finish()).to_plane
    change = cv2.warpPerspective(change, to_photo, shot.pixels.shape[1::-1])
    gain = 1 + scaled(change, cv2.blur(shot.bare, (2, 2)) * np.float32(1 / 255))
    return replace(shot, pixels=cv2.convertScaleAbs(shot.pixels * np.minimum(gain, _MOST_GAIN)))


def dazzled(rng: Generator, shot: Shot) -> Shot:
    """A lamp's reflection. The cells that it burns out count as hidden."""
    size = 64
    x, y = np.meshgrid(*[np.linspace(-6, 6, size, dtype=np.float32)] * 2)
    (left, top), stretch = rng.uniform(-2.5, 2.5, 2), log_uniform(rng, 0.6, 1.7)
    away = np.hypot((x - left) * stretch, (y - top) / stretch) / log_uniform(rng, 0.4, 1.6)
    glow = np.exp(-(away ** rng.uniform(1.2, 3)) + noise(rng, size, 12) * rng.uniform(0, 0.15))
    glow = (glow * rng.uniform(0.6, 2.5)).astype(np.float32)
    to_plane = Surface(glow, 6, Finish()).to_plane
    white = cv2.warpPerspective(glow, shot.plane @ to_plane, shot.pixels.shape[1::-1])
    if rng.random() < 0.5:
        lit = blend(shot.pixels, np.full(3, 255), white)
    else:
        lit = shot.pixels + white[..., None] * 255
    columns, rows = (
        project(np.linalg.inv(shot.plane @ to_plane), shot.centres).round().clip(0, size - 1).T
    )
    blinded = glow[rows.astype(int), columns.astype(int)] > _BLINDING
    return replace(shot, pixels=cv2.convertScaleAbs(lit), hidden=shot.hidden | blinded)
