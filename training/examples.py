"""Training examples, cut afresh from a rendered scene each time it is drawn."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from engine.solitaire.rules.board import ENGLISH, TRIANGLE
from training.scenes import textures
from training.scenes.chance import heading, log_uniform, noise, pick
from training.scenes.decoys import TRIANGULAR_DECOYS
from training.scenes.outlines import rectangle
from training.scenes.sketch import Sketch
from training.shots import Shot
from training.wear import worn
from vision.board import closeup, window
from vision.board.finder import STRIDE
from vision.board.grid import Grid, project, translation
from vision.board.plane import lattice_mirror, lattice_turns, plane_points
from vision.image.arrays import Array, Homography, Image, Points
from vision.network import brightened

CROP = 192
_TORN_SHARE = 0.15
_HALFWAY = 0.33  # cells off its point, from which a cell might as well be the next
_PEAK_WIDTH = 0.14  # of a cell

Example = tuple[Array, ...]  # a network's inputs, the picture first, and then the truth


@cache
def _backdrop(seed: int) -> Image:
    """A tabletop, with the print and the lines that lie about in real rooms."""
    rng = np.random.default_rng(seed)
    marks = Sketch(rng, 4, rng.uniform(0.02, 0.1))
    for _ in range(rng.integers(0, 12)):
        marks.babble(rng.uniform(-4, 4, 2), rng.uniform(1, 5), rng.uniform(0.2, 0.8))
        marks.line(rng.uniform(-4, 4, (2, 2)))
    tabletop = textures.table(rng, marks.size).colours
    return cv2.convertScaleAbs(abs(tabletop - marks.amount[..., None] * rng.random()), alpha=255)


def _as_ruled(shot: Shot) -> Shot:
    """A blank ruled square looks like a cell, so it is taught as one, even in an English corner.

    Otherwise the networks learn to overlook the empty corners of every shape.
    """
    if shot.style != "corners-blank":
        return shot
    whole = rectangle(7, 7)
    cross = [whole.cell_at[cell] for cell in ENGLISH.cells]
    centres = Grid.from_centres(ENGLISH, shot.centres).to_photo(plane_points(whole))
    x, y = np.clip(centres.round().astype(int), 0, np.array(shot.bare.shape[::-1]) - 1).T
    bare = cv2.erode(shot.bare, np.ones((15, 15)))[y, x] > 0
    occupied, hidden = np.where(bare, 0, np.nan), ~bare & shot.hidden.any()
    centres[cross], occupied[cross], hidden[cross] = shot.centres, shot.occupied, shot.hidden
    return replace(shot, board=whole, centres=centres, occupied=occupied, hidden=hidden)


def finder_example(rng: Generator, shot: Shot) -> Example:
    """A crop, and (1, n, n) of the heat that the finder should give."""
    shot = _as_ruled(shot)
    corners = project(shot.plane, [(-0.5, 0), (0.5, 0)]), project(shot.plane, [(0, -0.5), (0, 0.5)])
    pitch = max(float(np.linalg.norm(b - a)) for a, b in corners)
    wanted = min(
        log_uniform(rng, 18, 48) if len(shot.centres) < 22 else log_uniform(rng, 12, 36),
        pitch * 1.3,
    )
    too_close = pitch > 40 and rng.random() < 0.1  # print and grain then have the size of cells
    wanted = log_uniform(rng, 72, 110) if too_close else wanted
    pixels, zoom = shot.pixels, wanted / pitch
    if zoom < 0.65:
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.35 / zoom)
    cos, sin = heading(rng.uniform(0, 7) if rng.random() < 0.08 else rng.normal(0, 0.12)) * zoom
    linear = np.array([[cos, -sin], [sin, cos]]) * (rng.choice([-1, 1]), rng.uniform(0.9, 1.1))
    middle = CROP / 2 + rng.normal(0, CROP * pick(rng, {0.1: 4, 0.35: 1}), 2)
    affine = np.column_stack([linear, middle - linear @ shot.centres.mean(axis=0)])
    top, left = rng.integers(0, 160, 2)
    crop = _backdrop(int(rng.integers(300)))[top : top + CROP, left : left + CROP].copy()
    cv2.warpAffine(pixels, affine, (CROP, CROP), crop, borderMode=cv2.BORDER_TRANSPARENT)

    heat = np.zeros((CROP // STRIDE,) * 2, np.float32)
    seen = shot.in_frame & ~shot.hidden
    if shot.board and seen.any() and not too_close:
        x, y = (shot.centres[seen] @ linear.T + affine[:, 2]).T[:, :, None]
        axis, spread = np.arange(0, CROP, STRIDE), max(wanted * _PEAK_WIDTH, 2.3)
        across, down = (np.exp(-0.5 * ((axis - at) / spread) ** 2) for at in (x, y))
        heat = np.minimum(down.T @ across, 1).astype(np.float32)
    return _seen(rng, shot, crop), heat[None]


def reader_example(rng: Generator, shot: Shot) -> Example:
    """A window's picture, and (channels, n, n) of what to say of it: NaN where anything will do."""
    shot = _as_ruled(shot)
    side, exact = _board_window(rng, shot) if shot.board else _decoy_window(rng, shot)
    misplaced = rng.random() < 0.1
    placed = exact @ (_wrong_lattice(rng, side) if misplaced else _jitter(rng, shot, side))
    bend, (pixels, in_frame) = _bend(rng, side), _maybe_cut(rng, shot)
    border = cv2.BORDER_CONSTANT if rng.random() < 0.5 else cv2.BORDER_REPLICATE

    def view(slip: Homography) -> tuple[Image, Array]:
        mesh = project(placed @ slip, window.lattice(side) + bend)
        truth = np.full((window.CHANNELS, side, side), np.nan, np.float32)
        if misplaced or not shot.board:
            truth[window.FITS] = 0
        else:
            truth[window.IS_CELL] = 0
            points = project(np.linalg.inv(exact @ slip), shot.centres).round().astype(int)
            offsets = _unbent(project(np.linalg.inv(placed @ slip), shot.centres), bend) - points
            _label(truth, shot, in_frame, points, offsets)
        return window.rectify(pixels, mesh, border), truth

    picture, truth = view(np.eye(3))
    if shot.board and shot.board != TRIANGLE and rng.random() < _TORN_SHARE:
        by = pick(rng, {1: 2, -1: 2, 2: 1, -2: 1})
        # Tall pegs lean up the window, and a tear across it would behead them.
        down = shot.style == "holes" or rng.random() < 0.5
        slipped = view(translation(0, by) if down else translation(by, 0))
        picture, truth = _spliced(rng, (picture, truth), slipped, down)
    return _seen(rng, shot, picture), truth


