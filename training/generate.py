"""Render numbered training scenes into a folder. Run again, it carries on where it stopped."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator
from rich.progress import track

from engine.solitaire.rules.board import ENGLISH, TRIANGLE, Board, pieces_on
from training.scenes import quick
from training.scenes.carved import carved_slab
from training.scenes.chance import pick
from training.scenes.chessboards import chessboard, draughtsmen
from training.scenes.compose import Brief, compose, occupancy
from training.scenes.decoys import DECOY_STYLES
from training.scenes.develop import develop
from training.scenes.drawn import drawn_slab, drawn_style
from training.scenes.homemade import freehand, homemade_slab
from training.scenes.outlines import any_shape, ragged_shape, rectangle
from training.scenes.paint import painted
from training.scenes.scene import Scene
from training.scenes.screens import screen
from training.scenes.shop_triangles import shop_triangle
from training.scenes.sketch import CELL, half_width, layout
from training.scenes.things import things
from training.shots import Shot
from vision.board.grid import project
from vision.image.arrays import Image

RENDERERS = ("quick", "traced")
SOURCES = (*RENDERERS, "screen", "triangle", "ragged", "shop")  # the last: traced triangles
_SIZE, _TRACED_SIZE = (416, 384), (352, 320)
_QUICK_KINDS = {
    "homemade": 33,
    "usual": 25,
    "awkward": 8,
    "tees": 14,
    "rare": 7,
    "draughts": 7,
    "decoy": 6,
}
# The awkward cases turn on faint shadows and reflections, which only path tracing gets right.
_TRACED_KINDS = {"homemade": 20, "usual": 18, "awkward": 18, "tees": 22, "rare": 14, "draughts": 8}
_RAGGED_KINDS = {"usual": 15, "homemade": 4, "rare": 1}
_KINDS = {"quick": _QUICK_KINDS, "traced": _TRACED_KINDS, "ragged": _RAGGED_KINDS}
# What the reader finds hardest, and chance seldom puts together.
_AWKWARD = (
    Brief(style="circles", pieces="buttons", camouflaged=True),
    Brief(style="circles", pieces="caps", camouflaged=True),
    Brief(board=ENGLISH, style="cross-only", pieces="coins", camouflaged=True),
    Brief(style="circles", pieces="coins"),
    Brief(board=ENGLISH, style="circles", pieces="screws", tilt=35, harsh=True),
    Brief(board=ENGLISH, style="cross-only", pieces="screws", tilt=48),
    Brief(board=ENGLISH, style="corners-blank", pieces="screws"),
    Brief(board=ENGLISH, style="corners-blank", pieces="coins"),
    Brief(style="hollows", pieces="marbles", camouflaged=True, harsh=True),
    Brief(style="hollows", pieces="glass-marbles"),
    Brief(style="holes", pieces="pegs", tilt=48),
    Brief(style="holes", pieces="pegs", tilt=3),
    Brief(board=ENGLISH, pieces="buttons", camouflaged=True, harsh=True),
)


def renderer(name: str) -> Callable[[Scene], Image]:
    if name == "quick":
        return quick.render
    from training.scenes import traced  # Blender is large, and only this needs it

    return traced.render


def _homemade(rng: Generator, board: Board) -> Brief:
    style = drawn_style(rng, board) if rng.random() < 0.6 else None
    slab = drawn_slab(rng, board, style) if style else homemade_slab(rng, board)
    slab = painted(rng, slab) if rng.random() < 0.6 else slab
    slab = freehand(rng, slab) if rng.random() < 0.3 else slab
    return Brief(board=board, style=style, slab=slab, kit=things if rng.random() < 0.45 else None)


def _tees(rng: Generator, board: Board) -> Brief:
    """The commonest triangle: tall pegs, most of them still in, seen from a chair."""
    board = TRIANGLE if rng.random() < 0.8 else board
    slab = carved_slab(rng, board, "holes", rare=rng.random() < 0.4)
    full = rng.random(len(board.cells)) < pick(rng, {0.92: 4, 0.6: 4, 0.25: 1.5, 0.03: 1})
    return Brief(
        board=board,
        occupied=pieces_on(np.flatnonzero(full).tolist()),
        style="holes",
        slab=slab,
        pieces=pick(rng, {"tees": 4, "pegs": 1}),
        tilt=rng.uniform(5, 62),
        spares=int(rng.integers(4)),
    )


def _rare(rng: Generator, board: Board) -> Brief:
    style = pick(rng, {"holes": 1, "hollows": 1})
    return Brief(
        board=board,
        occupied=0 if rng.random() < 0.2 else None,
        style=style,
        slab=carved_slab(rng, board, style, rare=True),
        tilt=rng.uniform(0, 60),
    )


def _draughts(rng: Generator, _: Board) -> Brief:
    if rng.random() < 0.15:  # seven by seven is no English board, if pieces fill its corners
        full = np.flatnonzero(rng.random(49) < rng.uniform(0.7, 1)).tolist()
        style = pick(rng, {"cross-only": 3, "circles": 1, "holes": 1})
        return Brief(board=rectangle(7, 7), style=style, occupied=pieces_on(full))
    pieces = pick(rng, {"buttons": 6, "coins": 1, "caps": 0.5, "oddments": 0.5})
    slab = chessboard(rng, pixels=36)
    brief = Brief(board=rectangle(8, 8), style="draughts", slab=slab, pieces=pieces)
    if rng.random() < 0.55:
        return replace(brief, kit=draughtsmen(slab))
    return replace(brief, camouflaged=rng.random() < 0.35)


def _awkward(rng: Generator, board: Board) -> Brief:
    brief = _AWKWARD[rng.integers(len(_AWKWARD))]
    return replace(brief, board=brief.board or board)


_BRIEFS: dict[str, Callable[[Generator, Board], Brief]] = {
    "usual": lambda _, board: Brief(board=board),
    "decoy": lambda rng, _: Brief(style=pick(rng, DECOY_STYLES)),
    "homemade": _homemade,
    "awkward": _awkward,
    "tees": _tees,
    "rare": _rare,
    "draughts": _draughts,
}


def _brief(rng: Generator, source: str) -> Brief:
    """Mostly close views, where each pixel teaches most; quick scenes add the surroundings."""
    traced = source == "traced"
    kind = pick(rng, _KINDS[source])
    brief = _BRIEFS[kind](rng, (ragged_shape if source == "ragged" else any_shape)(rng))
    far = kind == "decoy" or (not traced and rng.random() < 0.12)
    fill = rng.uniform(0.4, 0.7) if far else rng.uniform(0.7, 0.98 if traced else 0.93)
    return replace(brief, size=_TRACED_SIZE if traced else _SIZE, fill=fill, hand=None)


def _screenshot(rng: Generator) -> Shot:
    """Taken by the device itself, or now and then by a camera."""
    board = any_shape(rng)
    occupied = occupancy(rng, len(board.cells), "screen", None)
    if len(set(occupied)) == 1:  # with one kind of disc alone, nothing says which kind it is
        occupied[rng.integers(len(occupied))] ^= True
    surface = screen(rng, board, occupied)
    corners = CELL * 8 * min(48, rng.uniform(120, 170) / half_width(board)) + np.array(_SIZE) / 2
    corners += rng.normal(0, pick(rng, {0: 3, 14: 1}), (4, 2))
    plane = cv2.getPerspectiveTransform((CELL * 8).astype(np.float32), corners.astype(np.float32))
    picture = cv2.warpPerspective(
        surface.colours, plane @ surface.to_plane, _SIZE, borderMode=cv2.BORDER_REPLICATE
    )
    centres, nothing = project(plane, layout(board)), np.zeros(picture.shape[:2], np.uint8)
    pixels, hidden = cv2.convertScaleAbs(picture, alpha=255), np.zeros_like(occupied)
    return Shot(pixels, nothing, board, "screen", centres, occupied, hidden, plane, np.ones(3))


def shot(source: str, seed: int) -> Shot:
    rng = np.random.default_rng([SOURCES.index(source), seed])
    if source == "screen":
        return _screenshot(rng)
    if source in ("triangle", "shop"):
        scene = shop_triangle(rng, _TRACED_SIZE)
    else:
        scene = compose(rng, _brief(rng, source))
    render = renderer("traced" if source in ("traced", "shop") else "quick")
    return Shot.of(scene, develop(rng, render(scene)))


def generate(folder: Path, source: str, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed in track(range(count), f"Rendering {source} scenes"):
        path = folder / f"{source}-{seed:06}.json"
        if not path.exists():
            shot(source, seed).save(path)


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.argument("source", type=click.Choice(SOURCES))
@click.argument("count", type=int)
def main(folder: Path, source: str, count: int) -> None:
    cv2.setNumThreads(1)
    generate(folder, source, count)


if __name__ == "__main__":
    main()
