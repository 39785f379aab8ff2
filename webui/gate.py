"""Admission control: heavy requests may hold only so many of the server's threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import PegsightError


class Gate:
    """Lets `places` requests in at once, and turns the rest away at once as busy."""

    def __init__(self, places: int, busy_with: str) -> None:
        self._places = threading.BoundedSemaphore(places)
        self._busy_with = busy_with

    @contextmanager
    def enter(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise PegsightError(
                "busy", f"Pegsight is busy with {self._busy_with}. Try again in a moment."
            )
        try:
            yield
        finally:
            self._places.release()
