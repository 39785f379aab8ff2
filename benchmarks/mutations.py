"""Seeded mutations of positions, move lists and sample photos, given to the commands.

python -m benchmarks.mutations [--count 10000] [--seed 0]    (exits 1 on a fault or a hang)
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.rigs.mutations import (
    run,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("PEGSIGHT_HOME", folder)
        sys.exit(bool(run(options.count, options.seed, Path(folder))))


if __name__ == "__main__":
    main()