def _label(truth: Array, shot: Shot, in_frame: Array, points: Array, offsets: Points) -> None:
    assert shot.board
    for cell in np.flatnonzero(((points >= 0) & (points < truth.shape[1])).all(axis=1)):
        answer = truth[:, points[cell, 1], points[cell, 0]]
        answer[window.IS_CELL] = 1 if in_frame[cell] else np.nan
        if in_frame[cell]:
            answer[window.FITS], answer[window.HIDDEN] = 1, shot.hidden[cell]
            answer[window.TRIANGULAR] = shot.board.triangular
        if in_frame[cell] and not shot.hidden[cell]:
            answer[window.OCCUPIED], answer[window.OFFSET] = shot.occupied[cell], offsets[cell]
    # What no eye could tell is left open: such errors are many, and would drown the others.
    # A cell that is far off stays a cell, or a bent board would be cut down to its flat part.
    for point, offset in zip(points, offsets, strict=True):
        for x, y in np.array([point, point + np.round(offset * 0.5 / _HALFWAY)], int):
            if abs(offset).max() > _HALFWAY and 0 <= min(x, y) <= max(x, y) < truth.shape[1]:
                truth[window.OCCUPIED, y, x] = np.nan
                truth[window.IS_CELL, y, x] = truth[window.IS_CELL, y, x] or np.nan
    if shot.hidden.any() and not shot.board.is_named:
        truth[window.IS_CELL] = np.nan


