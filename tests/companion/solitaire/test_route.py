from hypothesis import given, settings
from hypothesis import strategies as st

from companion.solitaire.route import route
from engine.solitaire.board import BOARDS
from engine.solitaire.moves import format_move, moves_of, play
from engine.solitaire.position import Position

CLASSIC = Position.parse("ooo/ooo/ooooooo/ooo.ooo/ooooooo/ooo/ooo")
TILTED_SQUARE = Position.parse(".o./ooo/.ooooo./ooo.ooo/.ooooo./ooo/.o.")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(list(BOARDS.values())), st.randoms(use_true_random=False), st.integers(0, 5))
def test_a_few_jumps_from_any_position_are_found(board, random, length):
    start = end = Position(board, random.getrandbits(64) & board.full)
    for _ in range(length):
        end = end.after_all(random.sample(end.legal_jumps(), min(1, len(end.legal_jumps()))))
    assert start.after_all(route(start, end)) == end


def test_a_long_run_comes_back_as_one_move():
    start = play(TILTED_SQUARE, "55-75, 35-55, 42-44, 63-43-45-65").position
    end = play(start, "33-35-37-57-55-53-51-31-33-13-15-35").position
    (move,) = moves_of(route(start, end))
    assert len(move) == 12


def test_of_two_orders_the_piece_that_just_landed_goes_first():
    start = Position.parse(".../.../.oo..../......./.oo..../.../...")
    end = play(start, "25-45, 23-43").position
    for landed in ("25", "23"):
        first, _ = moves_of(route(start, end, start.board.cell_named(landed)))
        assert format_move(start.board, first).startswith(landed)


def test_nothing_leads_backwards_or_to_another_class_or_board():
    assert route(play(CLASSIC, "46-44").position, CLASSIC) is None
    assert route(CLASSIC, CLASSIC.with_cell(0, False)) is None
    assert route(CLASSIC, Position.parse("./oo/ooo/oooo/ooooo")) is None
