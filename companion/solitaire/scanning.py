"""From an uploaded photo to a `Scan`, keeping a small copy of its pixels and nothing else.

`earlier` is the game's latest photo that the player confirmed or corrected, if it has one.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import IO

import cv2
import numpy as np

from companion.solitaire.games import Points, Scan
from companion.solitaire.sighting import Sighting
from companion.storage.store import Store
from engine.errors import PegsightError
from engine.solitaire.board import Board, Cell, cells_in
from vision.cameras.burst import second_opinions
from vision.decode import decode_photo
from vision.grid import Grid, project
from vision.photo import Photo
from vision.reader import read_photo
from vision.reading import Reading

_KEPT_LONGEST_SIDE = 1600
_KEPT_QUALITY = 85


class UnreadPhotoError(PegsightError):
    """No board was read. The photo is kept, so that the player can place the grid on it."""

    def __init__(self, cause: PegsightError, photo: str, size: tuple[int, int]) -> None:
        super().__init__(cause.code, cause.message)
        self.photo = photo
        self.size = size


def scan_photo(
    store: Store,
    data: bytes | IO[bytes],
    board: Board | None = None,
    earlier: Scan | None = None,
    *,
    frames: Sequence[IO[bytes]] = (),
) -> Scan:
    """Other `frames` of the same view help to settle its doubts."""
    photo = decode_photo(data)
    small = photo.within(_KEPT_LONGEST_SIDE)
    _, jpeg = cv2.imencode(".jpg", small.pixels, [cv2.IMWRITE_JPEG_QUALITY, _KEPT_QUALITY])
    with ThreadPoolExecutor(1) as disk:  # the reader need not wait for it
        kept = disk.submit(store.keep_photo, jpeg.tobytes())
        try:
            reading = read_photo(photo, board=board)
        except PegsightError as error:
            raise UnreadPhotoError(error, kept.result(), _pixel_size(small)) from error
    reading = second_opinions(reading, frames)
    return _scan(kept.result(), small, reading)


def scan_with_grid(
    store: Store, photo_id: str, board: Board, corners: Points, earlier: Scan | None = None
) -> Scan:
    """Read a kept photo where the player has put the grid. Their corrections of it stay."""
    photo = decode_photo(store.photo(photo_id))
    grid = Grid.from_corners(board, corners).upright()
    scan = _scan(photo_id, photo, read_photo(photo, grid=grid))
    if earlier and earlier.photo == photo_id:
        return with_cells(store, scan, _corrections_under(grid, earlier))
    return scan


def with_cells(store: Store, scan: Scan, cells: Mapping[Cell, bool]) -> Scan:
    """The scan, once the player has said whether these of its cells hold a piece."""
    return replace(scan, sighting=scan.sighting.with_cells(cells))


def _corrections_under(grid: Grid, earlier: Scan) -> dict[Cell, bool]:
    """A correction is about a place in the photo, whichever cell now lies there."""
    corrections = {}
    for cell in cells_in(earlier.sighting.corrected):
        gaps = np.linalg.norm(grid.centres - earlier.centres[cell], axis=1)
        if gaps.min() < grid.pitch:
            corrections[int(gaps.argmin())] = earlier.sighting.seen.has(cell)
    return corrections


def _scan(photo_id: str, kept: Photo, reading: Reading) -> Scan:
    centres = project(kept.to_pixels, reading.grid.centres).round(1).tolist()
    points = tuple((x, y) for x, y in centres)
    return Scan(photo_id, _pixel_size(kept), points, Sighting.of(reading))


def _pixel_size(photo: Photo) -> tuple[int, int]:
    return photo.pixels.shape[1], photo.pixels.shape[0]