def _spliced(rng: Generator, one: Example, other: Example, columns: bool) -> tuple[Image, Array]:
    """Some columns, or rows, from another view of the board: a new shape for no new render."""
    side = one[1].shape[1]
    lines = np.cumsum(rng.random(side) < 0.35) % 2 == 1
    pixels = lines[np.round(np.arange(len(one[0])) / window.PIXELS_PER_CELL).astype(int)]
    shape = (1, -1) if columns else (-1, 1)
    picture = np.where(pixels.reshape(*shape, 1), other[0], one[0])
    return picture, np.where(lines.reshape(shape), other[1], one[1])


def inspector_example(rng: Generator, shot: Shot, count: int = 12) -> Example:
    """A strip of some close-ups, their places, and what each holds: NaN where anything will do."""
    assert shot.board
    grid = Grid.from_centres(shot.board, shot.centres)
    axes, strips = closeup.axes_of(grid, _any_turn(rng, grid)), list(closeup.groups(grid))
    cells, sites = strips[rng.integers(len(strips))]
    known = np.where(shot.in_frame & ~shot.hidden, shot.occupied, np.nan)[cells]
    truth = np.pad(known, (0, len(sites) - len(known)), constant_values=np.nan).astype(np.float32)

    chosen = _some_sites(rng, sites, truth, count)
    spread = pick(rng, {0.015: 4, 0.04: 4, 0.08: 1.5})
    aims = sites[chosen] + rng.normal(0, spread, (len(chosen), 2)) + rng.normal(0, spread, 2)
    picture = closeup.strip(shot.pixels, np.eye(3), grid, aims, axes)
    places = closeup.places(sites, axes)[chosen].reshape(-1, closeup.WAVES**2)
    return _seen(rng, shot, picture), places, truth[chosen]


def _some_sites(rng: Generator, sites: Points, truth: Array, count: int) -> Array:
    """A cell of each kind with its neighbours, which may lean over it, and a few others."""
    cost = rng.uniform(0.5, 6, len(sites)) + np.isnan(truth)
    for kind in (0, 1):
        if (truth == kind).any():
            away = np.hypot(*(sites - sites[rng.choice(np.flatnonzero(truth == kind))]).T)
            cost = np.minimum(cost, away + rng.uniform(0, 0.6, len(sites)) + 0.5 * np.isnan(truth))
    return np.sort(np.argsort(cost)[:count])


def _seen(rng: Generator, shot: Shot, picture: Image) -> Image:
    untouched = shot.style == "screen" and rng.random() < 0.5
    return brightened(picture if untouched else worn(rng, picture))


def _bend(rng: Generator, side: int) -> Array:
    """How far a curled or folded card is from flat, in cells, at each point of the window."""
    amount = pick(rng, {0: 7, 0.05: 1.3, 0.12: 1.3, 0.25: 0.7})
    across, down = pick(rng, {(2, 2): 1, (4, 0): 1, (0, 4): 1})
    return np.dstack(
        [noise(rng, side, across, down) * amount * rng.uniform(0.3, 1.3) for _ in "xy"]
    )


def _unbent(points: Points, bend: Array) -> Points:
    """Where in a bent window those points of the flat one appear."""
    found = points
    for _ in range(3):
        where = found[None].astype(np.float32)
        found = (
            points - cv2.remap(bend, where, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)[0]
        )
    return found


def _any_turn(rng: Generator, grid: Grid) -> Array:
    triangular, turn = grid.board.triangular, grid.view_turn()
    # In a slanted view tall pieces lean up the picture, which tells their feet from their heads.
    if rng.random() < (0.3 if grid.seen_from_above else 0.08):
        turns = lattice_turns(triangular)
        turn = turn @ turns[rng.choice([1, -1] if triangular else [1, 2, 3])]
    return np.asarray(turn @ lattice_mirror(triangular) if rng.random() < 0.5 else turn)


