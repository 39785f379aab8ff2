"""Things with rows and columns that are no solitaire board."""

import numpy as np
from numpy.random import Generator

from training.scenes import textures
from training.scenes.carved import carve
from training.scenes.chance import any_colour, blend, pick
from training.scenes.scene import Finish, Slab, Surface
from training.scenes.sketch import Sketch, polygon
from vision.arrays import Points

DECOY_STYLES = {"chess": 2, "go": 1.5, "squares": 2, "pegboard": 1.5, "star": 1.5, "rows": 2.5}


def decoy_slab(rng: Generator, style: str) -> Slab:
    if style == "star":
        return carve(rng, _star(), polygon(48, 7.8), pick(rng, {"hole": 1, "hollow": 1}))
    sizes = {"chess": (8, 11), "go": (9, 14), "squares": (8, 11), "pegboard": (8, 12)}
    columns = int(rng.integers(*sizes.get(style, (3, 9))))
    rows = columns if style in sizes else int(rng.integers(3, 7))
    if style in ("squares", "pegboard") and rng.random() < 0.3:
        columns = rows = int(rng.integers(3, 6))
    half = np.array([columns, rows]) / 2
    centres = np.array([(x, y) for y in range(rows) for x in range(columns)]) + 0.5 - half
    outline = np.sign(polygon(4, 1, np.pi / 4)) * (half + rng.uniform(0.05, 0.7))
    if style == "pegboard":
        return carve(rng, centres, outline, pick(rng, {"hole": 2, "hollow": 1}))

    reach = float(outline.max()) + 0.1
    pen = Sketch(rng, reach, rng.uniform(0.02, 0.06))
    if style == "chess":
        for index, centre in enumerate(centres):
            if sum(divmod(index, columns)) % 2:
                pen.fill(centre + polygon(4, np.sqrt(0.5), np.pi / 4))
    elif style != "rows":
        end = half[0] - 0.5 * (style == "go")
        for at in np.arange(-end, end + 0.1):
            pen.line([(at, -end), (at, end)])
            pen.line([(-end, at), (end, at)])
    ground = pick(rng, {textures.wood: 2, textures.plain: 2, textures.card: 1})(rng, pen.size)
    top = Surface(blend(ground, any_colour(rng) * 0.5, pen.amount), reach, Finish(0.5))
    return Slab(top, outline, rng.uniform(0.02, 0.5), centres)


def _star() -> Points:
    """The 121 holes of Chinese checkers: two large triangles, one upside down."""
    span = range(-8, 9)
    kept = [(a, b) for a in span for b in span if min(a, b, -a - b) >= -4 or max(a, b, -a - b) <= 4]
    return np.asarray(np.array(kept) @ np.array([[1, 0], [0.5, np.sqrt(0.75)]]))
