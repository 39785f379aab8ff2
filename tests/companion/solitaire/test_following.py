"""A game under new photos and corrections. A `Scan` is what the reader made of a photo."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.solitaire.following import (
    begin_with,
    confirmed,
    copied,
    corrected,
    differences,
    photographed,
)
from companion.solitaire.games import Game, Scan
from engine.errors import PegsightError
from engine.solitaire.board import BOARDS, ENGLISH
from engine.solitaire.goal import Goal
from engine.solitaire.moves import play
from engine.solitaire.position import Position
from engine.solitaire.puzzles import PUZZLES

FIREPLACE = PUZZLES["fireplace"].position
SOLUTION = play(FIREPLACE, PUZZLES["fireplace"].traditional).jumps
cell = ENGLISH.cell_named


def scan_of(position, *, turns=0, photo="new", **details):
    seen = position.permuted(position.board.rotations[turns])
    return Scan(photo, (640, 480), ((0, 0), (1, 0), (1, 1), (0, 1)), seen, **details)


def toggled(position, name):
    return position.with_cell(cell(name), not position.has(cell(name)))


def as_seen(game):
    return game.position.permuted(game.board.rotations[game.view])


@pytest.fixture
def stepping():
    return begin_with(scan_of(FIREPLACE, photo="first")).showing(SOLUTION, "any")


@pytest.mark.parametrize("turns", range(4))
def test_a_photo_finds_its_place_in_the_solution_however_the_board_is_turned(stepping, turns):
    game = photographed(stepping, scan_of(stepping.positions[3], turns=turns))
    assert (game.at, game.view, game.line, game.shown) == (3, turns, SOLUTION, "any")


def test_a_photo_follows_other_jumps_and_take_backs(stepping):
    other = play(FIREPLACE, "45-65")
    game = photographed(stepping, scan_of(other.position))
    assert (game.played, game.shown, game.guessed) == (other.jumps, None, False)
    assert photographed(game, scan_of(FIREPLACE, photo="third")).at == 0


def test_several_moves_between_photos_are_marked_as_a_guess():
    later = play(FIREPLACE, "45-25, 37-35").position
    game = photographed(Game.begin(FIREPLACE), scan_of(later))
    assert (game.position, game.at, game.guessed) == (later, 2, True)


def test_a_symmetric_board_is_not_taken_to_have_turned():
    classic = PUZZLES["classic"].position
    game = Game.begin(classic).showing(play(classic, "46-44").jumps, "any")
    other = play(classic, "24-44")
    game = photographed(game, scan_of(other.position))
    assert (game.view, game.played) == (0, other.jumps)


def test_an_unexpected_board_leaves_the_game_alone(stepping):
    wrong = toggled(stepping.positions[2], "13")
    game = photographed(stepping.go_to(2), scan_of(wrong, turns=1))
    assert (game.at, game.line, game.view) == (2, SOLUTION, 1)
    assert differences(game.as_numbered(game.scan.seen), game.position) == (0, 1 << cell("13"))
    assert (copied(game).start, copied(game).line) == (wrong, ())


def test_correcting_a_misread_photo_carries_the_game_on(stepping):
    game = photographed(stepping, scan_of(toggled(stepping.positions[1], "13"), turns=2))
    assert game.at == 0
    game = corrected(game, {cell("13"): False})
    assert (game.at, game.view, game.line) == (1, 2, SOLUTION)


def test_a_correction_clears_only_its_own_doubt():
    doubtful = 1 << cell("13") | 1 << cell("75")
    game = corrected(begin_with(scan_of(FIREPLACE, unsure=doubtful)), {cell("13"): True})
    assert (game.start, game.scan.unsure) == (toggled(FIREPLACE, "13"), 1 << cell("75"))
    assert confirmed(game).scan.unsure == 0


def test_a_set_up_is_compared_with_the_start_and_never_played():
    one_jump_on = FIREPLACE.after(SOLUTION[0])
    game = photographed(Game.begin(FIREPLACE), scan_of(one_jump_on, checks_set_up=True))
    assert (game.line, game.position) == ((), FIREPLACE)


def test_a_photographed_puzzle_is_recognised():
    assert begin_with(scan_of(FIREPLACE, turns=1)).puzzle == "fireplace"
    assert begin_with(scan_of(toggled(FIREPLACE, "13"))).puzzle is None


def test_changing_cells_never_costs_the_history():
    game = Game.begin(FIREPLACE).play(SOLUTION[:2])
    with pytest.raises(PegsightError, match="copy"):
        corrected(game, {cell("13"): True})
    assert corrected(copied(game), {cell("13"): True}).start == toggled(game.position, "13")


def test_redo_survives_only_while_the_same_jumps_are_played():
    game = Game.begin(FIREPLACE).play(SOLUTION).go_to(0)
    assert game.play(SOLUTION[:1]).line == SOLUTION
    other = play(FIREPLACE, "45-65").jumps
    assert game.play(other).line == other


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(list(BOARDS.values())))
def test_turning_the_numbering_changes_names_and_nothing_seen(data, board):
    start = Position(board, data.draw(st.integers(0, board.full)))
    game = Game.begin(start, Goal.parse(board, data.draw(st.sampled_from(board.cell_names))))
    game = game.play(start.legal_jumps()[:1])
    game = replace(game, scan=scan_of(game.position, before=game.go_to(0)))

    turned = game
    for _ in board.rotations:
        turned = turned.renumbered()
        assert as_seen(turned) == game.position
        assert turned.as_numbered(turned.scan.seen) == turned.position
        assert turned.scan.before.start == turned.start
    assert turned == game
