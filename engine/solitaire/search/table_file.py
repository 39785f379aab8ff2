"""A bitmap as a file, checked whenever it is read.

A file is a row of blocks, each followed by a CRC-32 that starts from the file's name and the
block's number. So a block that is damaged, misplaced or from another table is noticed when it is
read, and a verdict costs a few small reads and no pass over the whole. Files are read and not
mapped: one that is cut short while mapped would kill the process.
"""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

from basics.files import PARTIAL_SUFFIX, atomic_write
from engine.solitaire.rules.board import Pieces
from engine.solitaire.search.batch import Batch
from engine.solitaire.search.layouts import Layout

FORMAT_VERSION = 1

_BLOCK_WORDS = 256
_BLOCK = np.dtype([("words", "<u8", _BLOCK_WORDS), ("checksum", "<u4")])
_BLOCKS_AT_ONCE = 512


def file_name(layout: Layout, finishes: Pieces) -> str:
    board = layout.board
    shape = "" if board.is_named else hashlib.sha256(repr(board.cells).encode()).hexdigest()[:16]
    cells = "-".join(filter(None, [shape, *board.names_of(finishes)]))
    return f"{board.name}-{cells}.v{FORMAT_VERSION}.table"


def file_bytes(layout: Layout) -> int:
    return layout.words // _BLOCK_WORDS * _BLOCK.itemsize


def is_complete(path: Path, layout: Layout) -> bool:
    with suppress(OSError):
        return path.stat().st_size == file_bytes(layout)
    return False


class TableFile:
    """An open file, read a block at a time."""

    def __init__(self, path: Path) -> None:
        self._file, self._seed = path.open("rb", buffering=0), _seed(path)

    def close(self) -> None:
        self._file.close()

    def bit(self, index: int) -> bool | None:
        """`None` where the file is not sound."""
        number, bit = divmod(index, 64 * _BLOCK_WORDS)
        with suppress(OSError):
            self._file.seek(number * _BLOCK.itemsize)
            block = self._file.read(_BLOCK.itemsize)
            if _is_sound(block, self._seed + number):
                return bool(block[bit >> 3] >> (bit & 7) & 1)
        return None


def save(path: Path, words: Batch) -> None:
    with atomic_write(path) as file:
        file.writelines(contents(path, words))


def contents(path: Path, words: Batch) -> Iterator[bytes]:
    """Of the file at that path, about a megabyte at a time."""
    rows, seed = words.reshape(-1, _BLOCK_WORDS), _seed(path)
    blocks = np.empty(min(len(rows), _BLOCKS_AT_ONCE), dtype=_BLOCK)
    for first in range(0, len(rows), _BLOCKS_AT_ONCE):
        blocks["words"] = some = rows[first : first + _BLOCKS_AT_ONCE]
        blocks["checksum"] = [zlib.crc32(r, n) for n, r in enumerate(some, seed + first)]
        yield blocks.tobytes()


def load(path: Path, layout: Layout) -> Batch | None:
    """The file's bitmap, unless it is missing or any of it is unsound."""
    rows = np.empty((layout.words // _BLOCK_WORDS, _BLOCK_WORDS), dtype=np.uint64)
    size, seed = _BLOCK.itemsize, _seed(path)
    with suppress(OSError), path.open("rb") as file:
        for first in range(0, len(rows), _BLOCKS_AT_ONCE):
            data = memoryview(file.read(_BLOCKS_AT_ONCE * size))
            blocks = (data[n * size : (n + 1) * size] for n in range(_BLOCKS_AT_ONCE))
            if not all(_is_sound(block, n) for n, block in enumerate(blocks, seed + first)):
                return None
            rows[first : first + _BLOCKS_AT_ONCE] = np.frombuffer(data, _BLOCK)["words"]
        return rows.reshape(-1)
    return None


@contextmanager
def building_in(folder: Path, patience: float) -> Iterator[None]:
    """Holds other builders off for up to `patience` seconds, and clears what killed ones left.

    That only saves work: writes are atomic, so going on without the lock is safe too.
    """
    from filelock import FileLock  # slow to import, and only a build needs it

    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # a timeout is an OSError
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / "build.lock", timeout=patience))
            for leftover in folder.glob(f".*{PARTIAL_SUFFIX}"):
                leftover.unlink()
        yield


def _seed(path: Path) -> int:
    return zlib.crc32(path.name.encode())


def _is_sound(block: bytes | memoryview, seed: int) -> bool:
    # Data followed by its own CRC-32 always has this CRC-32.
    return len(block) == _BLOCK.itemsize and zlib.crc32(block, seed) == 0x2144DF1C
