"""The settings of a game, and how the armies line up."""

from dataclasses import dataclass

from engine.animals.notation import parse_square
from engine.animals.position import COLUMNS, SQUARES, Position
from engine.errors import PegsightError

MAX_STEPS = 3
MAX_QUIET_TURNS = 200
ARMY = (4, 3, 2, 1, 1, 1, 1, 1, 1, 1, 1)

# Red's squares, taken strongest animal first. Blue's are the same, seen from the other side.
# With the strong ones on opposite wings both sides raid. Face to face, they lock and draw.
_LINE_UP = tuple(
    parse_square(column + row)
    for columns, row in (("abc", "1"), (COLUMNS, "2"), ("defgh", "1"), (COLUMNS, "3"))
    for column in columns
)
MAX_ARMY = len(_LINE_UP)


@dataclass(frozen=True)
class Rules:
    steps: int = 2
    """The most steps in one turn."""
    quiet_turns: int = 40
    """After this many turns each without a capture, the greater total strength wins."""

    def __post_init__(self) -> None:
        if not 1 <= self.steps <= MAX_STEPS:
            raise PegsightError("bad_setting", f"A turn has 1 to {MAX_STEPS} steps.")
        if not 1 <= self.quiet_turns <= MAX_QUIET_TURNS:
            raise PegsightError(
                "bad_setting", f"The limit is 1 to {MAX_QUIET_TURNS} turns each without a capture."
            )


STANDARD = Rules()


def line_up(red: tuple[int, ...] = ARMY, blue: tuple[int, ...] = ARMY) -> Position:
    """The starting position for two armies, each given as its animals' strengths."""
    if not all(1 <= len(army) <= MAX_ARMY for army in (red, blue)):
        raise PegsightError("bad_setting", f"An army has 1 to {MAX_ARMY} animals.")
    animals = dict(zip(_LINE_UP, sorted(red, reverse=True), strict=False))
    for square, strength in zip(_LINE_UP, sorted(blue, reverse=True), strict=False):
        animals[SQUARES[-1] - square] = -strength
    return Position.of(animals)
