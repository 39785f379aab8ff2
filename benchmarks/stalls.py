"""How long a hint takes while other clients stall, or have left long searches behind.

python -m benchmarks.stalls    Exits 1 if a hint is held up.
"""

import json
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

from tests.rigs.serving import Server
from tests.rigs.stalling import (
    HALF_A_HANDSHAKE,
    HALF_A_HEADER,
    half_an_upload,
    past_the_warning,
    stalled,
)

CLIENTS = 98
MOST_SECONDS = 3.0


def hint_seconds(https_port: int) -> float:
    """The worst of five, each on a new connection."""
    waits = []
    for _ in range(5):
        started = time.perf_counter()
        with closing(
            HTTPSConnection("127.0.0.1", https_port, context=past_the_warning())
        ) as asking:
            asking.request("POST", "/api/solve", json.dumps({"position": "latin-cross"}))
            assert asking.getresponse().status == 200
        waits.append(time.perf_counter() - started)
    return max(waits)


def reply_seconds_after_abandoned_searches(server: Server) -> float:
    search = json.dumps({"position": "wiegleb", "fewest_moves": True, "time_limit": 12})
    game = server.call("POST", "/api/animals/games", {"level": "easy", "computer": "red"})[1]
    for _ in range(3):
        with closing(HTTPConnection("127.0.0.1", server.port)) as leaving:
            leaving.request("POST", "/api/solve", search)
            time.sleep(0.3)
    started = time.perf_counter()
    assert server.call("POST", f"/api/animals/games/{game['id']}/reply")[0] == 200
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Server(Path(home), "--https-port", "0") as server:
        server.wait_for_table()
        assert server.https_port
        stalls = {
            "nothing": (server.port, b"", 0),
            "handshakes": (server.https_port, HALF_A_HANDSHAKE, CLIENTS),
            "headers": (server.port, HALF_A_HEADER, CLIENTS),
            "uploads": (server.port, half_an_upload(sent=250_000), CLIENTS),
        }
        waits = []
        for title, stall in stalls.items():
            with stalled(*stall):
                waits.append(hint_seconds(server.https_port))
                print(f"Stalled {title}: {1000 * waits[-1]:.0f} ms, {server.megabytes():.0f} MB")
        waits.append(reply_seconds_after_abandoned_searches(server))
        print(f"An Animals reply after three abandoned searches: {waits[-1]:.2f} s")
    sys.exit(max(waits) > MOST_SECONDS)


if __name__ == "__main__":
    main()
