import math
import pickle

import pytest

from engine.animals.fairness import GAMES, Study
from engine.animals.position import Side
from engine.animals.rules import Rules, line_up

SHORT = Rules(quiet_turns=2)  # so that total strength decides, and soon


def studied(red, blue):
    return Study(line_up(red, blue), SHORT).advanced(math.inf)


@pytest.mark.slow
def test_a_lopsided_pair_is_told_soon_and_evened_by_the_least_change():
    study = studied((5, 1), (3, 1))
    assert (study.as_it_is.is_even, study.as_it_is.favourite) == (False, Side.RED)
    assert len(study.as_it_is.report.results) < GAMES
    assert (study.remedy.is_even, len(study.remedy.report.results)) == (True, GAMES)
    changes = zip(study.start.board, study.remedy.start.board, strict=True)
    assert sum(abs(old - new) for old, new in changes) == 2


@pytest.mark.slow
def test_an_even_pair_gets_a_handicap_for_blue():
    study = studied((3, 1), (3, 1))
    assert (study.as_it_is.is_even, study.remedy) == (True, None)
    assert list(study.handicap.start.army(Side.BLUE).values()) == [3]
    assert study.handicap.favourite is Side.RED


@pytest.mark.slow
def test_a_study_made_in_moments_finds_the_same_and_never_goes_back():
    study, progress = Study(line_up((2,), (1,)), SHORT), []
    whole = study.advanced(math.inf)
    while not study.is_done:
        study = pickle.loads(pickle.dumps(study)).advanced(0.02)
        progress.append(study.progress)
    assert (study.as_it_is, study.remedy) == (whole.as_it_is, whole.remedy)
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == pytest.approx(1)
