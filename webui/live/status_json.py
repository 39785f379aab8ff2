"""Hands-free play as `GET /api/live` gives it. Cells go by their names in the game."""

from companion.live.session import LiveSession, Status
from companion.live.watcher import Look
from companion.records import Record
from companion.solitaire.following import differences
from companion.solitaire.games import Game
from engine.errors import PegsightError
from engine.solitaire.board import pieces_on
from engine.solitaire.moves import format_move, moves_of
from engine.solitaire.position import Position
from vision.grid import corner_cells
from webui.solitaire.game_json import game_json

# The reader's advice is for someone who holds a phone.
_FOR_A_FIXED_CAMERA = {
    "no_board": "Put the board under the camera, so that all of it is in the picture.",
    "cut_off": "Part of the board is outside the picture. Slide it towards the middle.",
    "hidden": "Something covers part of the board.",
    "too_dark": "It is too dark to see the board. Turn on a light.",
    "unclear": "The picture is too blurred to read. Check the camera's focus and distance.",
}


def status_json(live: LiveSession) -> Record:
    status = live.status
    saved, look = status.saved, status.look
    state, message = _state(status, live.feed.problem)
    seen = None
    if saved and look and look.reading.grid.board == saved.game.board:
        seen = _seen_json(look, saved.game)
    return {
        "state": state,
        "message": message,
        "blocked": status.blocked,
        "game": saved and game_json(saved, has_photo=False),
        "moves": _moves(saved.game) if saved else [],
        "seen": seen,
        "profile": status.profile,
        "warning": status.warning,
    }


def _state(status: Status, camera_problem: PegsightError | None) -> tuple[str, str | None]:
    if camera_problem:
        return "no_camera", camera_problem.message
    if refusal := status.refusal:
        return "unreadable", _FOR_A_FIXED_CAMERA.get(refusal.code, refusal.message)
    if status.outcome.kind is None:
        return "looking", None
    if status.outcome.message:
        return status.outcome.kind.value, status.outcome.message
    return "following", None


def _moves(game: Game) -> list[str]:
    return [format_move(game.board, move) for move in moves_of(game.played)]


def _seen_json(look: Look, game: Game) -> Record:
    board, reading = game.board, look.reading
    seen = game.as_numbered(reading.position)
    unsure = game.as_numbered(Position(board, pieces_on(reading.unsure)))
    add, remove = differences(seen, game.position)
    return {
        "pieces": board.names_of(seen.pieces),
        "unsure": board.names_of(unsure.pieces),
        "add": board.names_of(add),
        "remove": board.names_of(remove),
        "size": look.photo.size,
        "corner_cells": corner_cells(board),
        "corners": reading.grid.centres[list(corner_cells(board))].round(1).tolist(),
    }
