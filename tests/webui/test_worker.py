import os
import subprocess
import sys
import time
from contextlib import closing

import pytest

from engine.errors import PegsightError
from engine.solitaire.board import board_named
from webui import worker as worker_module
from webui.worker import MAX_WAITING_JOBS, Worker, report_progress

FOR_EVER = 600


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


def build_table_until(signal_file):
    report_progress(0.25)
    wait_until(signal_file.exists)
    return "built"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_jobs_run_in_one_other_process(worker):
    assert worker.run(os.getpid) == worker.run(os.getpid) != os.getpid()


def test_errors_come_back_as_they_were_raised(worker):
    with pytest.raises(PegsightError) as caught:
        worker.run(board_named, "chess")
    assert caught.value.code == "bad_board"
    with pytest.raises(RuntimeError, match="ValueError"):
        worker.run(int, "x")


def test_a_process_that_dies_is_replaced(worker):
    with pytest.raises(PegsightError) as caught:
        worker.run(os._exit, 1)
    assert caught.value.code == "worker_stopped"
    assert worker.run(abs, -2) == 2


def test_abandoned_work_gives_way(worker, monkeypatch):
    running, queued = worker.submit(time.sleep, FOR_EVER), worker.submit(time.sleep, FOR_EVER)
    wait_until(lambda: running.started)
    monkeypatch.setattr(worker_module, "ABANDONED_AFTER_SECONDS", 0)
    assert worker.run(abs, -2) == 2
    assert running.outcome.cancelled()
    assert queued.outcome.cancelled()


def test_a_table_is_finished_even_if_abandoned(worker, monkeypatch, tmp_path):
    build = worker.submit(build_table_until, tmp_path / "go")
    wait_until(lambda: worker.table_built == 0.25)
    monkeypatch.setattr(worker_module, "ABANDONED_AFTER_SECONDS", 0)
    worker.submit(abs, -2).insist()
    time.sleep(0.3)
    (tmp_path / "go").touch()
    assert build.outcome.result() == "built"


def test_a_full_queue_is_busy_and_closing_releases_it(worker):
    jobs = [worker.submit(time.sleep, FOR_EVER)]
    jobs[0].insist()
    wait_until(lambda: jobs[0].started)
    for _ in range(MAX_WAITING_JOBS):
        jobs.append(worker.submit(abs, 1))
        jobs[-1].insist()
    with pytest.raises(PegsightError) as caught:
        worker.submit(abs, 1)
    assert caught.value.code == "busy"
    worker.close()
    assert {job.outcome.exception().code for job in jobs} == {"worker_stopped"}


def test_a_killed_server_leaves_no_worker_behind():
    script = (
        "import time; from webui.worker import Worker\n"
        "worker = Worker(); worker.run(abs, 1)\n"
        f"job = worker.submit(time.sleep, {FOR_EVER})\n"
        "while not job.started: time.sleep(0.01)\n"
        f"print('busy', flush=True); time.sleep({FOR_EVER})"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as server:
        assert server.stdout.readline().strip() == b"busy"
        server.kill()
        # The worker shares this pipe, which therefore ends only when it has gone too.
        assert server.communicate(timeout=30)[0] == b""
