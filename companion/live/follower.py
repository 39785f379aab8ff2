"""Keeping a game in step with a board that is seen now and then.

Plain legal jumps count at once. Whatever would scold the player or drop their game must first
be seen to last, because a resting hand or a misread cell can look like it for a moment.
"""

import math
from dataclasses import dataclass, replace

from companion.live import untidy
from companion.live.explain import UNSEEN_TURN_COST, Kind, Story, as_seen, explain
from companion.solitaire.following import corrected
from companion.solitaire.games import Game
from engine.solitaire.board import Pieces
from engine.solitaire.position import Position

LASTING_SECONDS = 1.2
ABANDONED_SECONDS = 5.0  # before the first jump, a piece kept off so long was meant to go
MOST_CELLS_TO_MEND = 4  # further from the game than this is a new set-up
LONGEST_TAKE_BACK_TO_START = 4


@dataclass(frozen=True)
class Outcome:
    """What a look showed. With no `kind`, it is too early to say."""

    kind: Kind | None
    message: str = ""  # for a board that is not as the game says
    look_again: float = math.inf  # once the board has been like this for so many seconds


TOO_EARLY = Outcome(None, look_again=LASTING_SECONDS)


class Follower:
    def __init__(self, game: Game | None = None) -> None:
        self.game = game
        self._shelved: list[Game] = []  # in case a "new set-up" was only a spilt board
        self._doubted: Pieces = 0  # at the last look that showed the game as it stood

    def see(
        self, seen: Position, unsure: Pieces = 0, *, held: float = 0.0, moved: bool = False
    ) -> Outcome:
        """Take in a look at a board that has not changed for `held` seconds."""
        outcome = self._judge(seen, unsure, held, moved)
        if self.game and outcome.kind in (Kind.SET_UP, Kind.SAME):
            self._doubted = self.game.as_numbered(Position(seen.board, unsure)).pieces
        return outcome

    def set_up(self, seen: Position) -> Outcome:
        """Begin a new game from this position. The same board keeps its numbering."""
        old, game = self.game, Game.begin(seen)
        if old:
            played = [shelved for shelved in self._shelved if shelved.played][-1:]
            self._shelved = [old] if old.played else [*played, old]
            if old.board == seen.board:
                game = replace(Game.begin(old.as_numbered(seen), old.goal), view=old.view)
        self.game = corrected(game, {})  # which also recognises a puzzle
        return Outcome(Kind.SET_UP)

    def _judge(self, seen: Position, unsure: Pieces, held: float, moved: bool) -> Outcome:
        if seen.pieces == seen.board.full and unsure.bit_count() == 1:
            seen = Position(seen.board, seen.pieces ^ unsure)  # no game is without an empty cell
        game = self.game
        if game is None:
            return self.set_up(seen)
        story = explain(game, seen, unsure, moved=moved, doubted=self._doubted)
        if held < LASTING_SECONDS and not _believable_at_once(game, story):
            return TOO_EARLY
        if story is None:
            return self._unexplained(game, seen, unsure)
        if story.game.at == 0 and game.at > LONGEST_TAKE_BACK_TO_START:
            return self.set_up(as_seen(story.game))

        self.game = story.game
        if story.kind is not Kind.IN_HAND or game.played:
            return Outcome(story.kind, story.message)
        if held >= ABANDONED_SECONDS:
            return self.set_up(seen)
        return Outcome(story.kind, story.message, ABANDONED_SECONDS)

    def _unexplained(self, game: Game, seen: Position, unsure: Pieces) -> Outcome:
        for old in self._shelved:
            story = explain(old, seen, unsure, moved=True)
            if story and story.kind in (Kind.SAME, Kind.JUMPED):
                self._shelved.remove(old)
                self.game = story.game
                return Outcome(story.kind)
        under_way = game.played and game.position.legal_jumps()
        if seen.board != game.board or not under_way:
            return self.set_up(seen)

        wrong = seen.pieces ^ as_seen(game).pieces
        if (wrong & ~unsure).bit_count() > MOST_CELLS_TO_MEND:
            return self.set_up(seen)
        if wrong & unsure:
            return Outcome(Kind.UNSURE, "Some cells are hard to make out. Tap any that are wrong.")
        return Outcome(Kind.MISMATCH, untidy.mismatch(game.position, game.as_numbered(seen)))


def _believable_at_once(game: Game, story: Story | None) -> bool:
    if story is None:
        return not game.played  # a new set-up then loses nothing
    unseen_turn = story.game.view != game.view and story.cost >= UNSEEN_TURN_COST
    return story.kind is not Kind.ILLEGAL and not unseen_turn
