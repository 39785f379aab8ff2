"""Render numbered training scenes into a folder. Run again, it carries on where it stopped."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator
from rich.progress import track

from engine.solitaire.board import ENGLISH, TRIANGLE
from training.scenes import quick
from training.scenes.chance import pick
from training.scenes.compose import Brief, compose
from training.scenes.decoys import DECOY_STYLES
from training.scenes.develop import develop, label
from training.scenes.scene import Scene
from vision.arrays import Image

RENDERERS = ("quick", "traced")
_AWKWARD_SHARE = 0.1
# What the reader finds hardest, and chance seldom puts together.
_AWKWARD = (
    Brief(board=ENGLISH, style="circles", pieces="buttons", camouflaged=True),
    Brief(board=ENGLISH, style="circles", pieces="caps", camouflaged=True),
    Brief(board=ENGLISH, style="cross-only", pieces="coins", camouflaged=True),
    Brief(board=ENGLISH, style="circles", pieces="coins"),
    Brief(board=ENGLISH, style="circles", pieces="screws", tilt=35, harsh=True),
    Brief(board=ENGLISH, style="cross-only", pieces="screws", tilt=45),
    Brief(style="hollows", pieces="marbles", camouflaged=True, harsh=True),
    Brief(style="hollows", pieces="glass-marbles"),
    Brief(board=TRIANGLE, style="holes", pieces="tees"),
)


def renderer(name: str) -> Callable[[Scene], Image]:
    if name == "quick":
        return quick.render
    from training.scenes import traced  # Blender is large, and only this needs it

    return traced.render


def _brief(rng: Generator, name: str) -> Brief:
    """Mostly close views, where each pixel teaches most; quick scenes add the surroundings."""
    if name == "traced":
        return Brief((368, 336), fill=rng.uniform(0.8, 1), hand=None)
    if rng.random() < _AWKWARD_SHARE:
        awkward = _AWKWARD[rng.integers(len(_AWKWARD))]
        return replace(awkward, size=(512, 464), fill=rng.uniform(0.5, 0.9))
    decoy = pick(rng, DECOY_STYLES) if rng.random() < 0.13 else None
    fill = rng.uniform(0.35, 0.7) if decoy or rng.random() < 0.1 else rng.uniform(0.72, 0.95)
    return Brief((512, 464), style=decoy, fill=fill, hand=None)


def generate(folder: Path, name: str, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    render = renderer(name)
    for seed in track(range(count), f"Rendering {name} scenes"):
        labels = folder / f"{name}-{seed:06}.json"
        if labels.exists():
            continue
        rng = np.random.default_rng([RENDERERS.index(name), seed])
        scene = compose(rng, _brief(rng, name))
        cv2.imwrite(str(labels.with_suffix(".jpg")), develop(rng, render(scene)))
        # The label comes last and whole, so that a scene with one is complete.
        partial = labels.with_suffix(".partial")
        partial.write_text(json.dumps(label(scene)))
        partial.replace(labels)


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.argument("name", type=click.Choice(RENDERERS))
@click.argument("count", type=int)
def main(folder: Path, name: str, count: int) -> None:
    cv2.setNumThreads(1)
    generate(folder, name, count)


if __name__ == "__main__":
    main()
