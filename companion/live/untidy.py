"""Boards that no whole jumps explain: a move under way, or one that breaks the rules."""

from collections.abc import Sequence

from companion.solitaire.route import runs
from engine.solitaire.board import Board, Cell, Jump, Pieces, cells_in, pieces_on
from engine.solitaire.position import Position

LONGEST_RUN = 12


def half_done(position: Position, seen: Position) -> str | None:
    """A piece has jumped, once or more, and some of those that it jumped over still stand."""
    if not 0 <= position.count - seen.count < LONGEST_RUN:
        return None
    board = position.board
    for piece in cells_in(position.pieces & ~seen.pieces):
        for jumps, reached in runs(position, LONGEST_RUN, piece):
            left_over = seen.pieces ^ reached.pieces
            jumped = pieces_on(jump.over for jump in jumps) & seen.pieces
            if left_over and not left_over & ~jumped:
                return f"Now take {_the_pieces(board, left_over)} off."
    return None


def half_undone(position: Position, last: Jump, seen: Position) -> str | None:
    """Some, not all, of the last jump's three cells are as they were before it."""
    changed = position.pieces ^ seen.pieces
    if changed in (1 << last.over, last.cells ^ 1 << last.over):
        before = Position(position.board, position.pieces ^ last.cells)
        return f"To finish taking that jump back, {_steps(seen, before)}."
    return None


def in_hand(position: Position, seen: Position) -> str | None:
    """The pieces that are missing are those of one jump, and nothing has landed yet."""
    changed = position.pieces ^ seen.pieces
    if changed and any(not changed & ~jump.needs for jump in position.legal_jumps()):
        lifted = _listed(position.board.names_of(changed))
        return f"Lifted from {lifted}: finish the jump."
    return None


def broken_rule(position: Position, seen: Position) -> str | None:
    """Name a move that looks like a jump and is none."""
    board, names = position.board, position.board.cell_names
    emptied = cells_in(position.pieces & ~seen.pieces)
    filled = cells_in(seen.pieces & ~position.pieces)
    if len(filled) != 1 or not 1 <= len(emptied) <= 2:
        return None
    (end,) = filled
    for start in emptied:
        taken = [cell for cell in emptied if cell != start]
        jump = board.jump_between.get((start, end))
        move = f"{names[start]}-{names[end]}"
        if jump and position.has(jump.over) and taken:
            return (
                f"Wrong piece removed: {move} jumps over {names[jump.over]}. Put the piece back "
                f"on {names[taken[0]]}, and take the one on {names[jump.over]} off."
            )
        if jump and not position.has(jump.over):
            fault = f"{move} jumps over an empty cell."
        elif _diagonal(board, start, end, taken):
            fault = f"{move} is diagonal, and pieces never jump diagonally."
        else:
            continue
        put_back = f", and put a piece back on {names[taken[0]]}" if taken else ""
        return f"{fault} Move the piece on {names[end]} back to {names[start]}{put_back}."
    return None


def mismatch(position: Position, seen: Position) -> str:
    """How to put any board right."""
    slid = position.count == seen.count and (position.pieces ^ seen.pieces).bit_count() == 2
    fault = "A piece moves only by jumping over a neighbour." if slid else "No jump leads here."
    return f"{fault} To go on with the game, {_steps(seen, position)}."


def _diagonal(board: Board, start: Cell, end: Cell, taken: list[Cell]) -> bool:
    (top, left), (bottom, right) = board.cells[start], board.cells[end]
    if board.triangular or not abs(bottom - top) == abs(right - left) == 2:
        return False
    return taken in ([], [board.cell_at.get(((top + bottom) // 2, (left + right) // 2))])


def _steps(seen: Position, wanted: Position) -> str:
    board = seen.board
    spare, missing = seen.pieces & ~wanted.pieces, wanted.pieces & ~seen.pieces
    places = _listed(board.names_of(missing))
    if spare.bit_count() == missing.bit_count() == 1:
        return f"move {_the_pieces(board, spare)} back to {places}"
    steps = [f"take {_the_pieces(board, spare)} off"] if spare else []
    if missing:
        steps.append(f"put {'pieces' if missing.bit_count() > 1 else 'a piece'} back on {places}")
    return ", and ".join(steps)


def _the_pieces(board: Board, cells: Pieces) -> str:
    return f"the piece{'s' * (cells.bit_count() > 1)} on {_listed(board.names_of(cells))}"


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
