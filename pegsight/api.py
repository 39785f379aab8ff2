"""The functions behind the package's public names."""

import os
import warnings
from pathlib import Path
from typing import Any

from companion.records import Record
from companion.solitaire.advice import advise, describe_doubts, solver
from companion.solitaire.given import Given, Guidance, from_argument, from_photo_file
from companion.solitaire.records import advice_record, solution_record
from engine.solitaire.goal import Goal
from engine.solitaire.solution import DEFAULT_TIME_LIMIT
from pegsight.values import Hint, Position, Reading, Reason, Solution, UnsureWarning, for_engine

Source = Position | Reading | str | os.PathLike[str]


def read(photo: str | os.PathLike[str], *, board: str | None = None) -> Reading:
    """What a photo shows: its `position`, and in `unsure` the cells to look at again."""
    given = from_photo_file(_argument(photo), Guidance(board))
    centres = map(tuple, given.record()["centres"])
    return Reading(_public(given), dict(zip(given.position.board.cell_names, centres, strict=True)))


def solve(
    position: Source,
    goal: str | None = None,
    *,
    fewest_moves: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Solution:
    """The way to the goal ("centre", "anywhere" or a cell's name), or to the best finish left.

    `position` may also be a reading, or what the command takes: rows, a puzzle's name, a file or
    a photo. Cells in doubt are named in the answer's `unsure`, and in an `UnsureWarning`.
    """
    public = _position(position)
    start = for_engine(public)
    aim = Goal.parse(start.board, goal)
    solution = solver().solve(start, aim, fewest_moves=fewest_moves, time_limit=time_limit)
    return Solution(public, **_solution_fields(solution_record(solution)))


def hint(
    position: Source, goal: str | None = None, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> Hint:
    """As `solve`, with the next `jump`, a verdict on all `jumps`, and a `message` in words."""
    public = _position(position)
    start = for_engine(public)
    record = advice_record(advise(start, Goal.parse(start.board, goal), time_limit=time_limit))
    doubts = f" {_doubts(public)}" if public.unsure else ""
    return Hint(
        public,
        **_solution_fields(record),
        jump=record["jump"],
        jumps=record["jumps"],
        message=record["message"] + doubts,
    )


def _solution_fields(record: Record) -> dict[str, Any]:
    reason = record["reason"]
    return {name: record[name] for name in ("goal", "winnable", "pieces_left", "proved")} | {
        "moves": tuple(record["moves"]),
        "reason": reason and Reason(reason["code"], reason["message"], tuple(reason["cells"])),
    }


def _position(source: Source) -> Position:
    if isinstance(source, Reading):
        source = source.position
    elif not isinstance(source, Position):
        source = _public(from_argument(_argument(source), Guidance()))
    if source.unsure:
        warnings.warn(_doubts(source), UnsureWarning, stacklevel=3)
    return source


def _argument(source: str | os.PathLike[str]) -> str:
    """A path object is a file even if its name could be a position or a puzzle."""
    return source if isinstance(source, str) else str(Path(source).absolute())


def _public(given: Given) -> Position:
    board = given.position.board
    unsure = tuple(board.cell_names[cell] for cell in given.unsure)
    return Position(board.name, tuple(given.position.rows), unsure)


def _doubts(position: Position) -> str:
    inner = for_engine(position)
    return describe_doubts(inner, [inner.board.cell_named(name) for name in position.unsure])
