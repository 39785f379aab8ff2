"""Cameras behind one interface: the Pi's own, USB, a network stream, a video file."""

from vision.cameras.settle import settled_frame
from vision.cameras.sources import open_camera
from vision.photo import Photo

__all__ = ["open_camera", "take_photo"]


def take_photo(source: str) -> Photo:
    """Open a camera, take one fresh, settled and focused frame, and free the camera again."""
    with open_camera(source) as camera:
        camera.focus()
        return Photo.from_frame(settled_frame(camera.frames()).pixels)
