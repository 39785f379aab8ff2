"""`vision.image.unpacking`, with the browser's decoders in place of Pillow's."""

from contextlib import ExitStack
from typing import IO

import cv2

from basics.errors import PegsightError
from basics.messages import msg
from vision.image.photo import Photo, SmallCopy
from webui.browser import scripts
from webui.browser.stand_ins.mats import owned


def unpack(file: IO[bytes], length: int) -> Photo:
    picture = scripts.reader().decode(scripts.calls.bytesOf(file.read()))
    if not picture:
        message = msg("This browser cannot open the file as a photo. Use a JPEG, PNG or WebP.")
        raise PegsightError("bad_image", message)
    with ExitStack() as freeing:
        rgba = owned(scripts.reader().cv.matFromImageData(picture.pixels), freeing)
        pixels = cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR)
    copy = getattr(picture, "copy", None)
    small = copy and SmallCopy(copy.jpeg.to_bytes(), (copy.width, copy.height))
    return Photo(pixels, (picture.width, picture.height), small)
