"""Seeded mutations of a good JSON body, sent to every route that takes one. Exits 1 on a fault.

python -m benchmarks.bodies [--bodies 10000]
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from tests.rigs.bodies import (
    attempts,
    is_fault,
)
from tests.rigs.serving import Server, camera_on_a_board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bodies", type=int, default=10_000)
    count = parser.parse_args().bodies
    statuses, faults, slowest = Counter[int](), 0, (0.0, "")
    with (
        tempfile.TemporaryDirectory() as home,
        camera_on_a_board() as camera,
        Server(Path(home), "--camera", camera.url) as server,
    ):
        server.wait_for_table()
        server.wait_for_board()
        asked = time.perf_counter()
        for request, answer in islice(attempts(server.send, random.Random(0)), count):
            slowest = max(slowest, (time.perf_counter() - asked, request))
            statuses[answer[0]] += 1
            if is_fault(answer):
                faults += 1
                print(request, answer)
            asked = time.perf_counter()
    print(f"{count} bodies, {faults} faults. Statuses: {dict(sorted(statuses.items()))}")
    print("Slowest: {:.1f} s, for {}".format(*slowest))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
