"""Who is who: to the rules an animal is only a strength, and to a child it is the zebra."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

from engine.animals.position import SPECIES, Position, Side, Square
from engine.animals.referee import after_step
from engine.animals.turn import Step, Turn


@dataclass(frozen=True)
class Toy:
    """Without a name or a picture, it has those of Pegsight's own animal of that strength."""

    strength: int
    name: str = ""
    picture: str | None = None  # its id in the store

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and isinstance(self.picture, str | None)):
            raise TypeError("not a toy")

    @property
    def called(self) -> str:
        """For sentences, where it must stand in the nominative."""
        return self.name or SPECIES[self.strength]


@dataclass(frozen=True)
class Piece:
    """A toy in a match. No two pieces set out from the same square, so `home` tells them apart."""

    home: Square
    side: Side
    toy: Toy


@dataclass(frozen=True)
class Scene:
    """A position, and the piece on each of its occupied squares."""

    position: Position
    pieces: Mapping[Square, Piece]

    @classmethod
    def of(cls, position: Position, toys: Mapping[Square, Toy] | None = None) -> Scene:
        """The start of a match. A square that `toys` leaves out holds one of Pegsight's animals."""
        pieces = {
            square: Piece(square, side, (toys or {}).get(square, Toy(strength)))
            for side in Side
            for square, strength in position.army(side).items()
        }
        return cls(position, pieces)

    @property
    def toys(self) -> dict[Square, Toy]:
        """The family's own, by where they stand now."""
        toys = {square: piece.toy for square, piece in self.pieces.items()}
        return {square: toy for square, toy in sorted(toys.items()) if toy.name or toy.picture}

    def after_step(self, step: Step) -> Scene:
        """For a step known to be legal. The same side is still to play."""
        pieces = dict(self.pieces)
        pieces[step.target] = pieces.pop(step.origin)
        return Scene(after_step(self.position, step), pieces)

    def after(self, steps: Turn) -> Scene:
        return reduce(Scene.after_step, steps, self)
