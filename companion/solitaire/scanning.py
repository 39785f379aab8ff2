"""From a photo to a `Scan`, keeping a small copy of its pixels and nothing else.

`earlier` is the game's latest photo that the player confirmed or corrected, if it has one.
The reader learns from it how this board looks.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import IO

import numpy as np

from basics.errors import PegsightError
from companion.solitaire.scans import Points, Scan
from companion.solitaire.sighting import Sighting
from companion.storage.store import Store
from engine.solitaire.rules.board import Board, Cell
from vision.board.appearance import Appearance, rethought
from vision.board.grid import Grid, project
from vision.board.reader import read_cells, read_photo
from vision.board.reading import Reading
from vision.cameras.burst import second_opinions
from vision.image.decode import decode_photo
from vision.image.encode import small_copy_of
from vision.image.photo import Photo, scaling


class UnreadPhotoError(PegsightError):
    """No board was read. The photo is kept, so that the player can place the grid on it."""

    def __init__(self, cause: PegsightError, photo: str, size: tuple[int, int]) -> None:
        super().__init__(cause.code, cause.message)
        self.photo = photo
        self.size = size


def scan_pixels(
    store: Store,
    photo: Photo,
    *,
    board: Board | None = None,
    known: Sequence[Board] = (),
    earlier: Scan | None = None,
    frames: Sequence[IO[bytes]] = (),
) -> Scan:
    """Other `frames` of the same view help to settle its doubts."""
    small, appearance = small_copy_of(photo), _learnt(store, earlier)
    kept = store.keep_photo(small.jpeg)
    try:
        reading = read_photo(
            photo, board=board, any_shape=True, known=known, appearance=appearance, teachable=True
        )
    except PegsightError as error:
        raise UnreadPhotoError(error, kept, small.size) from error
    return _scan(kept, small.size, photo, second_opinions(reading, frames, appearance))


def scan_with_grid(store: Store, photo_id: str, grid: Grid, earlier: Scan | None = None) -> Scan:
    """Read a kept photo where the player has put the grid. Their corrections of it stay."""
    photo = decode_photo(store.photo(photo_id))
    again = earlier is not None and earlier.photo == photo_id
    appearance = None if again else _learnt(store, earlier)
    reading = read_photo(photo, grid=grid, appearance=appearance, teachable=True)
    scan = _scan(photo_id, photo.size, photo, reading)
    if earlier and again:
        said = _corrections_under(reading.grid, earlier)
        return replace(scan, sighting=scan.sighting.with_cells(said))
    return scan


def grid_of(scan: Scan) -> Grid:
    return Grid.from_centres(scan.sighting.seen.board, scan.centres)


def with_cells(store: Store, scan: Scan, cells: Mapping[Cell, bool]) -> Scan:
    """The scan, once the player has said whether these of its cells hold a piece.

    Only they change. Those that look like them, and so may be wrong too, are put on offer.
    """
    sighting, lookalikes = scan.sighting.with_cells(cells), 0
    if unaided := _unaided(store, scan):
        turned = rethought(unaided, cells).position.pieces ^ unaided.position.pieces
        as_first_read = ~(sighting.seen.pieces ^ unaided.position.pieces)
        lookalikes = turned & as_first_read & ~sighting.corrected
    return replace(scan, sighting=sighting, lookalikes=lookalikes, lookalikes_changed=False)


def with_lookalikes(scan: Scan, *, changed: bool) -> Scan:
    if changed == scan.lookalikes_changed:
        return scan
    seen = replace(scan.sighting.seen, pieces=scan.sighting.seen.pieces ^ scan.lookalikes)
    return replace(scan, sighting=replace(scan.sighting, seen=seen), lookalikes_changed=changed)


def _learnt(store: Store, confirmed: Scan | None) -> Appearance | None:
    unaided = confirmed and _unaided(store, confirmed)
    return Appearance.of([unaided], [confirmed.sighting.seen]) if confirmed and unaided else None


def _unaided(store: Store, scan: Scan) -> Reading | None:
    """What the networks alone make of a kept photo, unless it has been lost."""
    try:
        return _read_kept(store.photo(scan.photo), scan.sighting.seen.board, scan.centres)
    except PegsightError:
        return None


@lru_cache(maxsize=4)
def _read_kept(jpeg: bytes, board: Board, centres: Points) -> Reading:
    return read_cells(decode_photo(jpeg), Grid.from_centres(board, centres))


def _corrections_under(grid: Grid, earlier: Scan) -> dict[Cell, bool]:
    """A correction is about a place in the photo, whichever cell now lies there."""
    corrections = {}
    for cell, occupied in earlier.sighting.corrections.items():
        gaps = np.linalg.norm(grid.centres - earlier.centres[cell], axis=1)
        if gaps.min() < grid.pitch / 2:
            corrections[int(gaps.argmin())] = occupied
    return corrections


def _scan(photo_id: str, kept_size: tuple[int, int], photo: Photo, reading: Reading) -> Scan:
    centres = project(scaling(photo.size, kept_size), reading.grid.centres).round(1).tolist()
    return Scan(photo_id, kept_size, tuple((x, y) for x, y in centres), Sighting.of(reading))
