"""Read rendered photos that the model never trained on, and count how it went."""

from collections import Counter, defaultdict
from pathlib import Path

import click
import numpy as np

from benchmarks.photo_sets import SETS, photo_set
from engine.solitaire.rules.board import known_board, pieces_on
from engine.solitaire.rules.position import Position
from training.generate import RENDERERS
from training.shots import Shot
from vision.board.appearance import Appearance
from vision.board.grid import Grid
from vision.board.reader import read_cells, read_photo
from vision.board.refusals import RefusalError
from vision.image.photo import Photo

FIRST_UNTUNED = 2000  # the design and the thresholds were chosen on the photos before it


def true_position(shot: Shot, grid: Grid) -> Position | None:
    """As the grid numbers it; None if the grid is not on the shot's cells."""
    distances = np.linalg.norm(grid.centres[:, None] - shot.centres, axis=2)
    if (
        not (shot.board and grid.board.turns_onto(shot.board))
        or distances.min(axis=1).max() > 0.4 * grid.pitch
    ):
        return None
    occupied = shot.occupied[distances.argmin(axis=1)]
    return Position(grid.board, pieces_on(np.flatnonzero(occupied).tolist()))


def judge(shot: Shot, appearance: Appearance | None = None) -> str:
    """An unnamed shape is read as `--board custom` reads it, and any other with no help."""
    unnamed = bool(shot.board and not known_board(shot.board))
    try:
        reading = read_photo(
            Photo.from_frame(shot.pixels), any_shape=unnamed, appearance=appearance
        )
    except RefusalError as error:
        return f"refused ({error.cause})"
    truth = true_position(shot, reading.grid)
    if truth == reading.position:
        return "exact, asked" if reading.unsure else "exact"
    asked = truth and not (truth.pieces ^ reading.position.pieces) & ~pieces_on(reading.unsure)
    return "wrong, asked" if asked else "silently wrong"


def confirmed(path: Path) -> Appearance:
    """What is learnt from a photo that the player has put right."""
    shot = Shot.load(path)
    assert shot.board
    grid = Grid.from_centres(shot.board, shot.centres).upright()
    truth = true_position(shot, grid)
    assert truth
    return Appearance.of([read_cells(Photo.from_frame(shot.pixels), grid)], [truth])


def report(name: str, outcomes: Counter[str]) -> None:
    click.echo(f"{name}: " + ", ".join(f"{n} {what}" for what, n in outcomes.most_common()))


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(SETS))
@click.option("--photos", default=96, help="Of each set.")
@click.option("--first", default=FIRST_UNTUNED, help="Tune on the photos from 0, and no others.")
@click.option("--renderer", "source", type=click.Choice(RENDERERS), default="quick")
@click.option("--learn", is_flag=True, help="Confirm another photo of each board first.")
@click.option("--families", is_flag=True, help="Also count by the family of board and of piece.")
def main(
    names: list[str], photos: int, first: int, source: str, learn: bool, families: bool
) -> None:
    numbers = range(first, first + photos)
    for name in names or SETS:
        earlier = list(photo_set(name, source, numbers, view=1)) if learn else []
        outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for index, path in enumerate(photo_set(name, source, numbers)):
            shot = Shot.load(path)
            outcome = judge(shot, confirmed(earlier[index]) if learn else None)
            for group in (name, *(shot.style.split() if families else ())):
                outcomes[group][outcome] += 1
        for group, counts in outcomes.items():
            report(group, counts)


if __name__ == "__main__":
    main()
