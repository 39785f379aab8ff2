import math
import random

import pytest

from companion.live.explain import Kind
from companion.live.follower import Follower
from engine.solitaire.board import ENGLISH, FRENCH, TRIANGLE, pieces_on
from engine.solitaire.moves import format_move, moves_of, play
from engine.solitaire.position import Position

CLASSIC = Position.parse("ooo/ooo/ooooooo/ooo.ooo/ooooooo/ooo/ooo")
LATIN_CROSS = Position.parse(".../.o./..ooo../...o.../...o.../.../...")
OPENING = "46-44, 65-45, 57-55, 54-56, 52-54, 73-53"
LONG = math.inf


def cells(names):
    return pieces_on(map(ENGLISH.cell_named, names.split()))


class Player:
    """Changes a board that a follower watches."""

    def __init__(self, moves=OPENING):
        self.follower, self.board = Follower(), CLASSIC
        self.look()
        for jump in play(CLASSIC, moves).jumps:
            self.board = self.board.after(jump)
            assert self.look().kind is Kind.JUMPED

    def look(self, unsure="", **how):
        return self.follower.see(self.board, cells(unsure), **how)

    def flip(self, names, **how):
        self.board = Position(ENGLISH, self.board.pieces ^ cells(names))
        return self.look(**how)

    def play(self, moves, **how):
        self.board = play(self.board, moves).position
        return self.look(**how)

    @property
    def moves(self):
        return ", ".join(format_move(ENGLISH, move) for move in moves_of(self.follower.game.played))


@pytest.mark.parametrize("moves", ["54-52", "43-63-65", "75-73, 54-74", "37-57-55"])
def test_a_jump_a_run_or_several_moves_count_at_once(moves):
    player = Player()
    expected = play(player.board, moves).position
    assert player.play(moves).kind is Kind.JUMPED
    assert player.follower.game.position == expected
    assert player.moves == f"{OPENING}, {moves}"


def test_a_half_done_jump_is_in_progress_however_long_it_stays():
    player = Player()
    assert player.flip("43", held=LONG).message == "Lifted from 43: finish the jump."
    outcome = player.flip("63", held=LONG)
    assert (outcome.kind, outcome.message) == (Kind.HALF_DONE, "Now take the piece on 53 off.")
    assert player.moves == OPENING
    assert player.flip("53").kind is Kind.JUMPED
    assert player.moves == f"{OPENING}, 43-63"


def test_a_run_may_be_made_first_and_its_pieces_collected_afterwards():
    player = Player()
    assert player.flip("43 65").message == "Now take the pieces on 53 and 64 off."
    assert player.flip("64").message == "Now take the piece on 53 off."
    player.flip("53")
    assert player.moves == f"{OPENING}, 43-63-65"


def test_a_take_back_in_two_steps():
    player = Player()
    assert "put a piece back on 63" in player.flip("53 73", held=LONG).message
    assert player.flip("63").kind is Kind.TAKEN_BACK
    assert player.moves == OPENING.removesuffix(", 73-53")


def test_a_take_back_and_another_jump_between_two_looks():
    player = Player()
    player.board = play(CLASSIC, OPENING.replace("73-53", "37-57")).position
    player.look()
    assert player.moves == OPENING.replace("73-53", "37-57")


@pytest.mark.parametrize(
    ("flipped", "message"),
    [
        (
            "33 44 55",
            "33-55 is diagonal, and pieces never jump diagonally. "
            "Move the piece on 55 back to 33, and put a piece back on 44.",
        ),
        (
            "33 55",
            "33-55 is diagonal, and pieces never jump diagonally. Move the piece on 55 back to 33.",
        ),
        (
            "43 63 54",
            "Wrong piece removed: 43-63 jumps over 53. "
            "Put the piece back on 54, and take the one on 53 off.",
        ),
        ("45 65", "45-65 jumps over an empty cell. Move the piece on 65 back to 45."),
        (
            "45 55",
            "A piece moves only by jumping over a neighbour. "
            "To go on with the game, move the piece on 55 back to 45.",
        ),
        ("13", "No jump leads here. To go on with the game, put a piece back on 13."),
    ],
)
def test_an_illegal_move_is_named_once_it_lasts_and_can_be_put_right(flipped, message):
    player = Player()
    assert player.flip(flipped).kind is None
    assert player.look(held=LONG).message == message
    assert player.flip(flipped).kind is Kind.SAME
    assert player.moves == OPENING


