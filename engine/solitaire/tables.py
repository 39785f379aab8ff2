"""The bitmaps on disk: built on first need, checked whenever they are read, and kept few.

A file is a row of blocks, each followed by a CRC-32 that starts from the file's name and the
block's number. So a block that is damaged, misplaced or from another table is noticed when it is
read, and a verdict costs a few small reads and no pass over 64 MiB. Files are read and not mapped:
one that is cut short while mapped would kill the process.
"""

import os
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from engine.errors import PegsightError
from engine.files import PARTIAL_SUFFIX, atomic_write
from engine.solitaire.batch import Batch
from engine.solitaire.bitmap import WORDS, Progress, build_bitmap
from engine.solitaire.board import ENGLISH, Pieces

FORMAT_VERSION = 1
MAX_CACHE_BYTES = 512_000_000

_BLOCK_WORDS = 256
_BLOCK = np.dtype([("words", "<u8", _BLOCK_WORDS), ("checksum", "<u4")])
_BLOCKS = WORDS // _BLOCK_WORDS
_BLOCKS_AT_ONCE = 512
FILE_BYTES = _BLOCKS * _BLOCK.itemsize

_LOCK_SECONDS = 120  # then the other builder is taken to be stuck
_STAMP_SECONDS = 60  # how finely a table's last use is recorded, to spare SD cards
_UNSAVED_KEPT = 3  # the goal "anywhere" has three tables


class TableStore:
    """The tables in one folder, each known by the cells on which its positions can finish."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._building = threading.Lock()
        self._unsaved: dict[Pieces, Batch] = {}  # those that the folder would not take
        self._latest: dict[Pieces, Batch] = {}  # the one last needed as a whole

    def path(self, finishes: Pieces) -> Path:
        cells = "-".join(ENGLISH.names_of(finishes))
        return self.folder / f"english-{cells}.v{FORMAT_VERSION}.table"

    def stored(self) -> list[Path]:
        """The files, the least recently used first."""
        try:
            return sorted(self.folder.glob("*.table"), key=lambda path: path.stat().st_mtime)
        except OSError:
            return []

    def is_ready(self, finishes: Pieces) -> bool:
        with suppress(OSError):
            if self.path(finishes).stat().st_size == FILE_BYTES:
                return True
        return self.in_memory(finishes) is not None

    def in_memory(self, finishes: Pieces) -> Batch | None:
        return self._latest.get(finishes, self._unsaved.get(finishes))

    @contextmanager
    def open(self, finishes: Pieces, progress: Progress) -> Iterator["Table"]:
        table = Table(self, finishes, progress)
        try:
            yield table
        finally:
            table.close()

    def whole(self, finishes: Pieces, progress: Progress) -> Batch:
        """The bitmap from memory, or else from a sound file, or else newly built."""
        if (words := self.in_memory(finishes)) is None:
            with self._building:
                if (words := self.in_memory(finishes)) is None:
                    self._latest = {}
                    if (words := _load(self.path(finishes))) is None:
                        words = self._build(finishes, progress)
                    self._latest = {finishes: words}
        return words

    def _build(self, finishes: Pieces, progress: Progress) -> Batch:
        path = self.path(finishes)
        progress(0.0)
        with self._other_processes_held_off():
            if (words := _load(path)) is None:  # one of them may just have built it
                words = build_bitmap(finishes, progress)
                self._make_room(path)
                try:
                    _save(path, words)
                except PegsightError:
                    kept = list(self._unsaved.items())[1 - _UNSAVED_KEPT :]
                    self._unsaved = dict([*kept, (finishes, words)])
        progress(1.0)
        return words

    @contextmanager
    def _other_processes_held_off(self) -> Iterator[None]:
        """Only saves work: writes are atomic, so going on without the lock is safe too."""
        from filelock import FileLock  # slow to import, and only a build needs it

        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):  # a timeout is an OSError
                self.folder.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(self.folder / "build.lock", timeout=_LOCK_SECONDS))
            yield

    def _make_room(self, newcomer: Path) -> None:
        others = [path for path in self.stored() if path != newcomer]
        surplus = others[: 1 - MAX_CACHE_BYTES // FILE_BYTES]
        with suppress(OSError):
            surplus += self.folder.glob(f".*{PARTIAL_SUFFIX}")  # left by builds that were killed
        for path in [newcomer, *surplus]:
            with suppress(OSError):
                path.unlink()


class Table:
    """One caller's view of a bitmap: block by block from its file while that is sound."""

    def __init__(self, store: TableStore, finishes: Pieces, progress: Progress) -> None:
        self._store, self._finishes, self._progress = store, finishes, progress
        self._words = store.in_memory(finishes)
        self._file: BinaryIO | None = None
        path = store.path(finishes)
        self._seed = _seed(path)
        with suppress(OSError):
            self._file = path.open("rb", buffering=0)
            if time.time() - os.fstat(self._file.fileno()).st_mtime > _STAMP_SECONDS:
                os.utime(path)
        if not (self._file and store.is_ready(finishes)):
            self.whole()

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def whole(self) -> Batch:
        if self._words is None:
            self.close()  # Windows cannot replace an open file
            self._words = self._store.whole(self._finishes, self._progress)
        return self._words

    def is_set(self, index: int) -> bool:
        if self._words is None and self._file:
            number, bit = divmod(index, 64 * _BLOCK_WORDS)
            with suppress(OSError):
                self._file.seek(number * _BLOCK.itemsize)
                block = self._file.read(_BLOCK.itemsize)
                if _is_sound(block, self._seed + number):
                    return bool(block[bit >> 3] >> (bit & 7) & 1)
        return bool(self.whole().item(index >> 6) >> (index & 63) & 1)


def _seed(path: Path) -> int:
    return zlib.crc32(path.name.encode())


def _is_sound(block: bytes | memoryview, seed: int) -> bool:
    # Data followed by its own CRC-32 always has this CRC-32.
    return len(block) == _BLOCK.itemsize and zlib.crc32(block, seed) == 0x2144DF1C


def _save(path: Path, words: Batch) -> None:
    rows, seed = words.reshape(_BLOCKS, _BLOCK_WORDS), _seed(path)
    blocks = np.empty(_BLOCKS_AT_ONCE, dtype=_BLOCK)
    with atomic_write(path) as file:
        for first in range(0, _BLOCKS, _BLOCKS_AT_ONCE):
            blocks["words"] = some = rows[first : first + _BLOCKS_AT_ONCE]
            blocks["checksum"] = [zlib.crc32(r, n) for n, r in enumerate(some, seed + first)]
            file.write(blocks.data)


def _load(path: Path) -> Batch | None:
    """The file's bitmap, unless it is missing or any of it is unsound."""
    rows = np.empty((_BLOCKS, _BLOCK_WORDS), dtype=np.uint64)
    size, seed = _BLOCK.itemsize, _seed(path)
    with suppress(OSError), path.open("rb") as file:
        for first in range(0, _BLOCKS, _BLOCKS_AT_ONCE):
            data = memoryview(file.read(_BLOCKS_AT_ONCE * size))
            blocks = (data[n * size : (n + 1) * size] for n in range(_BLOCKS_AT_ONCE))
            if not all(_is_sound(block, n) for n, block in enumerate(blocks, seed + first)):
                return None
            rows[first : first + _BLOCKS_AT_ONCE] = np.frombuffer(data, _BLOCK)["words"]
        return rows.reshape(-1)
    return None