def _board_window(rng: Generator, shot: Shot) -> tuple[int, Homography]:
    """The finder may be a row out, or have seen too few cells or too many."""
    assert shot.board
    grid, turn = Grid.from_centres(shot.board, shot.centres), np.eye(3)
    turn[:2, :2] = _any_turn(rng, grid)
    side, shift = window.framed(project(np.linalg.inv(turn), plane_points(shot.board)))
    change = pick(rng, {0: 76, 1: 7, -1: 10, -2: 7 * (side > 9)})
    shift += (
        rng.integers(-1, 2, 2) * pick(rng, {0: 75, 1: 23, 2: 2})
        + (change + rng.integers(2, size=2)) // 2
    )
    return side + change, grid.homography @ turn @ translation(*-shift)


def _decoy_window(rng: Generator, shot: Shot) -> tuple[int, Homography]:
    centres = project(np.linalg.inv(shot.plane), shot.centres)
    x, y = centres[
        np.linalg.norm(centres - rng.normal(0, pick(rng, {1: 1, 3.5: 1}), 2), axis=1).argmin()
    ]
    lean, rise = (-0.5, np.sqrt(0.75)) if shot.style in TRIANGULAR_DECOYS else (0, 1)
    turn = np.radians(rng.integers(12) * (60 if lean else 90))
    cos, sin = heading(turn)
    turned = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
    sheared = np.array([[1, lean, 0], [0, rise, 0], [0, 0, 1]])
    side = int(rng.integers(7, 11))
    return side, shot.plane @ turned @ sheared @ translation(-(side // 2), -(side // 2))


def _jitter(rng: Generator, shot: Shot, side: int) -> Homography:
    """The finder's error. Tall pegs, most often found on triangles, pull it furthest."""
    low, high = 1, side - 2
    corners = np.array([[low, low], [high, low], [high, high], [low, high]], np.float32)
    far = 2.5 if shot.style == "holes" else 1
    spread = pick(rng, {0.03: 4, 0.07: 4, 0.15: 1.5 * far, 0.25: 0.6 * far})
    moved = corners + rng.normal(0, spread, (4, 2)) + rng.normal(0, spread * 0.8, 2)
    return cv2.getPerspectiveTransform(corners, moved.astype(np.float32))


def _wrong_lattice(rng: Generator, side: int) -> Homography:
    """Between the cells, along their diagonals, skewed by a whole cell, or of another size."""
    lattices: list[list[list[float]]] = [
        [[1, 0, 0.5], [0, 1, 0.5]],
        [[0.5, -0.5, 0], [0.5, 0.5, 0]],
        [[1, 1, 0], [0, 1, 0]],
        [[1, -1, 0], [0, 1, 0]],
        [[1, 0, 0], [-1, 1, 0]],
        [[1, 0, 0], [1, 1, 0]],
        [[1, -1, 0], [1, 1, 0]],
    ]
    wrong: Homography = np.array([*lattices[rng.integers(len(lattices))], [0, 0, 1]], float)
    if rng.random() < 0.4:
        size = log_uniform(rng, 0.25, 0.7) if rng.random() < 0.8 else rng.uniform(1.35, 1.8)
        cos, sin = heading(rng.normal(0, 0.4)) * size
        wrong[:2, :2] = np.array([[cos, -sin], [sin, cos]]) @ [[1, rng.normal(0, 0.4)], [0, 1]]
        wrong[:2, 2] = rng.normal(0, 1, 2)
    return np.asarray(
        translation(side // 2, side // 2) @ wrong @ translation(-(side // 2), -(side // 2))
    )


def _maybe_cut(rng: Generator, shot: Shot) -> tuple[Image, Array]:
    """The pixels, now and then with one side gone, and which cells are still in them."""
    if rng.random() > 0.06:
        return shot.pixels, shot.in_frame
    axis, far = int(rng.integers(2)), rng.random() < 0.5
    edge = int(
        np.quantile(shot.centres[:, axis], rng.uniform(0.6, 1) if far else rng.uniform(0, 0.4))
    )
    pixels = shot.pixels.copy()
    gone = slice(max(edge, 0), None) if far else slice(0, max(edge, 0))
    pixels[(gone,) if axis else (slice(None), gone)] = window.BEYOND_PHOTO
    return pixels, shot.in_frame & ((shot.centres[:, axis] < edge) == far)
