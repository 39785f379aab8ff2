"""One bit for each English position of a class: can it be reduced to a given last piece?

Within a class 29 cells decide the other four, so a position's index has 29 bits and the bitmap
takes 64 MiB. A jump adds the same number to the index of every position in which it is legal. So
"this position wins if the one after that jump does" is a shift, a mask and an OR on whole words.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from engine.solitaire.batch import (
    Batch,
    CellLookup,
    Mask,
    batch_of,
    count_bits,
    distinct,
    jumps_of,
    slices,
)
from engine.solitaire.board import ENGLISH, Jump, Permutation, Pieces, cells_in, pieces_on
from engine.solitaire.classes import position_class

Progress = Callable[[float], None]


def _cells(names: str) -> list[int]:
    return [ENGLISH.cell_named(name) for name in names.split()]


# The index, from its lowest bit. A jump does half the work for each of its cells that is an axis or
# picks the chunk, so those are the busiest cells. A chunk fits the processor's cache.
_IN_WORD = _cells("31 51 15 75 73 52")
_IN_ROW = _cells("36 56 25 23 65 63")
_AXES = _cells("44 45 43 34 54 35 55 33 53")
_CHUNK = _cells("47 41 14 74 46 42 24 64")
INDEXED = _IN_WORD + _IN_ROW + _AXES + _CHUNK
_IMPLIED = _cells("37 57 13 32")

WORDS = 1 << len(INDEXED) - len(_IN_WORD)
_CHUNK_SHAPE = (2,) * len(_AXES) + (1 << len(_IN_ROW),)
_CHUNK_WORDS = WORDS >> len(_CHUNK)
_ALL = np.uint64(2**64 - 1)
_FEW = 500_000  # new positions that are quicker to follow one by one than by another sweep
_USUAL_SWEEPS = 5


@cache
def index_lookup(turn: Permutation) -> CellLookup:
    """From positions to the indices of their images under a symmetry."""
    return CellLookup(batch_of([1 << INDEXED.index(c) if c in INDEXED else 0 for c in turn]))


def are_set(words: Batch, indices: Batch) -> Mask:
    bits: Batch = words.take(indices.view(np.int64) >> 6) >> (indices & np.uint64(63))
    return (bits & np.uint64(1)).astype(np.bool_)


def build_bitmap(finishes: Pieces, progress: Progress) -> Batch:
    """The positions that reduce to one piece on any of `finishes`, which share a class."""
    bitmap = _Bitmap(finishes)
    # Every position in the bitmap has been followed back, but for the fresh ones.
    fresh: Batch | None = bitmap.add(batch_of([1 << cell for cell in cells_in(finishes)]))
    sweeps = 0
    while fresh is None or len(fresh):
        if fresh is None or len(fresh) > _FEW:
            progress(min(sweeps / _USUAL_SWEEPS, 0.95))
            fresh = bitmap.sweep()
            sweeps += 1
        else:
            fresh = bitmap.add_predecessors(fresh)
    return bitmap.words


class _Bitmap:
    def __init__(self, finishes: Pieces) -> None:
        # Shifted views overhang the ends, where their masks are zero.
        self._margin = 2 * _CHUNK_WORDS
        self._padded = np.zeros(WORDS + 2 * self._margin, dtype=np.uint64)
        self.words = self._padded[self._margin : -self._margin]
        self._index = index_lookup(ENGLISH.rotations[0])
        self._flips = CellLookup(batch_of(_index_flips()))
        self._origin = _implied_for(1 << cells_in(finishes)[0])  # the position at index 0
        planes = _planes()
        self._steps = [_Step(jump, planes) for jump in sorted(ENGLISH.jumps, key=_turn_of)]

    def add_predecessors(self, positions: Batch) -> Batch:
        before = jumps_of(ENGLISH).before
        parts = slices(len(positions), 1 << 14)
        return np.concatenate([self.add(before(positions[part])) for part in parts])

    def add(self, positions: Batch) -> Batch:
        """Set these positions' bits, and return those that were not set before."""
        fresh = distinct(positions[~are_set(self.words, self._index(positions))])
        indices = self._index(fresh)
        bits = np.uint64(1) << (indices & np.uint64(63))
        np.bitwise_or.at(self.words, indices.view(np.int64) >> 6, bits)
        return fresh

    def sweep(self) -> Batch | None:
        """Apply each jump to every chunk once. Returns the new positions if they are few."""
        found, count = [], 0
        for chunk in sorted(range(1 << len(_CHUNK)), key=int.bit_count):
            first = chunk * _CHUNK_WORDS
            base = self._flips.one(first * 64) ^ self._origin
            words = self.words[first : first + _CHUNK_WORDS]
            before = words.copy()
            for step in self._steps:
                step.apply(self._padded, self._margin + first, base)
            if count <= _FEW:
                news = before ^ words
                count += int(count_bits(news).sum())
                if count <= _FEW:
                    found.append(_set_bits(news) + np.uint64(first * 64))
        if count > _FEW:
            return None
        return np.asarray(self._flips(np.concatenate(found)) ^ np.uint64(self._origin))


