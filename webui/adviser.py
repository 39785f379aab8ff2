"""Advice that never keeps its caller waiting: it is ready now, or the worker is on it."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import TypeVar

from companion.solitaire.advice import Advice, advise, is_quick, solver
from companion.solitaire.games import turned_line
from engine.solitaire.goal import Goal
from engine.solitaire.position import Position
from engine.solitaire.puzzles import PUZZLES
from engine.solitaire.solution import DEFAULT_TIME_LIMIT, Line, Solution
from webui.worker import Job, Priority, Worker, report_progress

K = TypeVar("K")
V = TypeVar("V")

_REMEMBERED_JOBS = 128
_REMEMBERED_POSITIONS = 4096


@dataclass(frozen=True)
class Question:
    position: Position
    goal: Goal
    played: Line = ()
    fewest_moves: bool = False


@dataclass(frozen=True)
class Working:
    """No full answer yet. `winning` is a line known to win from here, or empty."""

    stage: str  # "waiting", "table" or "search"
    fraction: float
    winning: Line = ()
    lost: bool = False  # the verdict is in, and the best finish is still being sought


class Adviser:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._lock = threading.Lock()
        self._jobs: OrderedDict[Question, Job[Advice]] = OrderedDict()
        self._wins: OrderedDict[tuple[Position, Goal], Line] = OrderedDict()

    def ask(self, question: Question) -> Advice | Working:
        """Ask again every second or sooner: work that nobody asks after is stopped."""
        winning = self._known_win(question)
        if is_quick(
            question.position,
            question.goal,
            played=question.played,
            fewest_moves=question.fewest_moves,
        ):
            advice = _answer(question, winning)
        else:
            job = self._job_for(question, winning)
            if not job.outcome.done() or job.outcome.cancelled():
                return Working(*self._progress(job), winning, not winning and _is_lost(question))
            advice = self._result(question, job)
        self._remember_win(advice.solution)
        return advice

    def _job_for(self, question: Question, winning: Line) -> Job[Advice]:
        with self._lock:
            job = self._jobs.get(question)
            if job is None or job.outcome.cancelled():
                priority = Priority.STUDY if question.fewest_moves else Priority.HINT
                job = self._worker.submit(_answer, question, winning, priority=priority)
            job.want()
            _keep_latest(self._jobs, question, job, _REMEMBERED_JOBS)
            return job

    def _progress(self, job: Job[Advice]) -> tuple[str, float]:
        if (built := self._worker.table_built) is not None:
            return "table", built
        if job.started is None:
            return "waiting", 0
        spent = time.monotonic() - job.started
        return "search", min(1, spent / DEFAULT_TIME_LIMIT)

    def _result(self, question: Question, job: Job[Advice]) -> Advice:
        if job.outcome.exception():
            with self._lock:
                self._jobs.pop(question, None)  # so that asking again tries again
        return job.outcome.result()

    def _remember_win(self, solution: Solution) -> None:
        if solution.winnable:
            position = solution.position
            with self._lock:
                for index, jump in enumerate(solution.jumps):
                    key = position, solution.goal
                    _keep_latest(self._wins, key, solution.jumps[index:], _REMEMBERED_POSITIONS)
                    position = position.after(jump)

    def _known_win(self, question: Question) -> Line:
        """Hints stay on one line: from move to move, and when the numbering is turned."""
        board = question.position.board
        with self._lock:
            for turns, rotation in enumerate(board.rotations):
                key = question.position.permuted(rotation), question.goal.permuted(board, rotation)
                if key in self._wins:
                    return turned_line(board, self._wins[key], -turns)
        return ()


# The worker's jobs live here, so that it need not import OpenCV or Flask.


def prepare_classic_game() -> None:
    """Build the table that most first hints need."""
    solver(report_progress).prepare(PUZZLES["classic"].position)


def solution_to(position: Position, goal: Goal, fewest_moves: bool, time_limit: float) -> Solution:
    return solver(report_progress).solve(
        position, goal, fewest_moves=fewest_moves, time_limit=time_limit
    )


def _answer(question: Question, following: Line) -> Advice:
    return advise(
        question.position,
        question.goal,
        played=question.played,
        following=following,
        fewest_moves=question.fewest_moves,
        progress=report_progress,
    )


def _is_lost(question: Question) -> bool:
    engine, asked = solver(), (question.position, question.goal)
    return engine.has_quick_verdict(*asked) and engine.verdict(*asked) is False


def _keep_latest(memory: OrderedDict[K, V], key: K, value: V, room: int) -> None:
    memory[key] = value
    memory.move_to_end(key)
    if len(memory) > room:
        memory.popitem(last=False)
