"""The boards, and the gallery of puzzles on each."""

from typing import Any

from flask import Blueprint, request

from companion.solitaire.records import puzzle_record
from engine.solitaire.board import BOARDS, Board, board_named
from engine.solitaire.lessons import LESSONS
from engine.solitaire.position import Position
from engine.solitaire.puzzles import LEVELS, PUZZLES, Puzzle, catalogue, generate
from vision.grid import READABLE_BOARDS, corner_cells
from webui.drawing import board_json
from webui.fields import page_number
from webui.services import services

blueprint = Blueprint("gallery", __name__, url_prefix="/api")

PUZZLES_PER_LEVEL = 2  # on each page


@blueprint.get("/boards")
def boards() -> dict[str, Any]:
    return {
        "boards": [
            {
                "name": board.name,
                "empty": str(Position(board, 0)),
                "diagram": board_json(board),
                "corner_cells": corner_cells(board) if board in READABLE_BOARDS else None,
            }
            for board in BOARDS.values()
        ]
    }


@blueprint.get("/puzzles")
def puzzles() -> dict[str, Any]:
    board = board_named(request.args.get("board", "english"))
    page = page_number()
    listed = [puzzle for puzzle in PUZZLES.values() if puzzle.position.board == board]
    with services().errands.enter():
        generated = _generated(board, page)
    return _gallery(board, [*listed * (page == 1), *generated])


@blueprint.get("/catalogue")
def harder_problems() -> dict[str, Any]:
    board = board_named(request.args.get("board", "english"))
    return _gallery(board, catalogue(board))


@blueprint.get("/records")
def records() -> dict[str, Any]:
    solved = services().store.solved_puzzles()
    return {
        "records": [
            {"name": name, "title": _title(name), "best_moves": moves}
            for name, moves in sorted(solved.items())
        ]
    }


@blueprint.delete("/records")
@blueprint.delete("/records/<name>")
def clear_records(name: str | None = None) -> dict[str, Any]:
    store = services().store
    names = [name] if name else [*store.solved_puzzles(), *LESSONS]
    store.clear_records(names)
    services().games.progress.clear(names)
    return records()


def _gallery(board: Board, puzzles: list[Puzzle]) -> dict[str, Any]:
    best_moves = services().store.solved_puzzles()
    unaided = services().games.progress.get().unaided
    return {
        "diagram": board_json(board),
        "puzzles": [
            puzzle_record(puzzle)
            | {
                "pieces": board.names_of(puzzle.position.pieces),
                "target": puzzle.own_goal and board.names_of(puzzle.own_goal.cells),
                "generated": puzzle.level is not None,
                "best_moves": best_moves.get(puzzle.name),
                "unaided": puzzle.name in unaided,
            }
            for puzzle in puzzles
        ],
    }


def _title(name: str) -> str:
    """A generated puzzle is not made afresh just for its title."""
    return PUZZLES[name].title if name in PUZZLES else name.replace("-", " ").capitalize()


def _generated(board: Board, page: int) -> tuple[Puzzle, ...]:
    seeds = range((page - 1) * PUZZLES_PER_LEVEL + 1, page * PUZZLES_PER_LEVEL + 1)
    return tuple(generate(board, level, seed) for level in LEVELS for seed in seeds)
