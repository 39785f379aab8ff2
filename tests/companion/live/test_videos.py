"""Generated videos, through OpenCV's real capture and the real reader."""

import pytest

from benchmarks.live_games import GAMES, filmed, follow
from training.videos import film


def test_the_opening_of_a_game_is_followed_and_a_wrong_record_of_it_is_noticed(tmp_path):
    video = tmp_path / "game.mp4"
    truth = film(video, seed=0, most_beats=5)
    score = follow(video, truth)
    assert (score.exact, score.phantoms, score.missed, score.false_alarms) == (True, 0, 0, 0)

    truth["beats"][0]["jumps"] = []
    assert follow(video, truth).phantoms == 1


@pytest.mark.slow
def test_whole_games_yield_exactly_the_moves_played():
    scores = []
    for seed in range(GAMES):
        video, truth = filmed(seed)
        assert {"take-back", "nudge", "turn", "light", "illegal"} <= {
            beat["action"] for beat in truth["beats"]
        }
        scores.append(follow(video, truth))
    found = [(score.exact, score.phantoms, score.missed, score.illegal_named) for score in scores]
    assert found == [(True, 0, 0, 1)] * GAMES
    assert sum(score.jumps for score in scores) >= 300
