"""Jobs in a web worker of their own, so that no search holds up a request.

There is one only, since each Python takes over 100 MB of the phone's memory.
"""

import pickle
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache

from companion.solitaire.advice import solver
from engine.solitaire.search.solution import DEFAULT_TIME_LIMIT
from webui import limits
from webui.host import ABANDONED_AFTER_SECONDS, Priority, Working, attempt, search_stopped

T = TypeVar("T")

_LEAST_RUN_SECONDS = 2.0  # most jobs end sooner than a new worker would start
_WORTH_FINISHING = 0.5  # of a table that nobody has asked for yet


class Unfinished(BaseException):
    """One worker cannot wait for another. So the request is dropped, and made again later."""


class WebWorker(Protocol):
    """See job-runner.js. It tells the lane its news later, never during a call."""

    def run(self, job: bytes, lane: "Lane") -> None: ...

    def stop(self) -> None: ...


@dataclass(eq=False)
class _Task:
    work: Callable[[], Any]
    priority: Priority
    wanted: float = field(default_factory=time.monotonic)
    asked_for: bool = True
    outcome: tuple[str, Any] | None = None

    @property
    def abandoned(self) -> bool:
        return time.monotonic() - self.wanted > ABANDONED_AFTER_SECONDS


class Lane:
    """A worker, and what it is doing."""

    def __init__(self, worker: WebWorker, on_free: Callable[[], None]) -> None:
        self.worker, self._on_free = worker, on_free
        self.task: _Task | None = None
        self.started: float | None = None  # once the worker itself has
        self.table_built: float | None = None
        self.is_restarting = False

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started if self.started else 0

    def run(self, task: _Task) -> None:
        self.worker.run(pickle.dumps(task.work), self)
        self.task = task

    def gives_way_to(self, other: _Task) -> bool:
        if self.task is None:
            return True
        if not self.task.asked_for:
            return (self.table_built or 0) < _WORTH_FINISHING
        # A table is worth finishing: the next job will need it.
        if self.seconds < _LEAST_RUN_SECONDS or self.table_built is not None:
            return False
        return self.task.abandoned or self.task.priority < other.priority

    def stop(self) -> None:
        self.worker.stop()
        self.task = self.started = self.table_built = None
        self.is_restarting = True

    def progress(self, fraction: float) -> None:
        self.started = time.monotonic()  # a search's own time starts after the build
        self.is_restarting = False
        if fraction < 1:
            self.table_built = fraction
        elif self.task and self.task.asked_for:  # the other kind has only its table left to store
            self.table_built = None

    def end(self, outcome: Any = None) -> None:
        task, self.task, self.started, self.table_built = self.task, None, None, None
        kind, value = pickle.loads(outcome.to_bytes()) if outcome else ("error", search_stopped())
        if task and task.asked_for:
            task.outcome = kind, value
        else:
            self.worker.stop()  # it never gives back the memory that it has once needed
        self._on_free()


class BrowserJobs:
    def __init__(self, worker: WebWorker) -> None:
        self._lane = Lane(worker, self._dispatch)
        self._tasks: LRUCache[Hashable, _Task] = LRUCache(limits.REMEMBERED_JOBS)
        self._waiting: list[_Task] = []

    def ask(
        self, key: Hashable, work: Callable[[], T], priority: Priority = Priority.HINT
    ) -> T | Working:
        task = self._tasks.get(key) or self._tasks.setdefault(key, _Task(work, priority))
        task.wanted = time.monotonic()
        if task.outcome is None:
            if task is not self._lane.task and task not in self._waiting:
                self._waiting.append(task)
            self._dispatch()
            return self._progress(task)
        kind, answer = task.outcome
        if kind == "error":
            del self._tasks[key]  # so that asking again tries again
            raise answer
        result: T = answer
        return result

    def wait(self, work: Callable[[], T], priority: Priority = Priority.HINT) -> T:
        key = pickle.dumps(work)
        if isinstance(answer := self.ask(key, work, priority), Working):
            raise Unfinished
        del self._tasks[key]
        return answer

    def begin(self, work: Callable[[], object]) -> None:
        if self._lane.task is None:
            self._lane.run(_Task(work, Priority.STUDY, asked_for=False))

    def is_under_way(self, key: Hashable) -> bool:
        task = self._tasks.get(key)
        return task is not None and (task is self._lane.task or task in self._waiting)

    def forget(self) -> None:
        for key in [key for key, task in self._tasks.items() if task.outcome]:
            del self._tasks[key]

    def _dispatch(self) -> None:
        self._waiting = [task for task in self._waiting if not task.abandoned]
        first = max(self._waiting, key=lambda task: task.priority, default=None)
        if first and self._lane.gives_way_to(first):
            if self._lane.task:
                self._lane.stop()  # whoever still wants it asks again, which puts it back in line
            self._waiting.remove(first)
            self._lane.run(first)

    def _progress(self, task: _Task) -> Working:
        lane = self._lane
        if lane.table_built is not None:
            return Working("table", lane.table_built)
        if task is not lane.task or lane.is_restarting:
            return Working("waiting", 0)
        return Working("search", min(1, lane.seconds / DEFAULT_TIME_LIMIT))


def built_tables() -> dict[str, Iterator[bytes]]:
    return solver().tables.unsaved_files()


def carry_out(job: Any) -> bytes:
    """In the jobs' worker."""
    return pickle.dumps(attempt(pickle.loads(job.to_bytes())))
