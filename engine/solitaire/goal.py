"""Where the last piece has to stand."""

from dataclasses import dataclass
from typing import Self

from engine.errors import PegsightError
from engine.solitaire.board import ENGLISH, Board, Permutation, Pieces, permuted

CENTRE = "centre"
ANYWHERE = "anywhere"


@dataclass(frozen=True)
class Goal:
    """The cells that count as a win, under the name "centre", "anywhere" or that of one cell."""

    name: str
    cells: Pieces

    @classmethod
    def parse(cls, board: Board, text: str | None = None) -> Self:
        """With no text: the centre of the English board, and anywhere on the others."""
        name = (text or "").strip().lower() or (CENTRE if board == ENGLISH else ANYWHERE)
        if name == ANYWHERE:
            return cls(ANYWHERE, board.full)
        if name in board.cell_names:
            return cls(name, 1 << board.cell_named(name))
        if name in (CENTRE, "center") and board.centre is not None:
            return cls(CENTRE, 1 << board.centre)
        choices = "anywhere" if board.centre is None else "centre, anywhere"
        raise PegsightError(
            "bad_goal",
            f"The {board.title} board has no goal {name[:20]!r}. "
            f"Choose {choices} or a cell such as {board.cell_names[0]}.",
        )

    def __str__(self) -> str:
        return self.name

    @property
    def place(self) -> str:
        """The end of a sentence such as "One piece ..."."""
        return {CENTRE: "in the centre", ANYWHERE: "anywhere"}.get(self.name, f"on {self.name}")

    def is_met(self, pieces: Pieces) -> bool:
        return pieces.bit_count() == 1 and bool(pieces & self.cells)

    def permuted(self, board: Board, permutation: Permutation) -> Self:
        """The same spot after the board is turned."""
        cells = permuted(self.cells, permutation)
        return self if cells == self.cells else type(self)(board.names_of(cells)[0], cells)