def test_the_right_piece_may_be_taken_after_the_wrong_one():
    player = Player()
    player.flip("43 63 54", held=LONG)
    player.flip("54 53")
    assert player.moves == f"{OPENING}, 43-63"


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_board_keeps_its_numbering(turns):
    player = Player()
    after = play(player.board, "43-63").position.permuted(ENGLISH.rotations[turns])
    assert player.follower.see(after, moved=True).kind is Kind.JUMPED
    assert player.moves == f"{OPENING}, 43-63"
    assert player.follower.game.view == turns


def test_a_board_set_down_in_the_same_place_is_believed_turned_only_once_it_lasts():
    player = Player()
    player.board = player.board.permuted(ENGLISH.rotations[1])
    assert player.look().kind is None
    assert player.look(held=LONG).kind is Kind.SAME
    assert player.moves == OPENING


def test_another_first_move_is_no_turn_unless_the_board_moved():
    for moved, moves in ((False, "64-44"), (True, "46-44")):
        player = Player("46-44")
        player.follower.see(play(CLASSIC, "64-44").position, moved=moved)
        assert player.moves == moves


def test_a_new_set_up_must_last_and_a_spilt_game_can_be_rebuilt():
    player = Player()
    spilt, player.board = player.board, LATIN_CROSS
    assert player.look().kind is None
    assert player.moves == OPENING
    assert player.look(held=LONG).kind is Kind.SET_UP
    assert (player.moves, player.follower.game.puzzle) == ("", "latin-cross")
    player.flip("13 14 15", held=LONG)
    player.board = spilt
    player.play("43-63", held=LONG)
    assert player.moves == f"{OPENING}, 43-63"


def test_filling_the_board_again_is_a_new_game_and_so_is_another_board():
    player = Player()
    assert player.follower.see(CLASSIC).kind is Kind.SET_UP
    assert player.follower.game.line == ()
    assert player.follower.see(Position(TRIANGLE, 6), held=LONG).kind is Kind.SET_UP
    assert player.follower.game.board == TRIANGLE


def test_before_the_first_jump_a_piece_kept_off_is_part_of_the_set_up():
    player = Player("")
    outcome = player.flip("46", held=2)
    assert outcome.kind is Kind.IN_HAND
    assert player.look(held=outcome.look_again).kind is Kind.SET_UP
    assert player.follower.game.start.count == 31


def test_a_misread_start_costs_a_quick_player_only_the_first_move():
    follower = Follower()
    follower.see(Position(ENGLISH, ENGLISH.full))
    for moves in ("46-44", "46-44, 65-45"):
        follower.see(play(CLASSIC, moves).position)
    assert len(follower.game.played) == 1
    assert follower.game.position == play(CLASSIC, moves).position


@pytest.mark.parametrize(("misread", "unsure"), [("13", "13"), ("44", "44 75")])
def test_the_first_jump_settles_a_doubt_about_the_start(misread, unsure):
    follower = Follower()
    follower.see(Position(ENGLISH, CLASSIC.pieces ^ cells(misread)), cells(unsure))
    assert follower.see(play(CLASSIC, "46-44").position).kind is Kind.JUMPED
    assert (follower.game.start, follower.game.puzzle) == (CLASSIC, "classic")


def test_the_one_doubtful_cell_of_a_full_board_is_the_empty_one():
    follower = Follower()
    follower.see(Position(ENGLISH, ENGLISH.full), cells("44"))
    assert follower.game.start == CLASSIC


def test_a_doubtful_cell_neither_makes_a_move_nor_hides_one():
    player = Player()
    assert player.flip("13", unsure="13", held=LONG).kind is Kind.SAME
    assert player.play("43-63", unsure="13").kind is Kind.JUMPED
    assert player.flip("14", unsure="13", held=LONG).kind is not Kind.ILLEGAL
    assert player.moves == f"{OPENING}, 43-63"


@pytest.mark.parametrize("board", [ENGLISH, FRENCH, TRIANGLE], ids=lambda board: board.name)
def test_random_games_with_half_done_jumps_and_take_backs_are_followed_exactly(board):
    rng = random.Random(board.name)
    for _ in range(6):
        start = Position(board, board.full).with_cell(rng.choice(board.jumps).end, False)
        follower, line = Follower(), []
        follower.see(start)
        while jumps := start.after_all(line).legal_jumps():
            jump = rng.choice(jumps)
            after = start.after_all([*line, jump])
            if line and rng.random() < 0.15:
                line.pop()
            else:
                assert follower.see(after.with_cell(jump.over, True), held=2).kind is Kind.HALF_DONE
                line.append(jump)
            follower.see(start.after_all(line))
            assert follower.game.played == tuple(line)
