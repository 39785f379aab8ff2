"""A second opinion on each cell, from a network that shares no weights with the reader."""

from dataclasses import dataclass

import numpy as np

from vision import closeup, network
from vision.arrays import Array
from vision.grid import Grid
from vision.photo import Photo

_PIECE_SHARE = np.array([2, 3, 2, 3, 4, 3, 2, 3, 2], np.float32)  # of each patch of a cell


@dataclass(frozen=True, eq=False)
class Inspection:
    logits: Array  # (cells,) of a piece
    looks: Array  # (cells, n) unit vectors, close together for cells that look alike


def inspect(photo: Photo, grid: Grid) -> Inspection:
    board, cells = grid.board, len(grid.centres)
    view = photo.for_sampling(grid.pitch / closeup.PIXELS_PER_CELL)
    strip = closeup.strip(view.pixels, view.to_pixels, grid, closeup.sites(board))
    places = closeup.places(board).reshape(-1, closeup.WAVES**2)
    logits, patches = network.run("inspector", strip, "pieces", "looks", places=places)
    early, late = np.split(
        _PIECE_SHARE @ patches.reshape(closeup.SITES, len(_PIECE_SHARE), -1), 2, 1
    )
    looks = np.hstack([_unit(early - early.mean(axis=1, keepdims=True)), _unit(late)])
    return Inspection(logits[:cells, 0], _unit(looks)[:cells])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
