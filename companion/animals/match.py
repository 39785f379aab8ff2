"""A game as people play it: a step at a time, perhaps against the computer, with take-backs."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import cached_property

from engine.animals.game import Game
from engine.animals.notation import format_position
from engine.animals.players import LEVELS, THINKING_SECONDS
from engine.animals.position import Position, Side
from engine.animals.referee import check_steps, illegal
from engine.animals.search import Budget, best_turn
from engine.animals.turn import Turn


@dataclass(frozen=True)
class Computer:
    side: Side
    level: str


@dataclass(frozen=True)
class Match:
    game: Game
    computer: Computer | None = None
    begun: Turn = ()
    """The steps made so far in a turn that has not ended."""

    @cached_property
    def position(self) -> Position:
        """What the players see, the steps of `begun` included."""
        return check_steps(self.game.position, self.begun, self.game.rules)[1]

    @property
    def steps_left(self) -> int:
        return self.game.rules.steps - len(self.begun)

    @property
    def computer_to_play(self) -> bool:
        return not self.game.outcome and not self._is_human(self.game.position.to_play)

    @property
    def can_undo(self) -> bool:
        return bool(self.begun or self._human_turns())

    def require_human(self) -> None:
        self.game.require_unfinished()
        if self.computer_to_play:
            raise illegal("It is the computer's turn.")

    def step(self, steps: Turn, *, end: bool = False) -> Match:
        """Make a person's steps. The turn ends when told to, or when there is no more to do."""
        self.require_human()
        begun, position = check_steps(self.game.position, self.begun + steps, self.game.rules)
        if position == self.game.position:
            raise illegal("A turn must change the position.")
        if end or len(begun) == self.game.rules.steps or not position.army(position.to_play.other):
            return Match(self.game.play(begun), self.computer)
        return replace(self, begun=begun)

    def reply(self) -> Match:
        """Let the computer make its turn."""
        self.game.require_unfinished()
        if not (self.computer and self.computer_to_play):
            raise illegal("It is not the computer's turn.")
        return Match(
            self.game.play(LEVELS[self.computer.level](self.game, random.Random())), self.computer
        )

    def undo(self) -> Match:
        """Take back a step, or else a person's last turn and the computer's reply to it."""
        if self.begun:
            return replace(self, begun=self.begun[:-1])
        if not self.can_undo:
            raise illegal("There is nothing to take back.")
        kept = self.game.turns[: self._human_turns()[-1]]
        return Match(Game.start(self.game.positions[0], self.game.rules, kept), self.computer)

    def hint(self, seconds: float = THINKING_SECONDS) -> Turn:
        """The steps still to make of the best turn found: none, if it is best to stop."""
        self.require_human()
        rng = random.Random(format_position(self.position))  # the same whims each time it is asked
        return best_turn(self.game, Budget(seconds), rng, self.begun).turn[len(self.begun) :]

    def _is_human(self, side: Side) -> bool:
        return self.computer is None or side is not self.computer.side

    def _human_turns(self) -> list[int]:
        before = self.game.positions[:-1]
        return [number for number, each in enumerate(before) if self._is_human(each.to_play)]
