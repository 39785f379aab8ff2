"""The hands-free game among the saved games, so that it outlasts the server."""

from contextlib import suppress

from companion.solitaire.games import Game
from companion.solitaire.saved_games import SavedGame, SavedGames
from companion.storage.store import Store
from engine.errors import PegsightError

KIND = "live"
STATE_VERSION = 1


class LiveRecord:
    """Which saved game is on the board, and which profile is in use."""

    def __init__(self, store: Store) -> None:
        self._store, self._games = store, SavedGames(store)
        self.saved: SavedGame | None = None
        self.profile: str | None = None
        self._id, self._state = None, {}
        for last in store.recent(KIND, 1):
            self._id, self._state = last.id, last.state
        if self._state.get("version") == STATE_VERSION:
            self.profile = self._state["profile"]
            with suppress(PegsightError):  # deleted since
                self.saved = self._games.get(self._state["game"])

    def keep(self, game: Game | None, profile: str | None) -> None:
        """Save what has changed, which for most frames is nothing."""
        if game is not None and (self.saved is None or game != self.saved.game):
            self.saved = self._save(game)
        state = {"version": STATE_VERSION, "game": self.saved and self.saved.id, "profile": profile}
        if state != self._state:
            if self._id:
                self._store.update(KIND, self._id, lambda _: state)
            else:
                self._id = self._store.create(KIND, state).id
            self._state, self.profile = state, profile

    def _save(self, game: Game) -> SavedGame:
        old = self.saved
        if old and _gives_way(old.game, game):
            try:
                return self._games.change(old.id, lambda _: game, revision=old.revision)
            except PegsightError as error:
                if error.code not in ("not_found", "conflict"):  # else it went on without us
                    raise
        return self._games.create(game)


def _gives_way(old: Game, new: Game) -> bool:
    """Whether `new` is the same game further on, or `old` was only a stage in setting up."""
    starts = {old.start.permuted(rotation) for rotation in old.board.rotations}
    return not old.played or (bool(new.line) and new.start in starts)
