"""Solitaire games in the store, and the form that they take there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from companion.solitaire.games import Game, Scan
from companion.storage.store import Saved, State, Store
from engine.errors import PegsightError
from engine.solitaire.board import pieces_on
from engine.solitaire.goal import Goal
from engine.solitaire.moves import format_jump, moves_of, play
from engine.solitaire.position import Position

KIND = "solitaire"
STATE_VERSION = 1

_PLAIN_FIELDS = ("at", "view", "puzzle", "from_photo", "shown", "guided", "guessed")


@dataclass(frozen=True)
class SavedGame:
    id: str
    revision: int
    updated: float
    game: Game


class SavedGames:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, game: Game) -> SavedGame:
        return _loaded(self._store.create(KIND, _state(game)))

    def get(self, game_id: str, *, revision: int | None = None) -> SavedGame:
        return _loaded(self._store.get(KIND, game_id, revision=revision))

    def change(
        self, game_id: str, change: Callable[[Game], Game], *, revision: int | None = None
    ) -> SavedGame:
        """Save `change(game)`, as `Store.update` does, and any record that it sets."""
        saved = _loaded(
            self._store.update(
                KIND, game_id, lambda state: _state(change(_game(state))), revision=revision
            )
        )
        game = saved.game
        if game.puzzle and not game.guided and _solves_puzzle(game):
            self._store.record_solved(game.puzzle, len(moves_of(game.played)))
        return saved

    def recent(self, limit: int) -> list[SavedGame]:
        """The games played last. One that cannot be read does not hide the others."""
        games = []
        for saved in self._store.recent(KIND, limit):
            with suppress(PegsightError):
                games.append(_loaded(saved))
        return games

    def delete(self, game_id: str) -> None:
        """Forget a game, and its photo too."""
        scan = self.get(game_id).game.scan
        self._store.delete(KIND, game_id)
        if scan:
            self._store.delete_photo(scan.photo)


def _solves_puzzle(game: Game) -> bool:
    doubtful = game.scan is not None and game.scan.current and game.scan.unsure
    return not doubtful and Goal.parse(game.board).is_met(game.position.pieces)


def _loaded(saved: Saved) -> SavedGame:
    return SavedGame(saved.id, saved.revision, saved.updated, _game(saved.state))


def _state(game: Game) -> State:
    scan = game.scan
    return {
        "version": STATE_VERSION,
        "board": game.board.name,
        "start": str(game.start),
        "goal": game.goal.name,
        "line": " ".join(format_jump(game.board, jump) for jump in game.line),
        **{name: getattr(game, name) for name in _PLAIN_FIELDS},
        "scan": scan and _scan_state(scan),
    }


def _scan_state(scan: Scan) -> State:
    return {
        "photo": scan.photo,
        "size": scan.size,
        "corners": scan.corners,
        "seen": str(scan.seen),
        "unsure": scan.seen.board.names_of(scan.unsure),
        "checks_set_up": scan.checks_set_up,
        "before": scan.before and _state(scan.before),
        "current": scan.current,
    }


def _game(state: State) -> Game:
    try:
        if state["version"] <= STATE_VERSION:
            return _replayed(state)
    except (KeyError, TypeError, ValueError, PegsightError) as error:
        raise _unreadable("is damaged. Start a new one.") from error
    raise _unreadable("was saved by a newer Pegsight. Upgrade to open it.")


def _replayed(state: State) -> Game:
    start = Position.parse(state["start"], state["board"])
    game = Game(
        start,
        Goal.parse(start.board, state["goal"]),
        play(start, state["line"]).jumps,
        scan=state["scan"] and _scan(state["scan"], state["board"]),
        **{name: state[name] for name in _PLAIN_FIELDS},
    )
    places, turns = range(len(game.line) + 1), range(len(game.board.rotations))
    if game.at not in places or game.view not in turns:
        raise ValueError("a place beyond the line, or a turn that the board lacks")
    return game


def _scan(state: State, board_name: str) -> Scan:
    seen = Position.parse(state["seen"], board_name)
    width, height = state["size"]
    return Scan(
        state["photo"],
        (width, height),
        tuple((x, y) for x, y in state["corners"]),
        seen,
        pieces_on(map(seen.board.cell_named, state["unsure"])),
        state["checks_set_up"],
        state["before"] and _game(state["before"]),
        state["current"],
    )


def _unreadable(why: str) -> PegsightError:
    return PegsightError("unreadable_game", f"That game {why}")
