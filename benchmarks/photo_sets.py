"""Rendered photos to measure the reader on. They are made once, and kept."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from rich.progress import track

from engine.solitaire.rules.board import ENGLISH, board_of
from training.generate import renderer
from training.scenes.chance import heading, pick
from training.scenes.compose import Brief, compose
from training.scenes.decoys import DECOY_STYLES
from training.scenes.develop import develop
from training.scenes.outlines import ragged_shape
from training.scenes.scene import Scene
from training.scenes.unseen_boards import UNSEEN_SLABS
from training.scenes.unseen_pieces import UNSEEN_KITS
from training.scenes.unseen_shapes import UNSEEN_SHAPES
from training.shots import Shot
from training.wear import grainy
from vision.image.arrays import Points

SETS = ("unseen", "everyday", "hard", "no-board", "bent", "shapes", "ragged", "near-english")
FOLDER = Path("build/photo-sets")
_SIZE = (640, 480)
_TEST_SEEDS = 1000  # training's seeds begin with 0, 1 or 2
_ONE_OFF = (1, 1), (0, 1), (7, 3), (7, 2), (0, 2)  # a cell that is added, or taken away
_CORE_KINDS = ("screws", "coins", "buttons")


def _scene(name: str, seed: list[int], view: int) -> Scene:
    """Each view of a scene has the same board and pieces, played, seen and lit anew."""
    rng, number = np.random.default_rng(seed), seed[-1]
    hard = name == "hard" or (name in ("unseen", "shapes", "ragged") and rng.random() < 0.25)
    brief = Brief(_SIZE, harsh=hard)
    if name == "no-board":
        brief = replace(brief, style=pick(rng, DECOY_STYLES))
    elif name == "bent":
        brief = replace(brief, board=ENGLISH, style="cross-only")
    elif name == "shapes":
        brief = replace(brief, board=[*UNSEEN_SHAPES.values()][number % len(UNSEEN_SHAPES)])
    elif name == "ragged":
        brief = replace(brief, board=ragged_shape(rng))
    elif name == "near-english":
        brief = replace(
            brief, board=board_of({*ENGLISH.cells} ^ {_ONE_OFF[number % len(_ONE_OFF)]})
        )
    elif name == "unseen":
        kind, family = divmod(number, len(UNSEEN_SLABS))
        brief = replace(brief, board=ENGLISH, slab=UNSEEN_SLABS[family](rng))
        if kind % 3 == 2:
            brief = replace(brief, pieces=_CORE_KINDS[rng.integers(len(_CORE_KINDS))])
        else:
            brief = replace(brief, kit=UNSEEN_KITS[(kind + family) % len(UNSEEN_KITS)])

    def framed(rng: np.random.Generator) -> Scene:
        fill, tilt = rng.uniform(0.45 if hard else 0.58, 0.75), rng.uniform(0, 50 if hard else 35)
        return compose(rng, replace(brief, fill=fill, tilt=tilt))

    scene = framed(rng)
    if not view:
        return scene
    rng = np.random.default_rng([*seed, view])
    later, centres = framed(rng), scene.slab.centres
    pieces = tuple(
        scene.pieces[old].moved(*-centres[old]).moved(x, y, spin=rng.uniform(0, 7))
        for old, (x, y) in zip(rng.permutation(len(centres)), centres, strict=True)
    )
    occupied = rng.random(len(centres)) < rng.uniform(0.2, 0.8)
    return replace(scene, pieces=pieces, occupied=occupied, camera=later.camera, lamps=later.lamps)


def _bent(rng: np.random.Generator, shot: Shot) -> Shot:
    """As if the card had a curl, or a fold, up to a cell high."""
    gaps = np.sort(np.linalg.norm(shot.centres[:, None] - shot.centres, axis=2))
    pitch = float(np.median(gaps[:, 1]))
    across = heading(rng.normal(0, 0.4))
    middle = shot.centres.mean(axis=0) + rng.normal(0, pitch, 2)
    high, folded = rng.uniform(-1, 1) * pitch, rng.random() < 0.5

    def rise(points: Points) -> Points:
        away = (points - middle) @ across / (3 * pitch)
        height = high * (abs(away) if folded else np.sin(away * 1.6) ** 2)
        return np.asarray(height[..., None] * across[::-1] * (-1, 1))

    everywhere = np.indices(shot.pixels.shape[:2])[::-1].transpose(1, 2, 0)
    sampling = (everywhere - rise(everywhere)).astype(np.float32)
    pixels = cv2.remap(shot.pixels, sampling, None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    return replace(shot, pixels=pixels, centres=shot.centres + rise(shot.centres))


def photo_set(name: str, source: str, numbers: range, view: int = 0) -> Iterator[Path]:
    """The files of each `Shot`."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    for number in track(numbers, name, transient=True):
        path = FOLDER / f"{name}-{source}-{number:04}-{view}.json"
        if not path.exists():
            seed = [_TEST_SEEDS + SETS.index(name), int(source == "traced"), number]
            scene, rng = _scene(name, seed, view), np.random.default_rng(seed)
            shot = Shot.of(scene, grainy(rng, develop(rng, renderer(source)(scene)), 2))
            shot = _bent(rng, shot) if name == "bent" else shot
            family = UNSEEN_SLABS[number % len(UNSEEN_SLABS)].__name__
            style = f"{family if name == 'unseen' else shot.style} {scene.tags['pieces']}"
            replace(shot, style=style).save(path)
        yield path
