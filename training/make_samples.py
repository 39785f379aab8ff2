"""Path-trace the sample photos that ship with the product."""

import json
from dataclasses import replace

import cv2
import numpy as np
from engine.solitaire.puzzles import PUZZLES

import samples
from engine.solitaire.position import Position
from training.scenes import traced
from training.scenes.compose import Brief, compose
from training.scenes.develop import develop
from training.wear import grainy

_CLASSIC_LOOKS = {
    "latin-cross": ("cross-only", "screws", 1),
    "greek-cross": ("circles", "coins", 2),
    "fireplace": ("corners-marked", "buttons", 3),
    "pyramid": ("cut-out", "screws", 4),
    "lamp": ("cross-only", "caps", 5),
    "tilted-square": ("corners-marked", "coins", 6),
}
# name: title, position, style, pieces, seed
_SAMPLES = {
    "screws": ("Screws, mid-game", "ooo/o.o/oo.oooo/oo..ooo/ooo..oo/ooo/ooo", "cross-only", "screws", 7),
    "coins": ("Coins, mid-game", "..o/..o/oo.oooo/oo..ooo/ooo..oo/ooo/ooo", "corners-marked", "coins", 8),
    "lost": ("A lost game", "o../.../...oo../..o...o/.oo..../.o./..o", "cross-only", "coins", 9),
    "solved": ("Solved", ".../.../......./...o.../......./.../...", "cross-only", "screws", 10),
    **{
        name: (PUZZLES[name].title, str(PUZZLES[name].position), *looks)
        for name, looks in _CLASSIC_LOOKS.items()
    },
    "french": ("French board", "..o/.o.o./..ooo../..oo.o./...oo../..o../...", "hollows", "marbles", 11),
    "triangle": ("Triangle", "o/.o/.oo/oooo/ooooo", "holes", "tees", 12),
}  # fmt: skip


def main() -> None:
    labels = []
    for name, (title, text, style, pieces, seed) in _SAMPLES.items():
        rng, position = np.random.default_rng(seed), Position.parse(text)
        brief = Brief(
            (640, 480), position.board, position.pieces, style, pieces=pieces, harsh=False
        )
        view = replace(brief, fill=0.72, tilt=rng.uniform(15, 32), turn=rng.uniform(-18, 18))
        photo = grainy(rng, develop(rng, traced.render(compose(rng, view), samples=6)), 1.2)
        cv2.imwrite(str(samples.FOLDER / f"{name}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 82])
        labels.append(json.dumps({"name": name, "title": title, "rows": position.rows}) + "\n")
    (samples.FOLDER / "labels.jsonl").write_text("".join(labels), "utf-8")


if __name__ == "__main__":
    main()
