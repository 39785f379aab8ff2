"""The tables that are built on first need: the English board's on disk, small ones in memory."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from basics.errors import PegsightError
from engine.solitaire.rules.board import Pieces
from engine.solitaire.search.batch import Batch, Mask
from engine.solitaire.search.bitmap import Progress, are_set, build_bitmap
from engine.solitaire.search.layouts import ENGLISH_LAYOUT, FRENCH_LAYOUT, Layout
from engine.solitaire.search.prepared import PreparedTables
from engine.solitaire.search.table_file import (
    TableFile,
    building_in,
    contents,
    file_bytes,
    file_name,
    is_complete,
    load,
    save,
)

MAX_CACHE_BYTES = 512_000_000
FILE_BYTES = file_bytes(ENGLISH_LAYOUT)

_LOCK_SECONDS = 120  # then the other builder is taken to be stuck
_STAMP_SECONDS = 60  # how finely a table's last use is recorded, to spare SD cards
_UNSAVED_KEPT = 3  # the goal "anywhere" has three tables


_prepared_in = lru_cache(maxsize=32)(PreparedTables)


class TableStore:
    """The tables in one folder, each known by the cells on which its positions can finish."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._building = threading.Lock()
        self._unsaved: dict[Pieces, Batch] = {}  # those that the folder would not take
        self._latest: dict[Pieces, Batch] = {}  # the one last needed as a whole

    def prepared(self, layout: Layout) -> PreparedTables:
        """The large tables of another board, each in a folder of its own."""
        return _prepared_in(self.folder / layout.board.name, layout)

    @property
    def french(self) -> PreparedTables:
        return self.prepared(FRENCH_LAYOUT)

    def path(self, finishes: Pieces) -> Path:
        return self.folder / file_name(ENGLISH_LAYOUT, finishes)

    def stored(self) -> list[Path]:
        """The files, the least recently used first."""
        try:
            return sorted(self.folder.glob("*.table"), key=lambda path: path.stat().st_mtime)
        except OSError:
            return []

    def unsaved_files(self) -> dict[str, Iterator[bytes]]:
        """By name, those that the folder would not take, for a host that keeps them elsewhere."""
        paths = {self.path(finishes): words for finishes, words in self._unsaved.items()}
        return {path.name: contents(path, words) for path, words in paths.items()}

    def is_ready(self, finishes: Pieces) -> bool:
        on_disk = is_complete(self.path(finishes), ENGLISH_LAYOUT)
        return on_disk or self.in_memory(finishes) is not None

    def in_memory(self, finishes: Pieces) -> Batch | None:
        return self._latest.get(finishes, self._unsaved.get(finishes))

    @contextmanager
    def open(self, finishes: Pieces, progress: Progress) -> Iterator["EnglishTable"]:
        table = EnglishTable(self, finishes, progress)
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
                    if (words := load(self.path(finishes), ENGLISH_LAYOUT)) is None:
                        words = self._build(finishes, progress)
                    self._latest = {finishes: words}
        return words

    def _build(self, finishes: Pieces, progress: Progress) -> Batch:
        path = self.path(finishes)
        progress(0.0)
        with building_in(self.folder, _LOCK_SECONDS):
            if (words := load(path, ENGLISH_LAYOUT)) is None:  # one of them may just have built it
                words = build_bitmap(ENGLISH_LAYOUT, finishes, progress)
                self._make_room(path)
                try:
                    save(path, words)
                except PegsightError:
                    kept = list(self._unsaved.items())[1 - _UNSAVED_KEPT :]
                    self._unsaved = dict([*kept, (finishes, words)])
        progress(1.0)
        return words

    def _make_room(self, newcomer: Path) -> None:
        others = [path for path in self.stored() if path != newcomer]
        surplus = others[: 1 - MAX_CACHE_BYTES // FILE_BYTES]
        for path in [newcomer, *surplus]:
            with suppress(OSError):
                path.unlink()


class EnglishTable:
    """One caller's view of a bitmap: block by block from its file while that is sound."""

    layout = ENGLISH_LAYOUT

    def __init__(self, store: TableStore, finishes: Pieces, progress: Progress) -> None:
        self._store, self._finishes, self._progress = store, finishes, progress
        self._words = store.in_memory(finishes)
        self._file: TableFile | None = None
        path = store.path(finishes)
        with suppress(OSError):
            self._file = TableFile(path)
            if time.time() - path.stat().st_mtime > _STAMP_SECONDS:
                os.utime(path)
        if not (self._file and store.is_ready(finishes)):
            self._whole()

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def is_set(self, index: int) -> bool:
        if self._words is None and self._file and (bit := self._file.bit(index)) is not None:
            return bit
        return bool(self._whole().item(index >> 6) >> (index & 63) & 1)

    def are_set(self, indices: Batch) -> Mask:
        return are_set(self._whole(), indices)

    def _whole(self) -> Batch:
        if self._words is None:
            self.close()  # Windows cannot replace an open file
            self._words = self._store.whole(self._finishes, self._progress)
        return self._words


class SmallTable:
    """One that takes less time to build than is worth a file."""

    def __init__(self, layout: Layout, finishes: Pieces) -> None:
        self.layout, self._words = layout, build_bitmap(layout, finishes, lambda done: None)

    def is_set(self, index: int) -> bool:
        return bool(self._words.item(index >> 6) >> (index & 63) & 1)

    def are_set(self, indices: Batch) -> Mask:
        return are_set(self._words, indices)


small_table = lru_cache(maxsize=6)(SmallTable)
