"""The functions behind the package's public names."""

import os
import warnings
from pathlib import Path
from typing import Any

from companion.records import Record
from companion.solitaire import coaching
from companion.solitaire.advice import advise, describe_doubts, solver
from companion.solitaire.given import Given, Guidance, from_argument, from_photo_file
from companion.solitaire.records import advice_record, solution_record
from engine.solitaire import position as engine
from engine.solitaire.goal import Goal
from engine.solitaire.solution import DEFAULT_TIME_LIMIT
from pegsight.values import (
    Coaching,
    Hint,
    Position,
    Reading,
    Reason,
    Solution,
    Stage,
    UnsureWarning,
    for_engine,
)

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
    """The way to the goal ("centre", "anywhere", a cell or a pattern), or to the best finish.

    `position` may also be a reading, or what the command takes: rows, a puzzle's name, a file or
    a photo. Cells in doubt are named in the answer's `unsure`, and in an `UnsureWarning`.
    """
    public, start, aim = _problem(position, goal)
    solution = solver().solve(start, aim, fewest_moves=fewest_moves, time_limit=time_limit)
    return Solution(public, **_solution_fields(solution_record(solution)))


def hint(
    position: Source, goal: str | None = None, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> Hint:
    """As `solve`, with the next `jump`, a verdict on all `jumps`, and a `message` in words."""
    public, start, aim = _problem(position, goal)
    record = advice_record(advise(start, aim, time_limit=time_limit))
    doubts = f" {_doubts(public)}" if public.unsure else ""
    return Hint(
        public,
        **_solution_fields(record),
        jump=record["jump"],
        jumps=record["jumps"],
        message=record["message"] + doubts,
    )


def coach(
    position: Source, goal: str | None = None, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> Coaching:
    """As `solve`, with the win that is easiest to learn, told in `stages`."""
    public, start, aim = _problem(position, goal)
    record = coaching.coaching_record(coaching.coach(start, aim, time_limit))
    return Coaching(public, **_solution_fields(record), stages=tuple(map(_stage, record["stages"])))


def _stage(record: Record) -> Stage:
    catalyst = [cell for cells in (record["catalyst"] or {}).values() for cell in cells]
    return Stage(record["block"], tuple(record["cells"]), tuple(catalyst), tuple(record["moves"]))


def _solution_fields(record: Record) -> dict[str, Any]:
    reason = record["reason"]
    return {name: record[name] for name in ("goal", "winnable", "pieces_left", "proved")} | {
        "moves": tuple(record["moves"]),
        "reason": reason and Reason(reason["code"], reason["message"], tuple(reason["cells"])),
    }


def _problem(source: Source, goal: str | None) -> tuple[Position, engine.Position, Goal]:
    if isinstance(source, Reading):
        source = source.position
    if isinstance(source, Position):
        given = Given(for_engine(source))
    else:
        source = _public(given := from_argument(_argument(source), Guidance()))
    if source.unsure:
        warnings.warn(_doubts(source), UnsureWarning, stacklevel=3)
    return source, given.position, given.goal(goal)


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
