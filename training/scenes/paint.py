"""Anything flat that may be on a board, whatever stands there.

There is no list of things. A layer is some places, a motif, a colouring and a touch, each chosen
apart from the others, and a coat is a few layers.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import textures
from training.scenes.chance import any_colour, blend, heading, hsv, log_uniform, noise, pick, scaled
from training.scenes.scene import Slab
from training.scenes.sketch import CELL, Sketch, polygon
from vision.image.arrays import Array, Points

Motif = Callable[[Sketch, Array, float], None]  # draws itself at a centre, with a radius
_TOUCHES = {"even": 5, "hatched": 1.7, "crayon": 2, "wet": 2.2, "smudged": 0.7}
_SIGNS = list("0123456789ABCEGHKMOQRSXZ@#&?*+o")


@dataclass(frozen=True, eq=False)
class Layer:
    colours: Array  # a picture, or one colour
    amount: Array


def painted(rng: Generator, slab: Slab) -> Slab:
    colours = slab.top.colours
    for layer in coat(rng, slab.centres, slab.top.reach):
        colours = blend(colours, layer.colours, layer.amount)
    return replace(slab, top=replace(slab.top, colours=colours))


def coat(rng: Generator, centres: Points, reach: float) -> list[Layer]:
    kinds = {_in_cells: 7, _scattered: 3, _all_over: 2}
    count = pick(rng, {1: 6, 2: 3, 3: 1})
    return [layer for _ in range(count) for layer in pick(rng, kinds)(rng, centres, reach)]


def spill(rng: Generator, centres: Points, reach: float) -> list[Layer]:
    """Drops of tea or grease, which have the size and the colour of old coins."""
    pen = Sketch(rng, reach, rng.uniform(0.04, 0.12), 0.004)
    for centre in rng.choice(centres, rng.integers(2, 9)):
        outline = closed_shape(rng) if rng.random() < 0.3 else polygon(32, 1)
        size = rng.uniform(0.12, 0.42) * rng.uniform(0.85, 1.15, 2)
        pen.fill(centre + rng.normal(0, 0.15, 2) + outline * size)
    pen.ring(rng.normal(0, 2, 2), rng.uniform(1, 2.5))
    inside = cv2.GaussianBlur(pen.amount, (0, 0), rng.uniform(0.8, 2.5))
    amount = pen.amount * (1 + (1 - inside) * rng.uniform(0, 2)) * rng.uniform(0.2, 0.65)
    colour = hsv(rng.uniform(0.05, 0.12), rng.uniform(0.3, 0.8), rng.uniform(0.15, 0.5))
    return [Layer(colour, np.minimum(amount, 1))]


def closed_shape(rng: Generator) -> Points:
    """An outline of radius about 1: round, cornered, starry or a blot."""
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    kind = pick(rng, {"round": 4, "cornered": 2, "starry": 1.5, "blot": 3})
    if kind == "cornered":
        return polygon(pick(rng, {3: 1, 4: 3, 5: 1, 6: 1}), 1.1, rng.integers(8) * np.pi / 4)
    radii = np.ones(len(angles))
    if kind == "starry":
        radii -= rng.uniform(0.15, 0.6) * abs(np.sin(angles * rng.integers(3, 9) / 2))
    elif kind == "blot":
        for lobes in range(2, 7):
            radii += rng.normal(0, 0.3 / lobes) * np.sin(lobes * angles + rng.uniform(0, 7))
    return polygon(len(angles), 1) * radii[:, None]


def _motif(rng: Generator) -> Motif:
    kind = pick(rng, {"filled": 7, "outlined": 3, "strokes": 2, "sign": 2, "specks": 1})
    shape, alike = closed_shape(rng), rng.random() < 0.5

    def draw(pen: Sketch, centre: Array, radius: float) -> None:
        outline = centre + (shape if alike else closed_shape(rng)) * radius
        if kind == "filled":
            pen.fill(outline)
        elif kind == "outlined":
            pen.line(outline, closed=True)
        elif kind == "strokes":
            pen.line(centre + rng.uniform(-radius, radius, (rng.integers(2, 14), 2)))
        elif kind == "sign":
            pen.write("".join(rng.choice(_SIGNS, rng.integers(1, 3))), centre, radius * 1.8)
        else:
            for speck in rng.uniform(-0.7, 0.7, (rng.integers(1, 7), 2)):
                pen.dot(centre + speck * radius, radius * rng.uniform(0.08, 0.25))

    return draw


def _some_cells(rng: Generator, centres: Points) -> Points:
    x, y = (centres - centres[len(centres) // 2]).round().T
    kind = pick(rng, {"any": 6, "all": 2, "alternate": 2.5, "bands": 0.6, "middle": 1})
    if kind == "alternate":
        if len(centres) == 33 and rng.random() < 0.3:  # a chequer may run on into the corners
            x, y = np.mgrid[-3:4, -3:4].reshape(2, -1)
            centres = np.column_stack([x, y]).astype(float)
        return np.asarray(centres[(x + y) % 2 == rng.integers(2)])
    chosen = {
        "any": rng.random(len(centres)) < rng.uniform(0.08, 0.9),
        "all": np.ones(len(centres), bool),
        "bands": pick(rng, {0: 1, 1: 1}) == np.maximum(abs(x) * rng.integers(2), abs(y)) % 2,
        "middle": np.arange(len(centres)) == len(centres) // 2,
    }
    return np.asarray(centres[chosen[kind]])


def _in_cells(rng: Generator, centres: Points, reach: float) -> list[Layer]:
    places = _some_cells(rng, centres)
    stray = pick(rng, {0.01: 2, 0.05: 2, 0.12: 1})
    if rng.random() < 0.35:
        pen, size = Sketch(rng, reach), pick(rng, {1: 1, rng.uniform(0.75, 1): 1})
        for place in places:
            pen.fill(place + CELL * size + rng.normal(0, stray * 0.6, (4, 2)))
        return [_layer(rng, pen, places)]
    places = places + rng.normal(0, stray, places.shape)
    radii = rng.uniform(0.15, 0.47) * (1 - rng.random(len(places)) * pick(rng, {0: 1, 0.4: 1}))
    return _drawn(rng, places, radii, reach)


def _scattered(rng: Generator, centres: Points, reach: float) -> list[Layer]:
    radius = log_uniform(rng, 0.1, 2)
    count = int(rng.integers(1, int(3 + 6 / radius)))
    places = rng.uniform(-reach, reach, (count, 2)) * 0.8
    return _drawn(rng, places, radius * rng.uniform(0.4, 1.2, count), reach)


def _drawn(rng: Generator, places: Points, radii: Array, reach: float) -> list[Layer]:
    """A motif at each place, and perhaps others over it, which makes a little picture."""
    layers = []
    for depth in range(pick(rng, {1: 5, 2: 3.5, 3: 1.5})):
        pen, motif = Sketch(rng, reach, log_uniform(rng, 0.02, 0.12), 0.004), _motif(rng)
        shrink = pick(rng, {1: 1, rng.uniform(0.4, 0.8): 2}) if depth else 1
        for place, radius in zip(places, radii, strict=True):
            motif(pen, place, float(radius) * shrink)
        layers.append(_layer(rng, pen, places))
    return layers


def _all_over(rng: Generator, centres: Points, reach: float) -> list[Layer]:
    pen = Sketch(rng, reach, log_uniform(rng, 0.012, 0.05))
    kind = pick(rng, {"lines": 4, "print": 2, "pattern": 2, "folds": 2})
    if kind == "pattern":
        colours = cv2.resize(textures.table(rng).colours, (pen.size, pen.size))
        return [Layer(colours, np.full(colours.shape[:2], rng.uniform(0.1, 0.4), np.float32))]
    if kind == "folds":
        return [_fold(rng, pen) for _ in range(rng.integers(1, 4))]
    if kind == "print":
        height = log_uniform(rng, 0.16, 0.9)
        for y in np.arange(rng.uniform(-reach, 0), rng.uniform(1, reach), height * 1.4):
            pen.babble(np.array([rng.normal(0, 0.5), y]), rng.uniform(3, 2 * reach), height)
    else:
        angle, step = pick(rng, {0: 2, np.pi / 2: 1, rng.uniform(0, 7): 1}), rng.uniform(0.2, 0.8)
        for turn in range(rng.integers(1, 3)):
            along, across = (heading(angle + (turn + n) * np.pi / 2) for n in (0, 1))
            for at in np.arange(-2 * reach + rng.random(), 2 * reach, step):
                pen.line([across * at - along * 2 * reach, across * at + along * 2 * reach])
    return [Layer(any_colour(rng) * rng.uniform(0.3, 1), pen.amount * rng.uniform(0.2, 0.75))]


def _fold(rng: Generator, pen: Sketch) -> Layer:
    """The side of a crease that leans from the light."""
    across = heading(pick(rng, {0: 1, np.pi / 2: 1, rng.uniform(0, 7): 2}) + rng.normal(0, 0.03))
    axis = np.linspace(-pen.reach, pen.reach, pen.size, dtype=np.float32)
    beyond = axis * across[0] + axis[:, None] * across[1] - rng.normal(0, 1.5)
    shade = (beyond > 0) * np.exp(-abs(beyond) / log_uniform(rng, 0.05, 3))
    return Layer(hsv(0, 0, pick(rng, {0: 3, 1: 1})), shade * rng.uniform(0.1, 0.45))


def _layer(rng: Generator, pen: Sketch, places: Points) -> Layer:
    return Layer(_colouring(rng, pen, places), _touch(rng, pen))


def _colouring(rng: Generator, pen: Sketch, places: Points) -> Array:
    kind = pick(rng, {"one": 4, "brown": 1.3, "dark": 1.5, "each": 4, "mottled": 0.7})
    if kind == "mottled":
        return textures.blotches(rng, pen.size)
    if kind == "each":
        colours = np.full((pen.size, pen.size, 3), any_colour(rng))
        palette = [any_colour(rng).tolist() for _ in range(rng.integers(2, 8))]
        for place in places:
            corner, opposite = pen.pixels(place + CELL[::2]).round().astype(int).tolist()
            cv2.rectangle(colours, corner, opposite, palette[rng.integers(len(palette))], -1)
        return scaled(colours, 1 + 0.03 * noise(rng, pen.size, 12)).clip(0, 1)
    if kind == "brown":
        return hsv(rng.uniform(0.05, 0.12), rng.uniform(0.3, 0.8), rng.uniform(0.25, 0.7))
    return np.asarray(any_colour(rng) * (0.25 if kind == "dark" else 1), np.float32)


def _touch(rng: Generator, pen: Sketch) -> Array:
    """How the colour went on: evenly, with a crayon, wet, or smudged."""
    amount, kind = pen.amount, pick(rng, _TOUCHES)
    if kind == "hatched":
        strokes, slant = Sketch(rng, pen.reach, rng.uniform(0.02, 0.05)), rng.uniform(0, np.pi)
        for middle in rng.uniform(-pen.reach, pen.reach, (rng.integers(900, 2600), 2)):
            half = heading(slant + rng.normal(0, 0.06)) * 0.5
            strokes.line([middle - half, middle + half])
        amount = amount * strokes.amount
    elif kind == "crayon":
        streaks = noise(rng, pen.size * 3 // 2, pen.size / rng.uniform(1.2, 4), rng.uniform(8, 70))
        spin: Array = cv2.getRotationMatrix2D((pen.size * 0.75,) * 2, rng.uniform(0, 180), 1)
        spin[:, 2] -= pen.size / 4
        streaks = cv2.warpAffine(streaks, spin, amount.shape)
        amount = amount * np.clip(rng.uniform(0.4, 1) + streaks * rng.uniform(0.15, 0.7), 0, 1)
    elif kind == "wet":  # a drop dries darkest at its edge
        inside = cv2.GaussianBlur(amount, (0, 0), rng.uniform(1, 3))
        amount = np.minimum(amount * (2 - inside * rng.uniform(1.2, 1.75)), 1)
    elif kind == "smudged":
        amount = cv2.GaussianBlur(amount, (0, 0), rng.uniform(1, 5))
    return np.asarray(amount * pick(rng, {1: 2, rng.uniform(0.25, 0.95): 3}), np.float32)
