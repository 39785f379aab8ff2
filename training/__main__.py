"""Rebuild the model from nothing. Stopped and run again, it carries on where it was."""

from pathlib import Path

import click
import cv2

from training.export import export
from training.generate import generate
from training.train import train

SCENES = {"quick": 15_500, "traced": 1_700}
STEPS = {"finder": 8_000, "reader": 15_700}


@click.command(help=__doc__)
@click.argument("folder", type=Path)
def main(folder: Path) -> None:
    cv2.setNumThreads(1)
    for renderer, count in SCENES.items():
        generate(folder, renderer, count)
    for network, steps in STEPS.items():
        train(folder, network, steps)
        export(folder, network)


main()
