"""Making a profile, or adding to one, from a picture of the board as it stands."""

from contextlib import suppress
from dataclasses import replace

from calibration.lens import Lens
from calibration.profile import MOST_VIEWS, Profile, View
from engine.errors import PegsightError
from engine.solitaire.board import Board
from vision.grid import Grid
from vision.photo import Photo
from vision.reader import read_photo
from vision.reading import Reading

TRIAL_BENDS = (-0.25, -0.5)


def survey(photo: Photo, board: Board | None = None, grid: Grid | None = None) -> Reading:
    """A reading for the player to confirm. It tries wide lenses too, since none is known yet."""
    try:
        reading = read_photo(photo, board=board, grid=grid)
    except PegsightError:
        for bend in () if grid else TRIAL_BENDS:
            with suppress(PegsightError):
                return _through(Lens(photo.size, bend), photo, board)
        raise
    lens = Lens.estimate(photo.size, [reading.grid])
    if lens.bend and not grid:
        with suppress(PegsightError):
            return _through(lens, photo, board)
    return reading


def calibrate(
    name: str, photo: Photo, confirmed: Reading, camera: str | None, earlier: Profile | None = None
) -> Profile:
    """The profile with this view added. For another board or camera, it starts again."""
    views: tuple[View, ...] = (View.of(photo, confirmed),)
    if earlier and _same_set_up(earlier, photo, confirmed.grid):
        views = (*earlier.views, *views)[-MOST_VIEWS:]
        camera = camera or earlier.camera
    return Profile(name, camera, Lens.estimate(photo.size, [view.grid for view in views]), views)


def _same_set_up(profile: Profile, photo: Photo, grid: Grid) -> bool:
    lens = profile.lens
    return (
        lens.size == photo.size
        and profile.place.board == grid.board
        and not lens.contradicted_by(grid)
    )


def _through(lens: Lens, photo: Photo, board: Board | None) -> Reading:
    reading = read_photo(lens.straighten(photo), board=board)
    return replace(reading, grid=lens.bent_grid(reading.grid))
