"""Which job a browser's worker is given next. Here it runs when the test says so."""

import time
from functools import partial
from types import SimpleNamespace

import pytest

from basics.errors import PegsightError
from engine.solitaire.rules.board import board_named
from webui.browser.jobs import BrowserJobs, Unfinished, carry_out
from webui.host import Priority, Working


class SteppedWorker:
    job = None

    def run(self, job, lane):
        assert self.job is None
        self.job, self.lane = job, lane

    def stop(self):
        self.job = None

    def finish(self):
        job, self.job = self.job, None
        outcome = carry_out(SimpleNamespace(to_bytes=lambda: job))
        self.lane.end(SimpleNamespace(to_bytes=lambda: outcome))


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=time.monotonic(), monotonic=lambda: clock.now)
    monkeypatch.setattr("webui.browser.jobs.time", clock)
    return clock


@pytest.fixture
def parts():
    return BrowserJobs(worker := SteppedWorker()), worker


def test_an_answer_is_kept_and_a_failure_is_tried_again(parts):
    jobs, worker = parts
    good, bad = (
        partial(jobs.ask, 1, partial(abs, -2)),
        partial(jobs.ask, 2, partial(board_named, "?")),
    )
    assert [good().stage, bad().stage] == ["search", "waiting"]
    worker.finish()
    worker.finish()
    assert good() == good() == 2
    with pytest.raises(PegsightError, match="board"):
        bad()
    assert isinstance(bad(), Working)
    worker.lane.end()  # the worker died
    with pytest.raises(PegsightError, match="stopped"):
        bad()


def test_a_request_that_waits_is_dropped_until_its_own_answer_is_there(parts):
    jobs, worker = parts
    for number in (-2, -2, -3):
        with pytest.raises(Unfinished):
            jobs.wait(partial(abs, number))
    worker.finish()
    worker.finish()
    assert worker.job is None
    assert [jobs.wait(partial(abs, number)) for number in (-3, -2)] == [3, 2]


def test_the_first_table_gives_way_to_any_job_until_it_is_half_built(parts):
    jobs, worker = parts
    jobs.begin(partial(str, "table"))
    worker.lane.progress(1)
    worker.lane.progress(0.4)
    assert jobs.ask("study", partial(abs, -2), Priority.STUDY).stage == "waiting"
    worker.lane.progress(1)
    assert jobs.ask("study", abs).stage == "search"
    worker.finish()
    assert jobs.ask("study", abs) == 2 and worker.job is None


def test_after_that_it_is_finished_and_stored(parts):
    jobs, worker = parts
    reply = partial(jobs.ask, "reply", partial(abs, -2), Priority.REPLY)
    jobs.begin(partial(str, "table"))
    worker.lane.progress(0.6)
    assert reply() == Working("table", 0.6)
    worker.lane.progress(1)
    assert reply().stage == "table"
    worker.finish()
    assert reply().stage == "search"
    worker.finish()
    assert reply() == 2


@pytest.mark.parametrize(("built", "first"), [(1, "reply"), (0.5, "study")])
def test_a_long_search_gives_way_but_a_table_is_finished(parts, clock, built, first):
    jobs, worker = parts
    study = partial(jobs.ask, "study", partial(str, "study"), Priority.STUDY)
    reply = partial(jobs.ask, "reply", partial(str, "reply"), Priority.REPLY)
    study()
    worker.lane.progress(built)
    clock.now += 3
    study(), reply(), study()
    worker.finish()
    assert [each for each in (study(), reply()) if isinstance(each, str)] == [first]
    worker.finish()
    assert (study(), reply()) == ("study", "reply")


def test_what_nobody_asks_after_is_dropped(parts, clock):
    jobs, worker = parts
    for key in ("running", "waiting"):
        jobs.ask(key, partial(str, key))
    worker.lane.progress(1)
    clock.now += 60
    jobs.ask("new", partial(str, "new"))
    worker.finish()
    assert jobs.ask("new", str) == "new"
    assert worker.job is None and not jobs.is_under_way("waiting")
