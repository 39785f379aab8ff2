"""What a sighting meant, in words. Each sentence is a whole template, and stands here once."""

from companion.solitaire.games import Game, Scan
from companion.solitaire.history import Step
from companion.solitaire.observing import Outcome
from companion.solitaire.sighting import Kind
from companion.solitaire.slips import Rule
from engine.solitaire.board import Board, Pieces, cells_in, pieces_on
from engine.solitaire.moves import format_moves, moves_of

MOST_NAMED_CELLS = 6  # a longer list is harder to follow than the marks

_RULES = {
    Rule.DIAGONAL: "{start}-{end} is diagonal, and pieces never jump diagonally.",
    Rule.OVER_EMPTY: "{start}-{end} jumps over an empty cell.",
    Rule.WRONG_PIECE: "The wrong piece was taken after {start}-{end}.",
    Rule.SLIDE: "{start}-{end} is no jump: a piece moves only by jumping over a neighbour.",
    Rule.NOT_TAKEN: "A piece that {start}-{end} jumped over is still there.",
}
_LEADS = {
    Kind.HALF_DONE: "The move is not finished yet.",
    Kind.GOING_BACK: "You are part of the way back.",
    Kind.MENDING: "Nearly put right.",
    Kind.MISMATCH: "No jump leads here.",
}
_WITHOUT_ORDERS = {
    Kind.IN_HAND: "Lifted from {cells}: finish the jump.",
    Kind.UNSURE: "Some cells are hard to make out. Tap any that are wrong.",
    Kind.SETTING_UP: "Take your time. I will follow once the board is set up.",
}
# For one piece, for a few, and for more than can be named.
_PUT = ("Put a piece on {cells}.", "Put pieces on {cells}.", "Put pieces on the {count} marked +.")
_TAKE = ("Take off {cells}.", "Take off {cells}.", "Take off the {count} marked ×.")


def describe_difference(outcome: Outcome) -> str:
    """For a board that is not yet as the game says."""
    board, kind, slip = outcome.game.board, outcome.kind, outcome.slip
    if kind is Kind.SETTING_UP and outcome.to_mend:
        row = _top_row_with(board, outcome.to_mend)
        return " ".join(orders(board, outcome.add & row, outcome.remove & row))
    if kind in _WITHOUT_ORDERS:
        return _WITHOUT_ORDERS[kind].format(cells=_listed(board, outcome.add))
    if kind is Kind.ILLEGAL and slip:
        names = board.cell_names
        lead = _RULES[slip.rule].format(start=names[slip.start], end=names[slip.end])
    else:
        lead = _LEADS[kind]
    return " ".join([lead, *orders(board, outcome.add, outcome.remove)])


def orders(board: Board, add: Pieces, remove: Pieces) -> list[str]:
    if add.bit_count() == remove.bit_count() == 1:
        start, end = _listed(board, remove), _listed(board, add)
        return [f"Move the piece on {start} to {end}."]
    return [
        forms[(count > 1) + (count > MOST_NAMED_CELLS)].format(
            cells=_listed(board, cells), count=count
        )
        for forms, cells in ((_PUT, add), (_TAKE, remove))
        if (count := cells.bit_count())
    ]


def describe_news(game: Game, scan: Scan) -> str | None:
    """What a photo that fits the game showed to have happened."""
    before = scan.before
    if before is None:
        return None
    if scan.checks_set_up:
        return "The set-up is right."
    turned = game.view != before.view and scan.kind is not Kind.GAP
    sentences = ["The board was turned."] * turned + _what_happened(before, game, scan.kind)
    if before.plan and not game.plan:
        sentences.append("That leaves the solution you were following.")
    return " ".join(sentences)


def _what_happened(before: Game, game: Game, kind: Kind | None) -> list[str]:
    pairs = zip(before.so_far, game.so_far, strict=False)
    shared = next(
        (place for place, (old, new) in enumerate(pairs) if old.pieces != new.pieces),
        min(before.place, game.place) + 1,
    )
    undone, new = before.place + 1 - shared, game.so_far[shared:]
    if kind is Kind.RETURNED:
        on_plan = before.plan and game.plan
        return ["The board is further along the solution." if on_plan else "You were here before."]
    if not new:
        if undone == 1:
            return ["You took one jump back."]
        return [f"You took {undone} jumps back." if undone else "The board is as expected."]
    if new[-1].step is Step.GAP:
        return ["I did not see the moves since the last photo."]
    if new[-1].step is Step.EDIT:
        return ["The game goes on from this photo."]
    moves = format_moves(game.board, moves_of(node.jump for node in new if node.jump))
    guessed = any(node.guessed for node in new)
    return [_PLAYED[bool(undone), guessed].format(moves=moves)]


_PLAYED = {  # by whether jumps were taken back first, and whether the order is a guess
    (False, False): "You played {moves}.",
    (False, True): "You played {moves}, perhaps in another order.",
    (True, False): "You went back, and played {moves}.",
    (True, True): "You went back, and probably played {moves}.",
}


def _top_row_with(board: Board, cells: Pieces) -> Pieces:
    top = min(board.cells[cell][0] for cell in cells_in(cells))
    return pieces_on(cell for cell, (row, _) in enumerate(board.cells) if row == top)


def _listed(board: Board, cells: Pieces) -> str:
    *others, last = board.names_of(cells) or [""]
    return f"{', '.join(others)} and {last}" if others else last
