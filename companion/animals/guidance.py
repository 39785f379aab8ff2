"""What a player is shown: where an animal can go, who is in danger, and turns in words."""

from dataclasses import dataclass

from companion.animals.match import Match
from engine.animals.position import NEIGHBOURS, SPECIES, SQUARE_NAMES, Position, Square
from engine.animals.reach import board_of, prey
from engine.animals.referee import Sums, after_step, steps_from
from engine.animals.turn import Step, Turn, captures


@dataclass(frozen=True)
class Option:
    """A square that an animal can get to, or an enemy that it can get next to."""

    path: Turn
    sums: Sums | None = None

    @property
    def allowed(self) -> bool:
        return self.sums is None or self.sums.wins


def options(match: Match, origin: Square) -> dict[Square, Option]:
    """The plainest way for one animal to each square, with the steps left in this turn."""
    found: list[Option] = []
    frontier: list[tuple[Turn, Position, Square]] = [((), match.position, origin)]
    for _ in range(match.steps_left):
        parents, frontier = frontier, []
        for path, position, square in parents:
            for step in steps_from(position, square):
                reached = after_step(position, step)
                if reached not in (match.position, match.game.position):
                    frontier.append(((*path, step), reached, step.target))
                    if not step.takes:
                        found.append(Option((*path, step)))
            found += [
                Option((*path, Step(square, target, takes=True)), Sums.of(position, target))
                for target in NEIGHBOURS[square]
                if position.board[target] * position.to_play < 0
            ]
    found.sort(key=lambda each: (not each.allowed, len(each.path), len(captures(each.path))))
    plainest = {option.path[-1].target: option for option in reversed(found)}
    plainest.pop(origin, None)
    return dict(sorted(plainest.items()))


def threatened(match: Match) -> dict[Square, Sums]:
    """The animals that the side to play can still take, or could lose next, and by what sums."""
    if match.game.outcome:
        return {}
    board, side = board_of(match.position), match.position.to_play
    ambushes = prey(board, side, match.steps_left) | prey(board, side.other, match.game.rules.steps)
    return {square: Sums.of(ambushes[square], square) for square in sorted(ambushes)}


def describe(position: Position, steps: Turn) -> str:
    """Legal steps in words, with the sums of each capture."""
    sentences: list[str] = []
    reached = None
    for step in steps:
        if step.takes:
            victim = _name(position, step.target)
            deed = f"takes the {victim} ({Sums.of(position, step.target)})"
        else:
            deed = f"goes to {SQUARE_NAMES[step.target]}"
        if step.origin == reached:
            sentences[-1] += f", then {deed}"
        else:
            sentences.append(f"The {_name(position, step.origin)} {deed}")
        position, reached = after_step(position, step), step.target
    return ". ".join(sentences or ["End the turn here"]) + "."


def _name(position: Position, square: Square) -> str:
    return f"{SPECIES[abs(position.board[square])]} on {SQUARE_NAMES[square]}"
