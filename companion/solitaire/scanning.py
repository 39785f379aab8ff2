"""From an uploaded photo to a `Scan`, keeping a small copy of its pixels and nothing else."""

from concurrent.futures import ThreadPoolExecutor

import cv2

from companion.solitaire.games import Corners, Scan
from companion.storage.store import Store
from engine.errors import PegsightError
from engine.solitaire.board import Board, pieces_on
from vision.decode import decode_photo
from vision.grid import Grid, corner_cells, project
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


def scan_photo(store: Store, data: bytes, board: Board | None = None) -> Scan:
    photo = decode_photo(data)
    small = photo.within(_KEPT_LONGEST_SIDE)
    _, jpeg = cv2.imencode(".jpg", small.pixels, [cv2.IMWRITE_JPEG_QUALITY, _KEPT_QUALITY])
    with ThreadPoolExecutor(1) as disk:  # the reader need not wait for it
        kept = disk.submit(store.keep_photo, jpeg.tobytes())
        try:
            reading = read_photo(photo, board=board)
        except PegsightError as error:
            raise UnreadPhotoError(error, kept.result(), _pixel_size(small)) from error
    return _scan(kept.result(), small, reading)


def scan_with_grid(store: Store, photo_id: str, board: Board, corners: Corners) -> Scan:
    """Read a kept photo where the player has put the grid."""
    photo = decode_photo(store.photo(photo_id))
    grid = Grid.from_corners(board, corners).upright()
    return _scan(photo_id, photo, read_photo(photo, grid=grid))


def _scan(photo_id: str, kept: Photo, reading: Reading) -> Scan:
    grid = reading.grid
    corners = project(kept.to_pixels, grid.centres[list(corner_cells(grid.board))])
    return Scan(
        photo_id,
        _pixel_size(kept),
        tuple((x, y) for x, y in corners.round(1).tolist()),
        reading.position,
        pieces_on(reading.unsure),
    )


def _pixel_size(photo: Photo) -> tuple[int, int]:
    return photo.pixels.shape[1], photo.pixels.shape[0]
