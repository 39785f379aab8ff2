"""Where a board lies in a photo."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from basics.errors import PegsightError
from basics.messages import msg
from engine.solitaire.rules.board import Board, board_of
from vision.board.plane import (
    FEWEST_CELLS,
    MOST_SIDE,
    cell_order,
    corner_cells,
    is_readable,
    lattice_mirror,
    lattice_shearing,
    lattice_steps,
    lattice_turns,
    plane_points,
    plane_turns,
)
from vision.image.arrays import Array, Homography, Points

_SLIGHT_TILT = 23
_FEWEST_SEEN = 7
_BEND_REACH = 1.5  # cells over which a card keeps its slope
_BEND_STIFFNESS = 0.05


def project(homography: Homography, points: ArrayLike) -> Points:
    mapped = np.asarray(points, float) @ homography[:, :2].T + homography[:, 2]
    depths = mapped[..., 2:]
    # A point on the horizon is just very far away: no caller then has to mind infinities.
    projected: Points = mapped[..., :2] / np.where(abs(depths) < 1e-12, 1e-12, depths)
    return projected


def translation(x: float, y: float) -> Homography:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def fit_homography(source: Points, target: Points) -> Homography | None:
    """The least-squares fit, or None where the points don't fix one."""
    homography: Homography | None = cv2.findHomography(source, target)[0]
    return homography if homography is not None and np.isfinite(homography).all() else None


def stretch(triangular: bool, homography: Homography, middle: Points) -> Array:
    """(2, 2): what the photo makes of a step across the true board there, and of one down it."""
    steps = lattice_shearing(triangular)[:2, :2].T / 2
    return (project(homography, middle + steps) - project(homography, middle - steps)).T


def roundness(stretched: Array) -> float:
    """How round a circle looks under a `stretch`: about the cosine of the camera's tilt."""
    longest, shortest = np.linalg.svd(stretched, compute_uv=False)
    return float(shortest / (longest + 1e-9))


