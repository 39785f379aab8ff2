"""Render the scenes, train the three networks and export them.

Stopped and run again, it carries on where it was.
"""

import math
from pathlib import Path

import click
import cv2

from training.export import export
from training.generate import generate
from training.train import train
from vision.network import MODEL_FOLDER

SCENES = {
    "screen": 1_200,
    "triangle": 1_800,
    "quick": 4_400,
    "ragged": 9_000,
    "traced": 900,
    "shop": 260,
}
STEPS = {"inspector": 1_400, "finder": 300, "reader": 750}


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.option("--scale", default=1.0, help="Of the scenes and steps: 0.002 tries it all quickly.")
@click.option("--into", type=Path, default=MODEL_FOLDER, help="Where the networks are written.")
def main(folder: Path, scale: float, into: Path) -> None:
    cv2.setNumThreads(1)
    for source, count in SCENES.items():
        generate(folder, source, math.ceil(count * scale))
    for network, steps in STEPS.items():
        train(folder, network, math.ceil(steps * scale))
    for network in STEPS:
        export(folder, network, into)


main()
