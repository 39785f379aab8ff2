"""Stored games: every format that was ever released must still open."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.saved_games import KIND, STATE_VERSION, SavedGames
from companion.store import FORMAT_VERSION, Store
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


@pytest.mark.parametrize("state", [{"version": STATE_VERSION + 1}, {"version": STATE_VERSION}])
def test_an_unreadable_game_does_not_hide_the_others(store, state):
    unreadable = store.create(KIND, state)
    with pytest.raises(PegsightError) as caught:
        SavedGames(store).get(unreadable.id)
    assert caught.value.code == "unreadable_game"
    assert len(SavedGames(store).recent(10)) == 2
