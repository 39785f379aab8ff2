"""Plain pictures, and a video to carry them through OpenCV's real capture."""

import time

import cv2
import numpy as np


def chequered(level=200, size=(320, 240)):
    rows, columns = np.indices(size[::-1]) // 20
    grey = np.where((rows + columns) % 2, level, level // 3).astype(np.uint8)
    return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)


def write_video(path, pictures, rate=10):
    size = pictures[0].shape[1::-1]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, size)
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return str(path)


def eventually(condition, seconds=20):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
