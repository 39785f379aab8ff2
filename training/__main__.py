"""Render the scenes, train the three networks and export them.

Stopped and run again, it carries on where it was.
"""

import math
import subprocess
from pathlib import Path

import click
import cv2

from training.export import export
from training.generate import generate
from training.train import train
from vision.network import MODEL_FOLDER

SCENES = {"screen": 2_000, "quick": 7_000, "traced": 900}
STEPS = {"finder": 1_600, "reader": 2_900, "inspector": 4_400}
# The finder and the reader carry on from this release's, which hold many hours of training.
_FIRST_RELEASE = "1162613"


def _first_release(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for file in ("finder.onnx", "reader.onnx"):
        shown = subprocess.run(
            ["git", "show", f"{_FIRST_RELEASE}:vision/model/{file}"], capture_output=True
        )
        if shown.returncode:
            raise click.ClickException(
                "Training needs a git clone with the project's whole history."
            )
        (folder / file).write_bytes(shown.stdout)
    return folder


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.option("--scale", default=1.0, help="Of the scenes and steps: 0.002 tries it all quickly.")
@click.option("--into", type=Path, default=MODEL_FOLDER, help="Where the networks are written.")
def main(folder: Path, scale: float, into: Path) -> None:
    cv2.setNumThreads(1)
    start_from = _first_release(folder / "first-release")
    for source, count in SCENES.items():
        generate(folder, source, math.ceil(count * scale))
    for network, steps in STEPS.items():
        train(folder, network, math.ceil(steps * scale), start_from)
    for network in STEPS:
        export(folder, network, into)


main()
