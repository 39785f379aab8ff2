"""How long the player waits: from a 12 MP upload to the hint, and for one step.

python -m benchmarks.page
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from benchmarks.serving import Server, phone_sized
from samples import SAMPLES
from webui import app

ROUNDS = 15


def main() -> None:
    photo = phone_sized(SAMPLES[0].path)
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        game = server.call("POST", "/api/games", {"position": "classic", "moves": "46-44"})[1]
        server.advice(game["id"])  # waits for the table
        stops = cycle((0, 1))

        def photo_to_hint() -> None:
            status, photographed = server.upload("/api/games", photo)
            assert status == 201, photographed
            assert server.advice(photographed["id"])[1]["jump"]

        def step() -> None:
            server.call("PATCH", f"/api/games/{game['id']}", {"at": next(stops)})
            assert server.advice(game["id"])[1]["jump"]

        _time(server, f"12 MP photo ({len(photo) / 1e6:.1f} MB) to hint", photo_to_hint)
        _time(server, "A step, saved, and its hint", step)
    print(f"Every solitaire template, script and style: {_page_bytes() / 1000:.0f} kB")


def _time(server: Server, label: str, action: Callable[[], None]) -> None:
    action()  # the first call loads the model
    cpu, times = server.cpu_seconds(), []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    cpu = 1000 * (server.cpu_seconds() - cpu) / ROUNDS
    median = statistics.median(times)
    print(f"{label}: median {median:.0f} ms, worst {max(times):.0f} ms, server CPU {cpu:.0f} ms")


def _page_bytes() -> int:
    root = Path(app.__file__).parent
    files = (*root.glob("static/**/*.*"), *root.glob("templates/**/*.*"))
    other_pages = ("animals", "live")
    return sum(
        file.stat().st_size
        for file in files
        if not any(page in str(file.relative_to(root)) for page in other_pages)
    )


if __name__ == "__main__":
    main()
