"""Generated videos, through OpenCV's real capture and the real reader."""

import pytest

from tests.rigs.live_games import filmed, follow
from training.videos import film


@pytest.mark.slow
def test_the_opening_of_a_game_is_followed_and_a_wrong_record_of_it_is_noticed(tmp_path):
    video = tmp_path / "game.mp4"
    truth = film(video, seed=0, most_beats=5)
    score = follow(video, truth)
    assert (score.exact, score.phantoms, score.missed, score.false_alarms) == (True, 0, 0, 0)

    truth["beats"][0]["jumps"] = []
    assert follow(video, truth).phantoms == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 8, 13])  # in the last, a hand warps the grid
def test_a_whole_game_yields_exactly_the_moves_played(seed):
    video, truth = filmed(seed)
    score, actions = follow(video, truth), [beat["action"] for beat in truth["beats"]]
    assert {"take-back", "nudge", "turn", "light", "illegal"} <= set(actions)
    assert (score.exact, score.phantoms, score.missed, score.false_alarms) == (True, 0, 0, 0)
    assert score.illegal_named == actions.count("illegal")
