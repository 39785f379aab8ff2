"""The likeliest story of how a game's board came to look as it does now.

Each story has a cost, which grows with how much it takes for granted, and the cheapest wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from companion.live import untidy
from companion.solitaire.following import corrected
from companion.solitaire.games import Game
from companion.solitaire.route import route
from engine.solitaire.board import Jump, Pieces, cells_in, pieces_on
from engine.solitaire.moves import moves_of
from engine.solitaire.position import Position


class Kind(StrEnum):
    SAME = "same"
    JUMPED = "jumped"
    TAKEN_BACK = "taken_back"
    SET_UP = "set_up"
    HALF_DONE = "half_done"
    IN_HAND = "in_hand"
    ILLEGAL = "illegal"
    MISMATCH = "mismatch"
    UNSURE = "unsure"


COSTS = {
    Kind.SAME: 0.0,
    Kind.JUMPED: 1.0,
    Kind.TAKEN_BACK: 1.0,
    Kind.HALF_DONE: 1.2,
    Kind.IN_HAND: 1.3,
    Kind.ILLEGAL: 1.9,
}
FURTHER_JUMP_COST = 0.3
DETOUR_COST = 1.0
MISREAD_COST = 0.45  # for each unsure cell that a story needs the other way
TURN_COST = 0.75  # a board that has visibly moved may as well have been turned
UNSEEN_TURN_COST = 3.0  # set down exactly where it was

MOST_JUMPS = 12
MOST_JUMPS_IN_DOUBT = 3
MOST_DETOUR_JUMPS = 3


@dataclass(frozen=True)
class Story:
    kind: Kind
    game: Game  # as it stands at the story's end
    cost: float = 0.0
    message: str = ""  # for a board that is not yet as the game says


def explain(
    game: Game, seen: Position, unsure: Pieces, *, moved: bool, doubted: Pieces = 0
) -> Story | None:
    """`seen` and `unsure` are as the camera sees them. `moved`: the board lies otherwise now.

    `doubted` are the cells of the game's start that may have been misread.
    """
    if seen.board != game.board:
        return None
    stories = [*_stories(game, seen, unsure, moved), *_other_starts(game, seen, unsure, doubted)]
    return min(stories, key=lambda story: story.cost, default=None)


def as_seen(game: Game) -> Position:
    """The game's position, as the camera should see it."""
    return game.position.permuted(game.board.rotations[game.view])


def turned(game: Game, turns: int) -> Game:
    """The game after its board was turned clockwise under the camera."""
    return replace(game, view=(game.view + turns) % len(game.board.rotations))


def _stories(game: Game, seen: Position, unsure: Pieces, moved: bool) -> Iterator[Story]:
    for turns in range(len(game.board.rotations)):
        lying = turned(game, turns)
        turn_cost = 0.0 if turns == 0 else TURN_COST if moved else UNSEEN_TURN_COST
        for misread in _misreadings(unsure, seen.pieces ^ as_seen(lying).pieces):
            meant = lying.as_numbered(Position(seen.board, seen.pieces ^ misread))
            plain = turns == 0 and not misread
            stories = _whole_jumps(lying, meant, MOST_JUMPS if plain else MOST_JUMPS_IN_DOUBT)
            if turns == 0 or (moved and not misread):
                stories += _untidy(lying, meant)
            if plain:
                stories += _detours(lying, meant)
            for story in stories:
                yield replace(
                    story, cost=story.cost + turn_cost + MISREAD_COST * misread.bit_count()
                )


def _other_starts(game: Game, seen: Position, unsure: Pieces, doubted: Pieces) -> Iterator[Story]:
    """The first jump may show that a cell was wrong from the beginning."""
    for cell in () if game.line else cells_in(doubted):
        other = corrected(game, {cell: not game.start.has(cell)})
        for story in _stories(other, seen, unsure, moved=False):
            if story.kind is Kind.JUMPED:
                yield replace(story, cost=story.cost + MISREAD_COST)


def _misreadings(unsure: Pieces, disputed: Pieces) -> set[Pieces]:
    """Sets of cells that the reader may have got wrong: up to two, or all that seem changed."""
    few = {pieces_on(cells) for size in (0, 1, 2) for cells in combinations(cells_in(unsure), size)}
    return few | {unsure & disputed}


def _whole_jumps(game: Game, seen: Position, most: int) -> list[Story]:
    removed = game.position.count - seen.count
    landing = game.played[-1].end if game.played else None
    if seen == game.position:
        return [Story(Kind.SAME, game)]
    if 0 < removed <= most and (jumps := route(game.position, seen, landing)):
        cost = COSTS[Kind.JUMPED] + FURTHER_JUMP_COST * (removed - 1)
        return [Story(Kind.JUMPED, _played(game, jumps), cost)]
    if seen in game.positions[: game.at]:
        return [Story(Kind.TAKEN_BACK, game.go_to(game.at + removed), COSTS[Kind.TAKEN_BACK])]
    return []


def _detours(game: Game, seen: Position) -> list[Story]:
    """Jumps taken back, and others made instead, between two looks."""
    for undone in range(1, min(game.at, MOST_DETOUR_JUMPS) + 1):
        earlier = game.positions[game.at - undone]
        removed = earlier.count - seen.count
        if 0 < removed <= MOST_DETOUR_JUMPS and (jumps := route(earlier, seen)):
            cost = COSTS[Kind.JUMPED] + DETOUR_COST + FURTHER_JUMP_COST * (undone + removed - 2)
            return [Story(Kind.JUMPED, _played(game.go_to(game.at - undone), jumps), cost)]
    return []


def _played(game: Game, jumps: list[Jump]) -> Game:
    game = game.play(jumps)
    return replace(game, guessed=True) if len(moves_of(jumps)) > 1 else game


def _untidy(game: Game, seen: Position) -> list[Story]:
    position = game.position
    undoing = untidy.half_undone(position, game.played[-1], seen) if game.played else None
    messages = {
        Kind.HALF_DONE: untidy.half_done(position, seen) or undoing,
        Kind.IN_HAND: untidy.in_hand(position, seen),
        Kind.ILLEGAL: untidy.broken_rule(position, seen),
    }
    return [Story(kind, game, COSTS[kind], text) for kind, text in messages.items() if text]
