"""Why a photo cannot be read, and what to do for the next one."""

import cv2
import numpy as np

from basics.errors import PegsightError
from basics.messages import msg
from vision.board.reading import Reading
from vision.image.photo import Photo
from vision.image.sharpness import sharpness

# Each cause has one of the few codes that programs know, and advice of its own.
_CAUSES = {
    "no_board": (
        "no_board",
        msg("No solitaire board was found. Photograph the whole board from above."),
    ),
    "cut_off": (
        "cut_off",
        msg("Part of the board is outside the photo. Step back until every cell is in it."),
    ),
    "hidden": (
        "hidden",
        msg("Something covers part of the board. Move your hand away and take another photo."),
    ),
    "glare": (
        "hidden",
        msg("Glare hides part of the board. Turn the flash off, or step a little to one side."),
    ),
    "too_dark": (
        "too_dark",
        msg("The photo is too dark to read. Turn on a light and take another."),
    ),
    "unclear": (
        "unclear",
        msg(
            "The board is too blurred or too small to read surely. "
            "Come closer, hold still, and take the photo from above."
        ),
    ),
    "lookalikes": (
        "unclear",
        msg(
            "Too many cells could be either a piece or a mark. "
            "Light the board from one side, so that the pieces cast shadows, and come closer."
        ),
    ),
    "bent": (
        "unclear",
        msg("The board is too bent to read surely. Flatten it and take another photo."),
    ),
    "two_boards": (
        "unclear",
        msg("There are two boards in the photo. Photograph just one of them."),
    ),
    "which_board": (
        "unclear",
        msg(
            "It is not clear which places are cells. "
            "Move spare pieces away from the board, or say which board it is."
        ),
    ),
    "too_steep": (
        "unclear",
        msg("The board is seen too much from the side. Hold the camera higher above it."),
    ),
}
_DARK_HIGHLIGHTS = 45  # of 255
_BLACK_HIGHLIGHTS = 14
_LEAST_CONTRAST = 6  # a bare wall is not blurred
_SHARP, _CRISP = 1.48, 1.55  # of a whole photo, in which a board has an unknown size


class RefusalError(PegsightError):
    cause: str  # finer than the code


class OtherBoardError(RefusalError):
    """A shape that is not known, with what was read on it."""

    cause = "other_board"
    reading: Reading


def other_board(reading: Reading) -> OtherBoardError:
    error = OtherBoardError(
        "other_board", msg("This board has a shape that Pegsight does not know.")
    )
    error.reading = reading
    return error


def refusal(cause: str) -> RefusalError:
    error = RefusalError(*_CAUSES[cause])
    error.cause = cause
    return error


def is_nearly_black(photo: Photo) -> bool:
    """So few grey levels are left that a piece may have vanished whole, and left no doubt."""
    return bool(np.percentile(photo.pixels[::16, ::16], 99.5) < _BLACK_HIGHLIGHTS)


def blame(photo: Photo, otherwise: str, *, glimpsed: bool = False) -> RefusalError:
    """Darkness or blur, where the photo suffers from either; else the given cause.

    Where part of a board was `glimpsed`, less blur is enough to explain the rest.
    """
    small = photo.within(400).pixels
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
    if np.percentile(grey, 99) < _DARK_HIGHLIGHTS:
        return refusal("too_dark")
    fine, coarse = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.7, 12))
    has_contrast = np.percentile(abs(fine - coarse), 99) > _LEAST_CONTRAST
    is_soft = sharpness(small) < (_CRISP if glimpsed else _SHARP)
    return refusal("unclear" if has_contrast and is_soft else otherwise)
