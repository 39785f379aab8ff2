"""What a profile mends and harms: rendered photos from fixed cameras, read with and without one.

Each profile has the start of a game as a confirmed view, and every other one a second position.
"Stale" reads one set-up with the profile of another.
"""

import argparse

import cv2

from tests.rigs.calibration import (
    CAMERAS,
    COLUMNS,
    measure,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cameras", type=int, default=CAMERAS, help="of each kind")
    cameras = parser.parse_args().cameras
    cv2.setNumThreads(1)
    totals = measure(cameras)
    print(f"{'':9}", *COLUMNS)
    for name, counts in totals.items():
        print(f"{name:9}", *(f"{counts[column]:{len(column)}}" for column in COLUMNS))


if __name__ == "__main__":
    main()
