"""A second opinion that only a fixed camera has: which cells look different from before.

It is trusted less than the reader, because a shadow changes a cell and a white piece on white
paper hardly does. So it raises doubts, and the rules of the game settle them.
"""

from dataclasses import replace

from engine.solitaire.board import Pieces, cells_in, pieces_on
from engine.solitaire.classes import position_class
from engine.solitaire.position import Position
from vision.reading import Reading


def cross_checked(reading: Reading, before: Position, changed: Pieces) -> Reading:
    """The reading, given that only the `changed` cells look otherwise than in position `before`."""
    unsure = pieces_on(reading.unsure)
    reading = reading.corrected({cell: before.has(cell) for cell in cells_in(unsure & ~changed)})
    differing = reading.position.pieces ^ before.pieces
    unsure |= differing & ~changed

    # A pencil ring can pass for the piece that stood on it. If so, one cell changed unnoticed,
    # and with it the changes add up to whole jumps.
    unnoticed = changed & ~differing
    if unnoticed.bit_count() == 1 and not position_class(before.board, differing | unnoticed):
        reading = reading.corrected({cell: not before.has(cell) for cell in cells_in(unnoticed)})
        unsure |= unnoticed
    return replace(reading, unsure=tuple(cells_in(unsure)))
