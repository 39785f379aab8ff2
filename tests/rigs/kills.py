"""Playing at random on a real server until it is killed."""

import http.client
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tests.rigs.serving import Server

KILLED = (OSError, http.client.HTTPException, ValueError)  # what a client then meets


@dataclass(frozen=True)
class Cut:
    """Where a kill left a game. The jump under way may have reached the disk, unacknowledged."""

    acknowledged: Any
    under_way: list[str] | None  # or None for a return to the start

    def is_kept_in(self, found: Any) -> bool:
        before = self.acknowledged
        if found.get("revision") != before["revision"] + 1:
            return bool(found == before)
        expected = [*before["line"][: before["at"]], self.under_way] if self.under_way else []
        return bool(found["line"][: found["at"]] == expected)


def play_until_killed(
    server: Server, game: Any, chance: random.Random, wait: Callable[[], object]
) -> Cut:
    """Play at random, and kill the server as soon as `wait` returns."""

    def kill() -> None:
        try:
            wait()
        finally:
            server.process.kill()

    threading.Thread(target=kill).start()
    while True:
        jump = chance.choice(game["legal"]) if game["legal"] else None
        change = {"moves": "-".join(jump[::2])} if jump else {"at": 0}
        try:
            status, answer = server.call("PATCH", f"/api/games/{game['id']}", change)
        except KILLED:
            return Cut(game, jump)
        assert status == 200, answer
        game = answer
        time.sleep(0.02)  # leaves the processor to whatever else is to be cut short
