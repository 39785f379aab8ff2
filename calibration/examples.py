"""The cells that the player confirmed, as the model in use sees them."""

from collections.abc import Sequence

import numpy as np

from engine.solitaire.position import Position
from vision.cells import look_at
from vision.doubt import weigh
from vision.grid import Grid
from vision.overhead import Overhead
from vision.photo import Photo
from vision.reading import Appearance, Reading

CLEARLY_CLOSER = 0.35
INDISTINCT = 0.02  # looks that are closer than this differ only by noise
FEWEST_TO_COMPARE = 3
OTHER_COLOUR = 0.15  # in log brightness


class Examples:
    """Each array has a row for each cell of each view."""

    def __init__(self, views: Sequence[tuple[Photo, Grid]], truths: Sequence[Position]) -> None:
        glances = [_glance(photo, grid) for photo, grid in views]
        cells = np.arange(len(truths[0].board.cells))
        self._occupied = np.concatenate([np.isin(cells, truth.occupied) for truth in truths])
        self._looks = np.concatenate([glance.looks for glance in glances])
        self._colours = np.concatenate([Overhead(*view).cell_colours() for view in views])
        read = np.concatenate([glance.occupancy > 0.5 for glance in glances])
        doubted = np.concatenate([np.isin(cells, glance.unsure) for glance in glances])
        self._hard = doubted | (read != self._occupied)

    @property
    def appearance(self) -> Appearance:
        return Appearance(self._looks[self._occupied], self._looks[~self._occupied])

    def resemble(self, photo: Photo, reading: Reading) -> bool:
        """Whether most pieces, and most empty cells, have the colour of some confirmed one."""
        colours = Overhead(photo, reading.grid).cell_colours()
        for kind in (True, False):
            now = colours[(reading.occupancy > 0.5) == kind]
            then = self._colours[self._occupied == kind]
            if min(len(now), len(then)) >= FEWEST_TO_COMPARE:
                nearest = np.linalg.norm(now[:, None] - then, axis=2).min(axis=1)
                if np.median(nearest) > OTHER_COLOUR:
                    return False
        return True

    def mend(self, photo: Photo, reading: Reading) -> Reading:
        """Settle the cells that are far closer to an example of one kind than to any of the other.

        Any example may settle a doubt. Only one that the model itself finds hard may overrule it,
        so the better a model is, the less a profile interferes.
        """
        if not (reading.unsure or self._hard.any()) or len(set(self._occupied)) < 2:
            return reading
        settled = {}
        for cell, distances in enumerate(1 - _glance(photo, reading.grid).looks @ self._looks.T):
            nearest = distances.argmin()
            occupied = bool(self._occupied[nearest])
            rival = distances[self._occupied != occupied].min()
            clear = rival > INDISTINCT and distances[nearest] < CLEARLY_CLOSER * rival
            if clear and (cell in reading.unsure or self._hard[nearest]):
                settled[cell] = occupied
        return reading.corrected(settled)


def _glance(photo: Photo, grid: Grid) -> Reading:
    """One look only, so that like is compared with like: further looks are mirrored or shifted."""
    return weigh(grid, [look_at(photo, grid)], None)
