"""Animals games in the store, and the form that they take there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from companion.animals.match import Computer, Match
from companion.storage.store import Saved, State, Store
from engine.animals.game import Game
from engine.animals.notation import format_position, format_turn, parse_position, parse_turn
from engine.animals.players import LEVELS
from engine.animals.position import SIDES
from engine.animals.rules import Rules
from engine.errors import PegsightError

KIND = "animals"
STATE_VERSION = 1


@dataclass(frozen=True)
class SavedMatch:
    id: str
    revision: int
    updated: float
    match: Match


class SavedMatches:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, match: Match) -> SavedMatch:
        return _loaded(self._store.create(KIND, _state(match)))

    def get(self, game_id: str, revision: int | None = None) -> SavedMatch:
        return _loaded(self._store.get(KIND, game_id, revision=revision))

    def change(
        self, game_id: str, change: Callable[[Match], Match], revision: int | None = None
    ) -> SavedMatch:
        """Save `change(match)`, as `Store.update` does."""
        return _loaded(
            self._store.update(
                KIND, game_id, lambda state: _state(change(_match(state))), revision=revision
            )
        )

    def recent(self, limit: int) -> list[SavedMatch]:
        """The games played last. One that cannot be read does not hide the others."""
        matches = []
        for saved in self._store.recent(KIND, limit):
            with suppress(PegsightError):
                matches.append(_loaded(saved))
        return matches

    def delete(self, game_id: str) -> None:
        self._store.delete(KIND, game_id)


def _loaded(saved: Saved) -> SavedMatch:
    return SavedMatch(saved.id, saved.revision, saved.updated, _match(saved.state))


def _state(match: Match) -> State:
    game, computer = match.game, match.computer
    return {
        "version": STATE_VERSION,
        "start": format_position(game.positions[0]),
        "steps": game.rules.steps,
        "quiet_turns": game.rules.quiet_turns,
        "turns": [format_turn(turn) for turn in game.turns],
        "begun": format_turn(match.begun),
        "computer": computer and {"side": computer.side.word, "level": computer.level},
    }


def _match(state: State) -> Match:
    try:
        if state["version"] <= STATE_VERSION:
            return _replayed(state)
    except (LookupError, TypeError, AttributeError, PegsightError) as error:
        raise PegsightError("unreadable_game", "That game is damaged. Start a new one.") from error
    raise PegsightError(
        "unreadable_game", "That game was saved by a newer Pegsight. Upgrade to open it."
    )


def _replayed(state: State) -> Match:
    rules = Rules(state["steps"], state["quiet_turns"])
    game = Game.start(parse_position(state["start"]), rules, map(parse_turn, state["turns"]))
    computer = state["computer"]
    if computer and computer["level"] not in LEVELS:
        raise KeyError(computer["level"])
    match = Match(game, computer and Computer(SIDES[computer["side"]], computer["level"]))
    return match.step(parse_turn(state["begun"])) if state["begun"] else match
