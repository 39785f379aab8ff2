"""A game: its history, and how it ends."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, reduce

from engine.animals.position import Position, Side
from engine.animals.referee import check_turn, illegal, legal_steps
from engine.animals.rules import STANDARD, Rules
from engine.animals.turn import Turn, captures

REPETITIONS = 3


class Ending(StrEnum):
    NO_ANIMALS = "no_animals"
    NO_TURN = "no_turn"
    REPETITION = "repetition"
    COUNT = "count"


@dataclass(frozen=True)
class Outcome:
    winner: Side | None
    ending: Ending
    reason: str

    def __str__(self) -> str:
        result = f"{self.winner.word.capitalize()} wins" if self.winner else "A draw"
        return f"{result}: {self.reason}."


@dataclass(frozen=True)
class Game:
    """`positions[0]` is the start, and `turns[i]` leads from `positions[i]` to the next."""

    positions: tuple[Position, ...]
    turns: tuple[Turn, ...] = ()
    rules: Rules = STANDARD
    quiet: int = 0
    """Turns, of both sides together, since the last capture."""

    @classmethod
    def start(cls, position: Position, rules: Rules = STANDARD, turns: Iterable[Turn] = ()) -> Game:
        return reduce(cls.play, turns, cls((position,), rules=rules))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def since_capture(self) -> tuple[Position, ...]:
        """The positions that could still come again."""
        return self.positions[-1 - self.quiet :]

    def require_unfinished(self) -> None:
        if self.outcome:
            raise illegal(f"The game is over. {self.outcome}")

    def play(self, turn: Turn) -> Game:
        self.require_unfinished()
        turn, position = check_turn(self.position, turn, self.rules)
        quiet = 0 if captures(turn) else self.quiet + 1
        return Game((*self.positions, position), (*self.turns, turn), self.rules, quiet)

    @cached_property
    def outcome(self) -> Outcome | None:
        position, side = self.position, self.position.to_play
        for loser in (side, side.other):
            if not position.army(loser):
                return Outcome(loser.other, Ending.NO_ANIMALS, f"{loser.word} has no animals left")
        if not any(legal_steps(position)):
            return Outcome(side.other, Ending.NO_TURN, f"{side.word} has no turn to make")
        if self.since_capture.count(position) >= REPETITIONS:
            return Outcome(None, Ending.REPETITION, "the same position has come three times")
        if self.quiet >= 2 * self.rules.quiet_turns:
            return self._counted()
        return None

    def _counted(self) -> Outcome:
        red, blue = (self.position.strength(side) for side in Side)
        turns = "1 turn" if self.rules.quiet_turns == 1 else f"{self.rules.quiet_turns} turns"
        reason = (
            f"after {turns} each without a capture, red's strength is {red} and blue's is {blue}"
        )
        return Outcome(None if red == blue else Side.of(red - blue), Ending.COUNT, reason)
