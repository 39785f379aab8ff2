"""Why a position is lost, in the plainest terms that are proved."""

from engine.solitaire.board import Board, Pieces, cells_in
from engine.solitaire.classes import possible_finishes
from engine.solitaire.goal import ANYWHERE, Goal
from engine.solitaire.position import Position
from engine.solitaire.search import Explored
from engine.solitaire.solution import Reason


def why_lost(position: Position, goal: Goal, explored: Explored | None) -> Reason:
    board = position.board
    if not position.pieces:
        return Reason("no_pieces", "There are no pieces on the board.")
    if not position.legal_jumps():
        return Reason("no_jumps", "There are no jumps left.")
    # Jumps never clear the other pieces away altogether, so one that stays put has company.
    if explored and explored.exhaustive and (stranded := explored.never_moved()):
        pieces = "pieces" if stranded.bit_count() > 1 else "piece"
        message = f"Nothing can ever reach the {pieces} on {_listed(board, stranded, 'and')}."
        return Reason("stranded", message, tuple(cells_in(stranded)))
    finishes = possible_finishes(board, position.pieces)
    if not finishes & goal.cells:
        rule = "The position's class, a parity that no jump changes,"
        if finishes:
            cells = _listed(board, finishes, "or")
            message = f"{rule} rules out a last piece {goal.place}: it could only be on {cells}."
        else:
            message = f"{rule} rules out a single last piece on any cell."
        return Reason("position_class", message, tuple(cells_in(finishes)))
    place = "" if goal.name == ANYWHERE else f" {goal.place}"
    return Reason("searched", f"Every line was searched, and none leaves one piece{place}.")


def _listed(board: Board, cells: Pieces, word: str) -> str:
    *most, last = board.names_of(cells)
    return f"{', '.join(most)} {word} {last}" if most else last