class _Step:
    """One jump, as it acts on a chunk."""

    def __init__(self, jump: Jump, planes: list[Batch]) -> None:
        holds = {jump.start: 1, jump.over: 1, jump.end: 0}

        def change(cells: list[int]) -> int:
            return sum((1 - 2 * holds[c]) << bit for bit, c in enumerate(cells) if c in holds)

        self._needs = jump.needs
        self._chunk_cells = jump.cells & pieces_on(_CHUNK)
        self._inner_cells = jump.cells & ~pieces_on(_CHUNK + _AXES)
        self._part: Any = tuple(holds.get(cell, slice(None)) for cell in reversed(_AXES))
        self._words_ahead = change(INDEXED[len(_IN_WORD) :])
        self._bits_ahead = change(_IN_WORD)
        self._planes = planes
        self._masks: dict[Pieces, Batch] = {}

    def apply(self, words: Batch, first: int, base: Pieces) -> None:
        """`base` is the position of the chunk's first bit, and `first` that bit's word."""
        wrong = base ^ self._needs
        if wrong & self._chunk_cells:
            return
        target, wins = self._view(words, first), self._view(words, first + self._words_ahead)
        if self._bits_ahead:
            shift = np.right_shift if self._bits_ahead > 0 else np.left_shift
            wins = shift(wins, np.uint64(abs(self._bits_ahead)))
            wins &= self._legal(wrong & self._inner_cells)
        elif self._inner_cells:
            wins = wins & self._legal(wrong & self._inner_cells)
        target |= wins

    def _view(self, words: Batch, first: int) -> Batch:
        view: Batch = words[first : first + _CHUNK_WORDS].reshape(_CHUNK_SHAPE)[self._part]
        return view

    def _legal(self, wrong: Pieces) -> Batch:
        """The bits whose positions differ from the base on just the cells that it has wrong."""
        if wrong not in self._masks:
            planes = [
                self._planes[cell][self._part] ^ (np.uint64(0) if wrong >> cell & 1 else _ALL)
                for cell in cells_in(self._inner_cells)
            ]
            self._masks[wrong] = np.bitwise_and.reduce(planes)
        return self._masks[wrong]


def _implied_for(pieces: Pieces) -> Pieces:
    """The one arrangement on the four implied cells that is in the same class."""
    choices = (pieces_on(cells) for n in range(5) for cells in combinations(_IMPLIED, n))
    return next(c for c in choices if position_class(ENGLISH, c ^ pieces) == 0)


@cache
def _index_flips() -> list[Pieces]:
    """The cells that change with each bit of the index."""
    return [1 << cell | _implied_for(1 << cell) for cell in INDEXED]


def _planes() -> list[Batch]:
    """For each cell, the bits of a chunk at which it differs from the chunk's base."""
    planes = []
    for cell in range(len(ENGLISH.cells)):
        bits = np.zeros(1, dtype=np.uint8)
        for flip in _index_flips()[: -len(_CHUNK)]:
            bits = np.concatenate([bits, bits ^ np.uint8(flip >> cell & 1)])
        planes.append(np.packbits(bits, bitorder="little").view(np.uint64).reshape(_CHUNK_SHAPE))
    return planes


def _set_bits(words: Batch) -> Batch:
    used = np.flatnonzero(words)
    bits = np.flatnonzero(np.unpackbits(words[used].view(np.uint8), bitorder="little"))
    return np.asarray(used[bits >> 6] << 6 | bits & 63, dtype=np.uint64)


def _turn_of(jump: Jump) -> tuple[bool, int]:
    """An order that saves sweeps: first fetch from other chunks, then go from the middle out."""
    remoteness = sum((x - 3) ** 2 for cell in (jump.over, jump.end) for x in ENGLISH.cells[cell])
    return not jump.cells & pieces_on(_CHUNK), remoteness
