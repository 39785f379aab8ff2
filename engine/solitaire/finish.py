"""Whether a game is over, and how it ended."""

from dataclasses import dataclass
from typing import Literal

from engine.solitaire.goal import ANYWHERE, Goal
from engine.solitaire.position import Position


@dataclass(frozen=True)
class Finish:
    state: Literal["solved", "elsewhere", "stuck", "unfinished", "empty"]
    pieces_left: int
    message: str

    @property
    def solved(self) -> bool:
        return self.state == "solved"


def check_finish(position: Position, goal: Goal | None = None) -> Finish:
    goal = goal or Goal.parse(position.board)
    count = position.count
    if count == 0:
        return Finish("empty", 0, "The board is empty.")
    if goal.is_pattern:
        return _against_pattern(position, goal)
    if position.legal_jumps():
        return Finish("unfinished", count, f"Not finished yet: {count} pieces, and jumps to make.")
    if count > 1:
        return Finish("stuck", count, f"Stuck with {count} pieces: no jump is left.")
    place = f"on {position.board.names_of(position.pieces)[0]}"
    if not goal.is_met(position.pieces):
        return Finish("elsewhere", 1, f"One piece left, but {place} and not {goal.place}.")
    return Finish(
        "solved", 1, f"Solved: one piece, {place if goal.name == ANYWHERE else goal.place}."
    )


def _against_pattern(position: Position, goal: Goal) -> Finish:
    """A pattern ends the game as soon as it stands, although jumps may be left."""
    count = position.count
    if goal.is_met(position.pieces):
        return Finish("solved", count, "Solved: the pattern is complete.")
    if count <= goal.count:
        return Finish("elsewhere", count, "The pieces that are left do not make the pattern.")
    if position.legal_jumps():
        return Finish("unfinished", count, f"Not finished yet: {count} pieces, and jumps to make.")
    return Finish("stuck", count, f"Stuck with {count} pieces: no jump is left.")
