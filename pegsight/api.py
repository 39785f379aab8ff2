"""The functions behind the package's public names."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from companion.advice import Advice, advise, solver
from companion.given import Guidance, from_argument, from_photo_file
from engine.solitaire.goal import Goal
from engine.solitaire.position import Position
from engine.solitaire.solution import DEFAULT_TIME_LIMIT, Solution

if TYPE_CHECKING:
    from vision.reading import Reading

Source = Position | str | os.PathLike[str]


def read(photo: str | os.PathLike[str], *, board: str | None = None) -> "Reading":
    """What a photo shows: its `position`, and in `unsure` the cells to look at again."""
    reading = from_photo_file(os.fspath(photo), Guidance(board)).reading
    assert reading is not None
    return reading


def solve(
    position: Source,
    goal: str | None = None,
    *,
    fewest_moves: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Solution:
    """The way to the goal ("centre", "anywhere" or a cell's name), or to the best finish left.

    `position` may be anything that the command takes: rows, a puzzle's name, a file or a photo.
    A photo with cells in doubt gives a `UserWarning` that names them.
    """
    start = _position(position)
    aim = Goal.parse(start.board, goal)
    return solver().solve(start, aim, fewest_moves=fewest_moves, time_limit=time_limit)


def hint(
    position: Source, goal: str | None = None, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> Advice:
    """A `solution`, with `marks` for every legal jump and a `message` for the player."""
    start = _position(position)
    return advise(start, Goal.parse(start.board, goal), time_limit=time_limit)


def _position(source: Source) -> Position:
    if isinstance(source, Position):
        return source
    # A path object is a file even if its name could be a position or a puzzle.
    argument = source if isinstance(source, str) else str(Path(source).absolute())
    given = from_argument(argument, Guidance())
    if given.unsure:
        cells = ", ".join(given.position.board.cell_names[cell] for cell in given.unsure)
        warnings.warn(f"This answer depends on cells that are in doubt: {cells}.", stacklevel=3)
    return given.position
