"""Stored games: every format that was ever released must still open."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.animals.match import Match
from companion.animals.saved_matches import SavedMatches
from companion.solitaire.saved_games import KIND, STATE_VERSION, SavedGames
from companion.storage.store import FORMAT_VERSION, Store
from engine.animals.notation import format_turn
from engine.errors import PegsightError
from engine.solitaire.moves import play
from engine.solitaire.puzzles import PUZZLES

FIREPLACE = PUZZLES["fireplace"].position


@pytest.fixture(params=range(1, FORMAT_VERSION + 1), ids="version {}".format)
def store(request, tmp_path):
    released = Path(__file__).parent / "saved" / f"games-v{request.param}.sqlite"
    with closing(Store(Path(shutil.copy(released, tmp_path)))) as store:
        yield store


def test_a_released_database_opens_and_plays_on(store):
    games = SavedGames(store)
    saved, custom = games.recent(10)
    game, scan = saved.game, saved.game.scan
    assert (game.puzzle, game.view, game.shown, len(game.line)) == ("fireplace", 1, "any", 10)
    assert game.position == play(FIREPLACE, "45-25, 37-35").position == game.as_numbered(scan.seen)
    assert (scan.before.at, scan.unsure, scan.size) == (0, 1, (8, 8))
    assert store.photo(scan.photo).startswith(b"\xff\xd8")
    assert (custom.game.board.name, custom.game.goal.name) == ("custom", "31")
    assert store.solved_puzzles() == {"latin-cross": 5}

    assert games.create(game).game == game
    assert games.change(saved.id, lambda game: game.go_to(10)).game.position.count == 1


def test_a_released_database_keeps_its_animals_game(store):
    [saved] = SavedMatches(store).recent(10)
    match = saved.match
    assert [format_turn(turn) for turn in match.game.turns] == ["h2-g3, e2-f3", "g7-f6, g8-g7"]
    assert (format_turn(match.begun), match.computer.level) == ("b2-c3", "easy")
    assert SavedMatches(store).change(saved.id, Match.undo).match.begun == ()


@pytest.mark.parametrize(
    "harm", [{"version": STATE_VERSION + 1}, {"start": "oo"}, {"at": 99}, {"view": 4}, {"scan": 1}]
)
def test_an_unreadable_game_does_not_hide_the_others(store, harm):
    unreadable = store.create(KIND, store.recent(KIND)[0].state | harm)
    with pytest.raises(PegsightError) as caught:
        SavedGames(store).get(unreadable.id)
    assert caught.value.code == "unreadable_game"
    assert len(SavedGames(store).recent(10)) == 2
