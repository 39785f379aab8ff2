"""The boards of their own shape that the family has said are theirs."""

from companion.storage.repository import Format, Repository, State
from companion.storage.store import Store
from engine.solitaire.rules.board import Board
from engine.solitaire.rules.position import Position

_MOST_TRIED = 12  # the latest, on each photo


def _write(board: Board) -> State:
    return {"board": board.name, "rows": str(Position(board, 0))}


SHAPE = Format[Board](
    "shape",
    _write,
    {1: lambda state: Position.parse(state["rows"], state["board"]).board},
    key=lambda board: " ".join(_write(board).values()),
)


class KnownShapes:
    def __init__(self, store: Store) -> None:
        self._saved = Repository(store, SHAPE)

    def known(self, first: Board | None = None) -> list[Board]:
        boards = [first, *(saved.game for saved in self._saved.page(_MOST_TRIED).games)]
        return [board for board in dict.fromkeys(boards) if board]

    def remember(self, board: Board) -> None:
        if not board.is_named:
            self._saved.put(board)
