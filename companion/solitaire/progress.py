"""What the player has learnt: the lessons done, and the puzzles won with no help at all."""

import threading
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, replace

from companion.storage.repository import Format, Repository, State
from companion.storage.store import Store

_REMEMBERED_GAMES = 1000
_CHANGING = threading.Lock()  # so that two first changes do not each create the one row


@dataclass(frozen=True)
class Progress:
    lessons: tuple[str, ...] = ()
    unaided: tuple[str, ...] = ()  # puzzles
    aided_games: tuple[str, ...] = ()  # the ids of those that have had help


def _read(state: State) -> Progress:
    return Progress(tuple(state["lessons"]), tuple(state["unaided"]), tuple(state["aided_games"]))


_PROGRESS = Format[Progress]("progress", asdict, {1: _read})


class SavedProgress:
    """Help is noted here and not in the game, because looking at a hint is no change to that."""

    def __init__(self, store: Store) -> None:
        self._saved = Repository(store, _PROGRESS)

    def get(self) -> Progress:
        return next((saved.game for saved in self._saved.page(1).games), Progress())

    def note_help(self, game_id: str) -> None:
        self._change(
            lambda old: replace(
                old, aided_games=_with(old.aided_games, game_id)[-_REMEMBERED_GAMES:]
            )
        )

    def note_lesson(self, name: str) -> None:
        self._change(lambda old: replace(old, lessons=_with(old.lessons, name)))

    def note_unaided_win(self, puzzle: str) -> None:
        self._change(lambda old: replace(old, unaided=_with(old.unaided, puzzle)))

    def clear(self, names: Collection[str]) -> None:
        """Of puzzles or of lessons."""
        self._change(
            lambda old: replace(
                old, lessons=_without(old.lessons, names), unaided=_without(old.unaided, names)
            )
        )

    def _change(self, change: Callable[[Progress], Progress]) -> None:
        with _CHANGING:
            saved = next(iter(self._saved.page(1).games), None)
            old = saved.game if saved else Progress()
            if saved and change(old) != old:
                self._saved.change(saved.id, change)
            elif change(old) != old:
                self._saved.create(change(old))


def _with(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return names if name in names else (*names, name)


def _without(names: tuple[str, ...], unwanted: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in unwanted)
