"""What a picture says about each square, in numbers that the rules of the game can weigh.

Every figure is the logarithm of odds, so independent ones add up, and 0 says nothing.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from vision.arrays import Array

Likeness: TypeAlias = Array
"""A short vector that the network makes of a square. It means something only beside another."""

LOOK_LENGTH, STANCE_LENGTH = 25, 17
OCCUPIED, HIDDEN = 0, 1
LOOK = slice(2, 2 + LOOK_LENGTH)
STANCE = slice(LOOK.stop, LOOK.stop + STANCE_LENGTH)
CHANNELS = STANCE.stop


@dataclass(frozen=True, eq=False)
class Evidence:
    channels: Array
    """(64, CHANNELS), as the network gives them."""

    @property
    def occupied(self) -> Array:
        return self.channels[:, OCCUPIED]

    @property
    def hidden(self) -> Array:
        """Whether a hand is over each square."""
        return self.channels[:, HIDDEN]

    @property
    def looks(self) -> Likeness:
        """Alike for one toy, wherever it stands and whichever way it faces."""
        return self.channels[:, LOOK]

    @property
    def stances(self) -> Likeness:
        """Alike for a toy that nobody has touched."""
        return self.channels[:, STANCE]


def alike(some: Likeness, others: Likeness) -> Array:
    """(n, m): how much likelier each pair is to be of the same thing than of two."""
    return np.asarray(some[:, 1:] @ others[:, 1:].T + some[:, :1] + others[:, 0])
