"""From a file as a phone or a program saved it, to an upright photo."""

import io
import logging
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from engine.errors import PegsightError
from vision.arrays import Array
from vision.photo import Photo

MAX_FILE_BYTES = 100_000_000
MAX_PIXELS = 260_000_000  # for a JPEG, which can be decoded at an eighth of its size
MAX_PIXELS_UNPACKED = 64_000_000  # for the other formats, which must be decoded whole
MIN_SIDE = 100
_WORKING_SIDE = 2000  # more pixels than this add nothing to a reading
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "TIFF", "GIF")
_JPEGS = ("JPEG", "MPO")
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow's own guard would refuse a real 200 MP photo; `_check_size` takes its place.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", module=r"PIL\.(TiffImagePlugin|JpegImagePlugin)")  # bad EXIF
# Pillow logs some damage as well as raising it, which would put a second line on the terminal.
logging.getLogger("PIL").addHandler(logging.NullHandler())


def load_photo(path: Path | str) -> Photo:
    try:
        with Path(path).open("rb") as file:
            return _decode(file)
    except FileNotFoundError:
        raise PegsightError("not_found", f"There is no file {path}.") from None
    except OSError as error:
        reason = error.strerror or "it is not an ordinary file"
        raise PegsightError("unreadable", f"Cannot read {path}: {reason}.") from None


def decode_photo(data: bytes) -> Photo:
    return _decode(io.BytesIO(data))


def _decode(file: BinaryIO) -> Photo:
    length = file.seek(0, io.SEEK_END)
    if length == 0:
        raise PegsightError("bad_image", "The file is empty. Save or send the photo again.")
    if length > MAX_FILE_BYTES:
        raise _too_large(f"{MAX_FILE_BYTES // 10**6} MB")
    file.seek(0)
    try:
        with Image.open(file, formats=_FORMATS) as image:
            _check_size(image)
            return _upright_photo(image)
    except PegsightError:
        raise
    except UnidentifiedImageError:
        message = "The file is not an image. Use a JPEG, HEIC, PNG, WebP or AVIF photo."
        raise PegsightError("bad_image", message) from None
    except Image.DecompressionBombError:
        raise _too_large(f"{MAX_PIXELS // 10**6} megapixels") from None
    except Exception as error:  # each of Pillow's decoders has its own ways to fail
        message = "The image is cut short or damaged. Save or send the photo again."
        raise PegsightError("bad_image", message) from error


def _too_large(limit: str) -> PegsightError:
    return PegsightError("too_large", f"The photo is over the limit of {limit}. Use a smaller one.")


def _check_size(image: Image.Image) -> None:
    in_one_pass = image.format in _JPEGS and not image.info.get("progressive")
    limit = MAX_PIXELS if in_one_pass else MAX_PIXELS_UNPACKED
    if image.width * image.height > limit:
        raise _too_large(f"{limit // 10**6} megapixels for its format")
    if min(image.size) < MIN_SIDE:
        raise PegsightError(
            "too_small",
            f"The image is only {image.width} × {image.height} pixels. "
            f"Use one of at least {MIN_SIDE} a side.",
        )


def _upright_photo(image: Image.Image) -> Photo:
    width, height = image.size
    shrink = max(width, height) / _WORKING_SIDE
    if image.format in _JPEGS and shrink > 1:
        image.draft(None, (int(width / shrink), int(height / shrink)))
    image.load()  # a TIFF turns itself upright here, and forgets that it had to
    if image.format not in _JPEGS:
        width, height = image.size
    orientation = _orientation(image)
    plain = _reduced(_without_oddities(image))
    if orientation in _UPRIGHTING:
        plain = plain.transpose(_UPRIGHTING[orientation])
    size = (height, width) if orientation in _SIDEWAYS else (width, height)
    return Photo(_bgr(plain), size)


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, TypeError, ValueError):  # damaged metadata spoils no pixels
        return 1


def _without_oddities(image: Image.Image) -> Image.Image:
    """As RGB or RGBA, whatever the depth, palette or colour space."""
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray(cv2.convertScaleAbs(np.asarray(image, np.uint16), alpha=1 / 257))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _reduced(image: Image.Image) -> Image.Image:
    factor = max(image.size) // _WORKING_SIDE
    return image.reduce(factor) if factor > 1 else image


def _bgr(image: Image.Image) -> Array:
    if image.mode == "RGBA":  # what shows through is white, as in a viewer
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    data = image.tobytes("raw", "BGR")
    return np.frombuffer(data, np.uint8).reshape(image.height, image.width, 3)
