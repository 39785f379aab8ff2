"""Read a rendered test set that the model never trained on, and count how it went."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click
import cv2
import numpy as np
from rich.progress import track

from engine.errors import PegsightError
from training.generate import RENDERERS, renderer
from training.scenes.chance import pick
from training.scenes.compose import Brief, compose
from training.scenes.decoys import DECOY_STYLES
from training.scenes.develop import develop, true_centres
from training.scenes.scene import Scene
from training.wear import grainy
from vision.arrays import Array, Image
from vision.decode import load_photo
from vision.reader import read_photo
from vision.reading import Reading

LEVELS = ("everyday", "hard", "no board")
_TEST_SEEDS = 1000  # training's seeds begin with 0 or 1
_CONFIDENCE_BANDS = (0.5, 0.9, 0.99, 0.999, 1.0)


def benchmark_scene(level: str, number: int) -> tuple[np.random.Generator, Scene]:
    rng = np.random.default_rng([_TEST_SEEDS + LEVELS.index(level), number])
    hard = level == "hard"
    style = pick(rng, DECOY_STYLES) if level == "no board" else None
    fill, tilt = rng.uniform(0.35 if hard else 0.5, 0.68), rng.uniform(0, 50 if hard else 35)
    return rng, compose(rng, Brief((640, 480), style=style, fill=fill, tilt=tilt, harsh=hard))


def true_occupancy(scene: Scene, reading: Reading) -> Array | None:
    """In the reading's order; None if its grid is not on the scene's cells."""
    distances = np.linalg.norm(reading.grid.centres[:, None] - true_centres(scene), axis=2)
    placed = (
        reading.grid.board == scene.board and distances.min(axis=1).max() < 0.4 * reading.grid.pitch
    )
    return scene.occupied[distances.argmin(axis=1)] if placed else None


def judge(scene: Scene, path: Path, cells: list[tuple[float, bool]]) -> str:
    """The outcome for one photo. Adds each cell's confidence, and whether it was right."""
    try:
        reading = read_photo(load_photo(path))
    except PegsightError:
        return "refused"
    truth = true_occupancy(scene, reading)
    if truth is None:
        return "silently wrong"
    right = (reading.occupancy > 0.5) == truth
    cells.extend(zip(np.maximum(reading.occupancy, 1 - reading.occupancy), right, strict=True))
    if right.all():
        return "exact, asked" if reading.unsure else "exact"
    return (
        "wrong, asked" if set(np.flatnonzero(~right)) <= set(reading.unsure) else "silently wrong"
    )


def photograph(
    rng: np.random.Generator, scene: Scene, render: Callable[[Scene], Image], path: Path
) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(path), grainy(rng, develop(rng, render(scene)), 2))


@click.command(help=__doc__)
@click.option("--photos", default=150, help="Of each level; a third as many show no board.")
@click.option("--renderer", "name", type=click.Choice(RENDERERS), default="quick")
@click.option("--folder", type=Path, default="build/test-set", help="Where the photos are kept.")
def main(photos: int, name: str, folder: Path) -> None:
    cells: list[tuple[float, bool]] = []
    for level in LEVELS:
        outcomes: Counter[str] = Counter()
        for number in track(
            range(photos // 3 if level == "no board" else photos), level, transient=True
        ):
            rng, scene = benchmark_scene(level, number)
            path = folder / f"{name}-{level}-{number:04}.jpg"
            photograph(rng, scene, renderer(name), path)
            outcomes[judge(scene, path, cells)] += 1
        click.echo(f"{level}: " + ", ".join(f"{n} {what}" for what, n in outcomes.most_common()))
    confidence, right = np.array(cells).T
    bands = np.digitize(confidence, _CONFIDENCE_BANDS[1:-1])
    for band in np.unique(bands):
        low, high = _CONFIDENCE_BANDS[band : band + 2]
        within = right[bands == band]
        click.echo(f"confidence {low} to {high}: {len(within)} cells, {within.mean():.2%} right")


if __name__ == "__main__":
    main()
