"""What is remembered about one camera over one board, and reading with its help.

A profile keeps pictures that the player confirmed, not what a model made of them. So it serves
any later model, which learns this board's looks again from the same pictures.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from calibration.lens import Lens
from engine.errors import PegsightError
from engine.solitaire.board import Board, cells_in
from engine.solitaire.position import Position
from vision.arrays import Array
from vision.cells import look_at
from vision.doubt import weigh
from vision.grid import Grid, project
from vision.overhead import Overhead
from vision.photo import Photo
from vision.reader import read_photo
from vision.reading import Appearance, Reading

MOST_VIEWS = 4
VIEW_SIDE = 1280
VIEW_MARGIN_CELLS = 2.0
MOVED_CELLS = 1.0
FEWEST_TO_COMPARE = 3
STRANGENESS = 2.0
LEAST_STRANGE = 0.02


@dataclass(frozen=True, eq=False)
class View:
    """A confirmed reading: the board's picture, with its surroundings blanked, and the truth."""

    jpeg: bytes
    grid: Grid
    position: Position

    @classmethod
    def of(cls, photo: Photo, reading: Reading) -> Self:
        small = photo.within(VIEW_SIDE)
        outline = cv2.convexHull(project(small.to_pixels, reading.grid.centres).astype(np.int32))
        margin = VIEW_MARGIN_CELLS * reading.grid.pitch * small.to_pixels[0, 0]
        near_board = np.zeros(small.pixels.shape[:2], np.uint8)
        cv2.fillConvexPoly(near_board, outline, 1)
        cv2.polylines(near_board, [outline], True, 1, max(1, round(2 * margin)))
        pixels = np.where(near_board[..., None], small.pixels, np.uint8(128))
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
        return cls(jpeg, reading.grid, reading.position)

    def photo(self, size: tuple[int, int]) -> Photo:
        return Photo(
            np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)), size
        )


@dataclass(frozen=True)
class Seen:
    reading: Reading
    stale: str | None = None  # what no longer fits the profile, and what to do about it


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    camera: str | None
    lens: Lens
    views: tuple[View, ...]  # the newest, last, says where the board lies

    @property
    def place(self) -> Grid:
        return self.views[-1].grid

    @property
    def summary(self) -> str:
        views = f"{len(self.views)} confirmed view{'s' * (len(self.views) > 1)}"
        lens = "a lens that bends lines" if self.lens.bend else "a straight lens"
        return f"“{self.name}”: the {self.place.board.title} board, {lens}, {views}"

    @cached_property
    def appearance(self) -> Appearance:
        pieces, empties = [], []
        for view in self.views:
            photo = self.lens.straighten(view.photo(self.lens.size))
            grid = self.lens.straightened_grid(view.grid)
            looks = weigh(grid, [look_at(photo, grid)], None).looks
            occupied = np.isin(np.arange(len(looks)), view.position.occupied)
            pieces.append(looks[occupied])
            empties.append(looks[~occupied])
        return Appearance(np.concatenate(pieces), np.concatenate(empties))

    def read(self, photo: Photo, board: Board | None = None, *, near: Grid | None = None) -> Seen:
        """Read a photo. Where the profile does not fit it, say so, and read without it.

        `near` is where the board lay a moment ago, for a caller that follows it as it moves.
        """

        def without(misfit: str | None) -> Seen:
            stale = misfit and f"The profile “{self.name}” was not used: {misfit}. Calibrate again."
            return Seen(read_photo(photo, board=board, near=near), stale)

        if photo.size != self.lens.size:
            return without("it was made for pictures of {} × {}".format(*self.lens.size))
        if board not in (None, self.place.board):
            return without(f"it knows the {self.place.board.title} board")
        try:
            reading = self._read(self.lens.straighten(photo), board, near or self.place)
        except PegsightError as refusal:
            if refusal.code == "hidden":
                raise
            return without("it no longer fits the picture")
        if misfit := self._misfit(reading):
            return without(misfit)
        if near is None and not self._in_place(reading.grid):
            moved = (
                f"The board has moved since the profile “{self.name}” was made, and was found anew."
            )
            return Seen(reading, moved)
        return Seen(reading)

    def _read(self, straight: Photo, board: Board | None, near: Grid) -> Reading:
        near = self.lens.straightened_grid(near)
        try:
            reading = read_photo(straight, board=board, near=near, appearance=self.appearance)
        except PegsightError as refusal:
            if refusal.code != "no_board" or not (unmoved := self._read_unmoved(straight)):
                raise
            reading = unmoved
        if reading.grid.board != self.place.board:  # spare pieces in the corners can do that
            reading = self._read_unmoved(straight) or reading
        return replace(reading, grid=self.lens.bent_grid(reading.grid))

    def _read_unmoved(self, straight: Photo) -> Reading | None:
        """Trust the remembered grid, if the picture shows that the board still lies there."""
        view = self.views[-1]
        grid = self.lens.straightened_grid(view.grid).upright()
        with suppress(PegsightError):
            reading = read_photo(straight, grid=grid, appearance=self.appearance)
            then = Overhead(self.lens.straighten(view.photo(self.lens.size)), grid)
            changed = cells_in(reading.position.pieces ^ view.position.pieces)
            if Overhead(straight, grid).lies_as_in(then, changed):
                return reading
        return None

    def _misfit(self, reading: Reading) -> str | None:
        if reading.grid.board != self.place.board:
            return f"it knows the {self.place.board.title} board"
        if self.lens.contradicted_by(reading.grid):
            return "it was made for another lens"
        occupied, known = reading.occupancy > 0.5, self.appearance
        kinds = (reading.looks[occupied], known.pieces), (reading.looks[~occupied], known.empties)
        if any(_strange(looks, remembered) for looks, remembered in kinds):
            return "the board, its pieces or the light look different now"
        return None

    def _in_place(self, grid: Grid) -> bool:
        shift = np.linalg.norm(grid.centres.mean(axis=0) - self.place.centres.mean(axis=0))
        return bool(shift < MOVED_CELLS * grid.pitch)


def _strange(looks: Array, remembered: Array) -> bool:
    """Whether these cells are much less like the remembered ones than those are like each other."""
    if min(len(looks), len(remembered)) < FEWEST_TO_COMPARE:
        return False
    among = 1 - remembered @ remembered.T
    usual = np.median(among[np.triu_indices(len(among), 1)])
    return bool(
        np.median((1 - looks @ remembered.T).min(axis=1)) > STRANGENESS * usual + LEAST_STRANGE
    )
