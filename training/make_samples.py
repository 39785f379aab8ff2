"""Path-trace the sample photos that ship with the product."""

import json
from dataclasses import replace

import cv2
import numpy as np

import samples
from engine.solitaire.position import Position
from engine.solitaire.puzzles import PUZZLES
from training.scenes import textures, traced
from training.scenes.compose import Brief, compose
from training.scenes.develop import develop
from training.wear import grainy
from vision.arrays import Image

_GAMES = {
    "screws": ("Screws, mid-game", "oo./.oo/oo.o.o./oo.o.../o.o..../.../..."),
    "coins": ("Coins, mid-game", "ooo/ooo/oooo.oo/oooo..o/o.oooo./.o./.oo"),
    "lost": ("A lost game", "o../.../...oo../..o...o/.oo..../.o./..o"),
    "solved": ("Solved", ".../.../......./...o.../......./.../..."),
    "french": ("French board", ".../...o./....o../oo.o.../..o..oo/..o../..."),
    "triangle": ("Triangle", "./oo/o.o/oooo/.ooo."),
}
_LOOKS = {  # style, pieces, seed
    "screws": ("cross-only", "screws", 4),
    "coins": ("corners-marked", "coins", 5),
    "lost": ("circles", "coins", 1),
    "solved": ("cross-only", "screws", 9),
    "latin-cross": ("cut-out", "screws", 8),
    "greek-cross": ("corners-marked", "coins", 6),
    "fireplace": ("corners-marked", "buttons", 10),
    "pyramid": ("cut-out", "screws", 4),
    "lamp": ("cross-only", "caps", 2),
    "tilted-square": ("corners-marked", "coins", 1),
    "french": ("hollows", "marbles", 2),
    "triangle": ("holes", "pegs", 1),
}


def _subject(name: str) -> tuple[str, Position]:
    if name in _GAMES:
        return _GAMES[name][0], Position.parse(_GAMES[name][1])
    return PUZZLES[name].title, PUZZLES[name].position


def _photograph(position: Position, style: str, pieces: str, seed: int) -> Image:
    rng = np.random.default_rng(seed)
    brief = Brief((640, 480), position.board, position.pieces, style, pieces=pieces, harsh=False)
    view = replace(brief, fill=0.72, tilt=rng.uniform(15, 32), turn=rng.uniform(-18, 18))
    scene = compose(rng, view)
    scene = replace(scene, table=replace(scene.table, colours=textures.wood(rng, 900)))
    return grainy(rng, develop(rng, traced.render(scene, samples=4)), 1.2)


def main() -> None:
    labels = []
    for name, looks in _LOOKS.items():
        title, position = _subject(name)
        path = samples.FOLDER / f"{name}.jpg"
        cv2.imwrite(str(path), _photograph(position, *looks), [cv2.IMWRITE_JPEG_QUALITY, 82])
        labels.append(json.dumps({"name": name, "title": title, "rows": position.rows}) + "\n")
    (samples.FOLDER / "labels.jsonl").write_text("".join(labels), "utf-8")


if __name__ == "__main__":
    main()
