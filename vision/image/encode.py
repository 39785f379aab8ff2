"""From pixels to a file's bytes."""

import cv2

from vision.image.arrays import Image
from vision.image.photo import Photo, SmallCopy

_KEPT_SIDE, _KEPT_QUALITY = 1600, 85


def encode_jpeg(picture: Photo | Image, quality: int = 90) -> bytes:
    pixels = picture.pixels if isinstance(picture, Photo) else picture
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def small_copy_of(photo: Photo) -> SmallCopy:
    if photo.small_copy:
        return photo.small_copy
    small = photo.within(_KEPT_SIDE).pixels
    return SmallCopy(encode_jpeg(small, _KEPT_QUALITY), (small.shape[1], small.shape[0]))
