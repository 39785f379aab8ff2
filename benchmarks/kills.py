"""Kill the server in mid-game and mid-build, again and again. Exits 1 if anything was lost.

python -m benchmarks.kills [--kills 50]
"""

import argparse
import http.client
import random
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from benchmarks.serving import Server


def play_until_killed(server: Server, game: Any, chance: random.Random) -> Any:
    """The game as the server last acknowledged it."""
    threading.Timer(chance.uniform(0.05, 0.6), server.process.kill).start()
    try:
        while True:
            legal = game["legal"]
            change = {"moves": "-".join(chance.choice(legal)[::2])} if legal else {"at": 0}
            status, answer = server.call("PATCH", f"/api/games/{game['id']}", change)
            assert status == 200, answer
            game = answer
    except (OSError, http.client.HTTPException, ValueError):
        return game


def survived(acknowledged: Any, found: Any) -> bool:
    """One more change may have reached the disk while its answer did not reach us."""
    return bool(found == acknowledged or found.get("revision") == acknowledged["revision"] + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    kills = parser.parse_args().kills
    chance, losses = random.Random(0), 0
    # The home is new, so each server starts on the first table and is killed while it builds.
    with tempfile.TemporaryDirectory() as home:
        with Server(Path(home)) as server:
            game = server.call("POST", "/api/games", {"position": "classic"})[1]
        for kill in range(kills + 1):
            with Server(Path(home)) as server:
                found = server.call("GET", f"/api/games/{game['id']}")[1]
                losses += not survived(game, found)
                if kill < kills:
                    game = play_until_killed(server, found, chance)
                else:
                    solution = server.call("POST", "/api/solve", {"position": "classic"})[1]
    sound = solution.get("winnable") is True
    print(f"{kills} kills, {game['revision']} changes acknowledged, {losses} lost")
    print(f"The classic game is {'solved' if sound else 'NOT solved'} afterwards")
    sys.exit(bool(losses) or not sound)


if __name__ == "__main__":
    main()
