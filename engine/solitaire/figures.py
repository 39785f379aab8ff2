"""Traditional patterns to finish on, each played from the full board with its centre empty."""

from typing import NamedTuple

from engine.solitaire.board import ENGLISH, FRENCH, Board


class Figure(NamedTuple):
    title: str
    board: Board
    rows: str


FIGURES = {
    "wall": Figure("Wall", ENGLISH, "ooo/o.o/ooo.ooo/o.....o/ooo.ooo/o.o/ooo"),
    "square": Figure("Square", ENGLISH, ".../.../..ooo../..o.o../..ooo../.../..."),
    "pinwheel": Figure("Pinwheel", ENGLISH, "..o/.o./o.o.o../.o...o./..o.o.o/.o./o.."),
    "reader": Figure(
        "The reader and his audience", FRENCH, "ooo/o...o/o.....o/o..o..o/o.....o/o...o/ooo"
    ),
    "globe": Figure("Globe", FRENCH, "ooo/o...o/o.....o/ooooooo/o.....o/o...o/ooo"),
    "tricolet": Figure("Tricolet", FRENCH, "o.o/..o../o..o..o/.oo.oo./o..o..o/..o../o.o"),
}
