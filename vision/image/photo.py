"""A decoded photo."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.image.arrays import Homography, Image


def scaling(full: tuple[int, int], reduced: tuple[int, int]) -> Homography:
    """From the coordinates of a picture of one (width, height) to those of the other."""
    across, down = reduced[0] / full[0], reduced[1] / full[1]
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


@dataclass(frozen=True)
class SmallCopy:
    """What is kept of a photo: its pixels, and nothing else that its file held."""

    jpeg: bytes
    size: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Photo:
    """Upright pixels, perhaps reduced, and the (width, height) that they had in full."""

    pixels: Image
    size: tuple[int, int]
    small_copy: SmallCopy | None = None  # from a decoder that makes one more quickly than OpenCV

    @classmethod
    def from_frame(cls, frame: Image) -> "Photo":
        return cls(frame, (frame.shape[1], frame.shape[0]))

    @property
    def to_pixels(self) -> Homography:
        """From full-size coordinates to those of `pixels`."""
        height, width = self.pixels.shape[:2]
        return scaling(self.size, (width, height))

    def scaled(self, factor: float) -> "Photo":
        """The same photo with `factor` times as many pixels a side."""
        pixels = self.pixels
        height, width = pixels.shape[:2]
        target = max(1, round(width * factor)), max(1, round(height * factor))
        # Halving averages every pixel, and is several times quicker than one general area resize.
        while pixels.shape[1] >= 2 * target[0] and pixels.shape[0] >= 2 * target[1]:
            half = pixels.shape[1] // 2, pixels.shape[0] // 2
            pixels = cv2.resize(pixels, half, interpolation=cv2.INTER_LINEAR)
        return Photo(cv2.resize(pixels, target, interpolation=cv2.INTER_LINEAR), self.size)

    def for_sampling(self, step: float) -> "Photo":
        """Reduced, if need be, so that points `step` full-size pixels apart skip no detail."""
        excess = step * self.to_pixels[0, 0] / 1.25
        return self.scaled(1 / excess) if excess > 1.2 else self

    def within(self, longest_side: int) -> "Photo":
        """The same photo, reduced if a side of its pixels is longer than `longest_side`."""
        factor = longest_side / max(self.pixels.shape[:2])
        return self.scaled(factor) if factor < 1 else self
