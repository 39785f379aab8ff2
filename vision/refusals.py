"""Why a photo cannot be read, and what to do for the next one."""

import cv2
import numpy as np

from engine.errors import PegsightError
from vision.photo import Photo

_ADVICE = {
    "no_board": "No solitaire board was found. Photograph the whole board from above.",
    "cut_off": "Part of the board is outside the photo. Step back until every cell is in it.",
    "hidden": "Something covers part of the board. Move your hand away and take another photo.",
    "too_dark": "The photo is too dark to read. Turn on a light and take another.",
    "unclear": "The board is too blurred or too small to read surely. "
    "Come closer, hold still, and take the photo from above.",
}
_DARK_HIGHLIGHTS = 45  # of 255
_BLACK_HIGHLIGHTS = 14
_BLURRED = 0.06  # the share of a picture's contrast that lies in its fine detail


def refusal(code: str) -> PegsightError:
    return PegsightError(code, _ADVICE[code])


class WhichBoardError(PegsightError):
    """The picture is clear enough, but fits two boards."""


def which_board() -> PegsightError:
    return WhichBoardError(
        "unclear",
        "This could be an English or a French board. "
        "Take spare pieces out of its corners, or say which board it is.",
    )


def is_nearly_black(photo: Photo) -> bool:
    """So few grey levels are left that a piece may have vanished whole, and left no doubt."""
    return bool(np.percentile(photo.pixels[::16, ::16], 99.5) < _BLACK_HIGHLIGHTS)


def blame(photo: Photo, otherwise: str) -> PegsightError:
    """Darkness or blur, where the photo suffers from either; else the given code."""
    grey = cv2.cvtColor(photo.within(400).pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
    if np.percentile(grey, 99) < _DARK_HIGHLIGHTS:
        return refusal("too_dark")
    fine, middling, coarse = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.7, 1.4, 12))
    detail, contrast = (np.percentile(abs(fine - other), 99) for other in (middling, coarse))
    has_contrast = contrast > 6
    return refusal("unclear" if has_contrast and detail < _BLURRED * contrast else otherwise)
