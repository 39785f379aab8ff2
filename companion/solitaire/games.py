"""A game of solitaire: where it began, its line of jumps, and how far along the player is.

Cells are kept in the player's numbering. `view` turns them to how the board is seen.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from engine.solitaire.board import Board, Jump, Pieces
from engine.solitaire.goal import Goal
from engine.solitaire.position import Position
from engine.solitaire.solution import Line

Shown = Literal["any", "shortest"]
Corners = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Scan:
    """A photo of the game. Its cells are numbered as the photo shows them."""

    photo: str  # its id in the store
    size: tuple[int, int]
    corners: Corners  # the centres of the grid's corner cells, in the stored photo's pixels
    seen: Position
    unsure: Pieces = 0
    checks_set_up: bool = False
    before: "Game | None" = None  # the game that it continued, so that a correction can start over
    current: bool = True  # nothing has been played on the screen since


@dataclass(frozen=True)
class Game:
    start: Position
    goal: Goal
    line: Line = ()  # what was played, then what can be redone or stepped through
    at: int = 0  # how many of those jumps are played
    view: int = 0  # clockwise turns from the numbering to the board as it is seen
    puzzle: str | None = None
    from_photo: bool = False  # it began with one
    shown: Shown | None = None  # the line ends in a solution that the player asked for
    guided: bool = False  # a shown solution helped, so the game sets no record
    guessed: bool = False  # the order of some jumps was worked out from two photos
    scan: Scan | None = None

    @classmethod
    def begin(cls, start: Position, goal: Goal | None = None, *, puzzle: str | None = None) -> Self:
        return cls(start, goal or Goal.parse(start.board), puzzle=puzzle)

    @property
    def board(self) -> Board:
        return self.start.board

    @property
    def played(self) -> Line:
        return self.line[: self.at]

    @property
    def ahead(self) -> Line:
        return self.line[self.at :]

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each jump of the line."""
        positions = [self.start]
        for jump in self.line:
            positions.append(positions[-1].after(jump))
        return tuple(positions)

    @property
    def position(self) -> Position:
        return self.positions[self.at]

    def play(self, jumps: Sequence[Jump]) -> Self:
        """Make jumps. What lay ahead is kept only while they follow it."""
        self.position.after_all(jumps)  # raises at an illegal one
        game = self.go_to(self.at)
        if self.at == 0 and not self.shown and (self.guided or self.guessed):
            game = replace(game, line=(), guided=False, guessed=False)  # a fresh attempt
        if game.ahead[: len(jumps)] != tuple(jumps):
            game = replace(game, line=(*self.played, *jumps), shown=None)
        return game.go_to(self.at + len(jumps))

    def go_to(self, at: int) -> Self:
        """Undo, redo or step, to the position after `at` jumps of the line."""
        if not 0 <= at <= len(self.line):
            raise ValueError(f"the line has {len(self.line)} jumps, not {at}")
        return replace(self, at=at, scan=self.scan and replace(self.scan, current=False))

    def showing(self, jumps: Sequence[Jump], shown: Shown) -> Self:
        """The game with a solution from here laid out ahead."""
        return replace(self, line=(*self.played, *jumps), shown=shown, guided=True)

    def without_solution(self) -> Self:
        return replace(self, line=self.played, shown=None) if self.shown else self

    def aiming_at(self, goal: Goal) -> Self:
        scan = self.scan
        if scan and scan.before:
            scan = replace(scan, before=scan.before.aiming_at(goal))
        return replace(self.without_solution(), goal=goal, scan=scan)

    def renumbered(self) -> Self:
        """The same game, looking the same, with its numbering turned by one step."""
        board, scan = self.board, self.scan
        turns = len(board.rotations)
        rotation = board.rotations[1 % turns]
        if scan and scan.before:
            scan = replace(scan, before=scan.before.renumbered())
        return replace(
            self,
            start=self.start.permuted(rotation),
            goal=self.goal.permuted(board, rotation),
            line=turned_line(board, self.line, 1),
            view=(self.view - 1) % turns,
            scan=scan,
        )

    def as_numbered(self, seen: Position) -> Position:
        """A position as the photo shows it, in this game's numbering."""
        return seen.permuted(self.board.rotations[-self.view])


def turned_line(board: Board, line: Sequence[Jump], turns: int) -> Line:
    rotation = board.rotations[turns % len(board.rotations)]
    return tuple(board.jump_between[rotation[jump.start], rotation[jump.end]] for jump in line)
