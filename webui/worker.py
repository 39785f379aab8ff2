"""One process for table builds and long searches, so that the server's own stays responsive."""

import math
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from engine.errors import PegsightError

T = TypeVar("T")

MAX_WAITING_JOBS = 16
ABANDONED_AFTER_SECONDS = 2.0
_CHECK_EVERY_SECONDS = 0.1

_connection_to_server: Any = None  # set in the worker process alone


def report_progress(fraction: float) -> None:
    """For a job to say how much of a table is built."""
    if _connection_to_server is not None:
        _connection_to_server.send(("progress", fraction))


@dataclass(eq=False)
class Job(Generic[T]):
    """Work that someone is waiting for, for as long as they keep calling `want`."""

    function: Callable[..., T]
    arguments: tuple[Any, ...]
    outcome: Future[T] = field(default_factory=Future)
    started: float | None = None
    wanted: float = field(default_factory=time.monotonic)

    def want(self) -> None:
        self.wanted = time.monotonic()

    def insist(self) -> None:
        """Have it finished, whether or not anyone asks after it."""
        self.wanted = math.inf

    @property
    def abandoned(self) -> bool:
        return time.monotonic() - self.wanted > ABANDONED_AFTER_SECONDS


class Worker:
    """Runs jobs in order. The process starts with the first job, and again if it dies."""

    def __init__(self) -> None:
        self.table_built: float | None = None  # the fraction, while a table is being built
        self._waiting: deque[Job[Any]] = deque()
        self._changed = threading.Condition()
        self._closed = False
        self._process: Any = None
        self._connection: Any = None
        self._dispatcher = threading.Thread(target=self._dispatch, name="worker", daemon=True)
        self._dispatcher.start()

    def submit(self, function: Callable[..., T], *arguments: Any) -> Job[T]:
        """Queue a call of a module-level function."""
        job = Job(function, arguments)
        with self._changed:
            if self._closed:
                raise _stopped()
            if len(self._waiting) >= MAX_WAITING_JOBS and not self._drop_abandoned():
                raise PegsightError(
                    "busy", "Pegsight is busy with other searches. Try again in a moment."
                )
            self._waiting.append(job)
            self._changed.notify()
        return job

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        job = self.submit(function, *arguments)
        job.insist()
        return job.outcome.result()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._dispatcher.join()

    def _drop_abandoned(self) -> bool:
        """Make room, and say whether there was any to make."""
        abandoned = [job for job in self._waiting if job.abandoned]
        for job in abandoned:
            self._waiting.remove(job)
            job.outcome.cancel()
        return bool(abandoned)

    def _dispatch(self) -> None:
        while job := self._next_job():
            try:
                self._carry_out(job)
            except (EOFError, OSError):
                self._stop_process()
                job.outcome.set_exception(_stopped())
            except Exception as error:  # such as arguments that don't pickle
                job.outcome.set_exception(error)
            self.table_built = None
        self._stop_process()
        for job in self._waiting:
            job.outcome.set_exception(_stopped())

    def _next_job(self) -> Job[Any] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if not all(job.abandoned for job in self._waiting):
                self._drop_abandoned()
            return None if self._closed else self._waiting.popleft()

    def _carry_out(self, job: Job[Any]) -> None:
        if self._process is None or not self._process.is_alive():
            self._start_process()
        self._connection.send((job.function, job.arguments))
        job.started = time.monotonic()
        while not job.outcome.done():
            if self._connection.poll(_CHECK_EVERY_SECONDS):
                self._take_news(job, *self._connection.recv())
            elif self._closed:
                raise EOFError
            elif job.abandoned and self._waiting and self.table_built is None:
                # Only a kill stops NumPy. A table is worth finishing: the next job will need it.
                self._stop_process()
                job.outcome.cancel()

    def _take_news(self, job: Job[Any], kind: str, value: Any) -> None:
        if kind == "result":
            job.outcome.set_result(value)
        elif kind == "error":
            job.outcome.set_exception(value)
        else:
            self.table_built = value if value < 1 else None
            job.started = time.monotonic()  # the search's own time starts after the build

    def _start_process(self) -> None:
        self._stop_process()
        context = multiprocessing.get_context("spawn")  # forking would copy held locks
        self._connection, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), name="pegsight", daemon=True)
        process.start()
        self._process = process
        theirs.close()

    def _stop_process(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._connection.close()
            self._process = None


def _stopped() -> PegsightError:
    return PegsightError(
        "worker_stopped", "The search was stopped, perhaps for lack of memory. Try again."
    )


def _work(connection: Any) -> None:
    global _connection_to_server
    _connection_to_server = connection
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    threading.Thread(target=_exit_with_server, daemon=True).start()
    try:
        while True:
            function, arguments = connection.recv()
            connection.send(_attempt(function, arguments))
    except (EOFError, OSError):
        return


def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[str, Any]:
    try:
        return "result", function(*arguments)
    except PegsightError as error:
        return "error", error
    except MemoryError:
        return "error", _stopped()
    except Exception:
        return "error", RuntimeError(traceback.format_exc())


def _exit_with_server() -> None:
    """A server that is killed cannot stop us, so watch for that."""
    if server := multiprocessing.parent_process():
        wait([server.sentinel])
        os._exit(0)
