"""Solitaire games in the store, and the records that they set."""

from collections.abc import Callable

from companion.solitaire import stored_form, stored_form_1
from companion.solitaire.games import Game, Origin
from companion.storage.repository import Format, Repository, Saved
from companion.storage.store import Store
from engine.solitaire.goal import Goal
from engine.solitaire.moves import moves_of

SavedGame = Saved[Game]


def is_begun(game: Game) -> bool:
    """A puzzle that was only looked at, or a board only set up, is nothing to carry on."""
    given = game.origin not in (Origin.PUZZLE, Origin.CAMERA) and game.position.count > 0
    return given or game.has_steps or game.peeked or game.scan is not None


def _photos(game: Game) -> tuple[str, ...]:
    return tuple({scan.photo: None for scan in (game.scan, game.confirmed) if scan})


SOLITAIRE = Format(
    "solitaire", stored_form.write, {1: stored_form_1.read, 2: stored_form.read}, is_begun, _photos
)


class SavedGames(Repository[Game]):
    def __init__(self, store: Store) -> None:
        super().__init__(store, SOLITAIRE)

    def change(
        self, game_id: str, change: Callable[[Game], Game], revision: int | None = None
    ) -> SavedGame:
        """Only the change that solves a puzzle sets its record, so a cleared one stays cleared."""
        had_earned = False

        def noting_the_record(game: Game) -> Game:
            nonlocal had_earned
            had_earned = earns_record(game)
            return change(game)

        saved = super().change(game_id, noting_the_record, revision)
        game = saved.game
        if game.puzzle and earns_record(game) and not had_earned:
            self._store.record_solved(game.puzzle, len(moves_of(game.played)))
        return saved


def earns_record(game: Game) -> bool:
    """Solved, by moves that were the player's own, and were all seen."""
    scan = game.current_scan
    doubtful = scan is not None and scan.sighting.unsure
    own_and_seen = not (game.guided or game.guessed or game.edited or doubtful)
    return own_and_seen and Goal.parse(game.board).is_met(game.position.pieces)
