"""From the light in a scene to a photo, and to the truth about it."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.scene import Scene
from training.scenes.splat import silhouette
from vision.arrays import Image, Points
from vision.grid import project

Label = dict[str, Any]


def develop(rng: Generator, light: Image, exposure: float = 1) -> Image:
    """A uint8 photo, exposed as a camera would, and then by `exposure` times that."""
    glimpse = light[::8, ::8].mean(axis=2)
    metered = 0.5 * glimpse.mean() / 0.32 + 0.5 * np.percentile(glimpse, 96) / 0.85
    exposed = np.maximum(light, 0) * np.float32(
        exposure * rng.uniform(0.8, 1.2) / max(metered, 0.3)
    )
    shoulder = exposed / (1 + np.float32(rng.uniform(0, 0.5)) * exposed)
    return cv2.convertScaleAbs(cv2.pow(shoulder, 1 / rng.uniform(1.8, 2.3)), alpha=255)


def true_centres(scene: Scene) -> Points:
    return project(scene.camera.plane(), scene.slab.centres)


def label(scene: Scene) -> Label:
    """What training needs to know about a scene's photo, ready for JSON."""
    centres = true_centres(scene)
    covered = silhouette(scene.covers, scene.camera.matrix, scene.camera.size)
    x, y = np.clip(centres.round().astype(int), 0, np.array(scene.camera.size) - 1).T
    return {
        "board": scene.board.name if scene.board else None,
        "centres": centres.round(2).tolist(),
        "occupied": scene.occupied.astype(int).tolist(),
        "hidden": (cv2.blur(covered, (5, 5))[y, x] > 0.5).astype(int).tolist(),
        "plane": scene.camera.plane().tolist(),
        **scene.tags,
    }
