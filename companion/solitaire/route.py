"""Which jumps lead from one position to another."""

from collections.abc import Iterator

from engine.solitaire.board import Cell, Jump
from engine.solitaire.classes import position_class
from engine.solitaire.position import Position

MOST_POSITIONS = 4000  # a look must not keep the player waiting


def route(start: Position, end: Position, last_landing: Cell | None = None) -> list[Jump] | None:
    """Jumps from `start` to `end`: one piece's run if there is one, else several moves.

    Two pictures cannot tell the order of moves that do not touch, so that is a guess. It
    favours long runs, and the piece that has just landed on `last_landing`.
    """
    length = start.count - end.count
    if length <= 0:
        return [] if start == end else None
    if start.board != end.board or position_class(start.board, start.pieces ^ end.pieces):
        return None  # no jump changes the class, which rules out most misread boards at once
    for jumps, reached in runs(start, length):
        if reached == end:
            return jumps

    tried: set[int] = set()

    def search(position: Position, landing: Cell | None) -> list[Jump] | None:
        wrong = position.pieces ^ end.pieces
        if not wrong:
            return []
        hopeless = wrong.bit_count() > 3 * (position.count - end.count)  # a jump changes three
        if hopeless or position.pieces in tried or len(tried) > MOST_POSITIONS:
            return None
        tried.add(position.pieces)
        for jump in sorted(
            position.legal_jumps(),
            key=lambda jump: (wrong ^ jump.cells).bit_count() - 3 * (jump.start == landing),
        ):
            if (rest := search(position.after(jump), jump.end)) is not None:
                return [jump, *rest]
        return None

    return search(start, last_landing)


def runs(
    position: Position, longest: int, piece: Cell | None = None
) -> Iterator[tuple[list[Jump], Position]]:
    """Every run of jumps by one piece, with the position that it leaves."""
    if longest > 0:
        for jump in position.legal_jumps():
            if piece in (None, jump.start):
                after = position.after(jump)
                yield [jump], after
                for rest, reached in runs(after, longest - 1, jump.end):
                    yield [jump, *rest], reached
