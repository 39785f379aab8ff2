"""A second opinion on each cell, from a network that shares no weights with the reader."""

from dataclasses import dataclass

import numpy as np

from vision import closeup, network
from vision.arrays import Array
from vision.grid import Grid
from vision.photo import Photo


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
    looks = patches.reshape(closeup.SITES, closeup.PATCHES_A_SIDE**2, -1)[:cells]
    return Inspection(logits[:cells, 0], looks)