@dataclass(frozen=True, eq=False)
class Grid:
    """`centres` may leave the homography a little: lenses bend lines, and so do hands."""

    board: Board
    homography: Homography
    centres: Points

    @classmethod
    def from_homography(cls, board: Board, homography: Homography) -> "Grid":
        return cls(board, homography, project(homography, plane_points(board)))

    @classmethod
    def from_centres(cls, board: Board, centres: ArrayLike) -> "Grid":
        points = np.asarray(centres, float)
        return cls(board, _fit(board, plane_points(board), points), points)

    @classmethod
    def of_points(cls, triangular: bool, points: Points, centres: Points) -> "Grid":
        """From whole points of a lattice, in any order, and their centres in the photo."""
        board = require_readable(board_of(points[:, ::-1].tolist(), triangular))
        return cls.from_centres(board, centres[np.lexsort(points.T)])

    @classmethod
    def through(cls, board: Board, centres: Points, seen: Array, flat: float) -> "Grid | None":
        """Through the centres that were seen, if they outline a board. Up to `flat`, no bend."""
        plane = plane_points(board)
        fitted = fit_homography(plane[seen], centres[seen]) if seen.sum() >= _FEWEST_SEEN else None
        if fitted is None or not faces_camera(fitted, plane):
            return None
        strays = project(np.linalg.inv(fitted), centres[seen]) - plane[seen]
        if np.hypot(*strays.T).mean() <= flat:
            return cls.from_homography(board, fitted)
        guessed = project(fitted, plane + _bend(plane, plane[seen], strays))
        return cls(board, fitted, np.where(seen[:, None], centres, guessed))

    @classmethod
    def from_corners(cls, board: Board, corners: ArrayLike) -> "Grid":
        """From the centres of `corner_cells`, in that order."""
        plane = plane_points(require_readable(board))[list(corner_cells(board))]
        return cls.from_homography(board, _fit(board, plane, np.asarray(corners, float)))

    @property
    def pitch(self) -> float:
        """The usual distance between neighbouring cells, in pixels."""
        plane = plane_points(self.board)
        steps = [project(self.homography, plane + step) for step in ((1, 0), (0, 1))]
        return float(np.median(np.linalg.norm(steps - project(self.homography, plane), axis=2)))

    @cached_property
    def stretch(self) -> Array:
        middle = plane_points(self.board).mean(axis=0)
        return stretch(self.board.triangular, self.homography, middle)

    @property
    def tilt(self) -> float:
        """Of the camera, in degrees from straight down."""
        return float(np.degrees(np.arccos(roundness(self.stretch))))

    @property
    def seen_from_above(self) -> bool:
        return self.tilt < _SLIGHT_TILT

    @cached_property
    def strays(self) -> Points:
        """How far each centre lies from where the homography puts it, in cells."""
        return project(np.linalg.inv(self.homography), self.centres) - plane_points(self.board)

    @property
    def bend(self) -> float:
        """How far the board is from flat, in cells on average."""
        return float(np.hypot(*self.strays.T).mean())

    def to_photo(self, points: Points) -> Points:
        """Points of the board's plane, which bends smoothly to follow the centres."""
        bend = _bend(points, plane_points(self.board), self.strays)
        return project(self.homography, points + bend)

    def gaps_to(self, other: "Grid") -> Array:
        """The pixels from each cell to the other grid's nearest, however the two are numbered."""
        return np.asarray(np.linalg.norm(self.centres[:, None] - other.centres, axis=2).min(axis=1))

    def repeats(self, other: "Grid") -> bool:
        return self.board == other.board and bool(self.gaps_to(other).max() < self.pitch / 2)

    def upright(self) -> "Grid":
        """The same cells, numbered so that the last row is nearest the bottom of the photo."""
        return self.turned(self.upright_turn())

    def upright_turn(self) -> Homography:
        return max(plane_turns(self.board), key=lambda turn: self._uprightness(turn[:2, :2]))

    def turned(self, turn: Homography) -> "Grid":
        """The same cells, numbered after one of `plane_turns`."""
        return Grid(self.board, self.homography @ turn, self.centres[cell_order(self.board, turn)])

    def view_turn(self) -> Array:
        """(2, 2): to the plane, from a view of it in which tall pieces lean upwards."""
        own = [turn[:2, :2].astype(int) for turn in plane_turns(self.board)]
        turns = own if len(own) > 2 else lattice_turns(self.board.triangular)
        return max(turns, key=self._uprightness)

    def mirror_turn(self) -> Array:
        """The same, from that view's mirror image."""
        return np.asarray(self.view_turn() @ lattice_mirror(self.board.triangular))

    def as_it_lies(self) -> "Grid":
        """For a shape with no way up of its own: turned so that its bottom is the photo's."""
        turns = sorted(lattice_turns(self.board.triangular), key=lambda t: -self._uprightness(t))
        ways = ((plane_points(self.board) @ np.linalg.inv(turn).T).round() for turn in turns)
        # A triangular lattice is longer one way than another, and some ways may be over the limit.
        turned = next(way for way in ways if np.ptp(way, axis=0).max() < MOST_SIDE)
        return Grid.of_points(self.board.triangular, turned, self.centres)

    @property
    def spare_points(self) -> Points:
        """The pixels of the lattice points in and round the board that are no cells."""
        return self.to_photo(self._spare)

    def toggled(self, pixel: ArrayLike) -> "Grid":
        """With the cell nearest this pixel taken away, or one added at the nearest spare point."""
        points = np.vstack([plane_points(self.board), self._spare])
        centres = np.vstack([self.centres, self.spare_points])
        kept = np.arange(len(points)) < len(self.centres)
        kept[np.linalg.norm(centres - np.asarray(pixel, float), axis=1).argmin()] ^= True
        return Grid.of_points(self.board.triangular, points[kept], centres[kept])

    @cached_property
    def _spare(self) -> Points:
        plane = plane_points(self.board)
        box = np.indices((self.board.width, self.board.height)).reshape(2, -1).T
        around = (plane[:, None] + lattice_steps(self.board.triangular)).reshape(-1, 2)
        points = np.unique(around if self.board.triangular else np.vstack([around, box]), axis=0)
        return points[[(y, x) not in self.board.cell_at for x, y in points.tolist()]]

    def _uprightness(self, turn: Array) -> float:
        shear = lattice_shearing(self.board.triangular)[:2, :2]
        down = self.stretch @ np.linalg.solve(shear, turn @ shear[:, 1])
        return float(down[1] / (np.linalg.norm(down) + 1e-9))


def require_readable(board: Board) -> Board:
    if not is_readable(board):
        message = msg(
            "Photos are read of boards with {fewest} cells or more, and up to {most} a side. "
            "Enter the pieces by hand instead.",
            fewest=FEWEST_CELLS,
            most=MOST_SIDE,
        )
        raise PegsightError("bad_board", message)
    return board


def _nearness(points: Points, others: Points) -> Array:
    squares = np.square(points[..., None, :] - others).sum(axis=-1)
    return np.asarray(np.exp(-squares / (2 * _BEND_REACH**2)))


def _bend(points: Points, cells: Points, strays: Points) -> Points:
    """Kernel ridge regression, from the cells' strays to those of any points."""
    weights = np.linalg.solve(
        _nearness(cells, cells) + _BEND_STIFFNESS * np.eye(len(cells)), strays
    )
    return np.asarray(_nearness(points, cells) @ weights)


def faces_camera(homography: Homography, plane: Points) -> bool:
    """Whether all of these points are seen from above: not mirrored, not past the horizon."""
    depths = plane @ homography[2, :2] + homography[2, 2]
    return bool(np.all(depths * np.linalg.det(homography) > 0))


def _fit(board: Board, plane: Points, points: Points) -> Homography:
    usable = points.shape == plane.shape and np.isfinite(points).all()
    homography = fit_homography(plane, points) if usable else None
    if homography is None or not faces_camera(homography, plane_points(board)):
        names = ", ".join(board.cell_names[cell] for cell in corner_cells(board))
        raise PegsightError(
            "bad_corners",
            msg(
                "Those points don't outline a board. "
                "Give the centres of cells {cells}, in that order.",
                cells=names,
            ),
        )
    return homography
