"""Saved games: starting one, changing it, photographing it, and advice on it."""

from collections.abc import Callable

from flask import Blueprint, Response, url_for

from companion.records import Record
from companion.solitaire import following
from companion.solitaire.games import Game, Shown
from companion.solitaire.inputs import position_from_text
from companion.solitaire.saved_games import SavedGame
from companion.solitaire.scanning import UnreadPhotoError
from engine.errors import PegsightError
from engine.solitaire.goal import Goal
from engine.solitaire.moves import play
from engine.solitaire.puzzles import find_puzzle
from webui.adviser import Question, Working
from webui.failures import failure_response
from webui.fields import Fields, bad_request, json_fields
from webui.services import services
from webui.solitaire.game_json import advice_json, game_json, summary_json, working_json
from webui.solitaire.photos import photo_request

blueprint = Blueprint("games", __name__, url_prefix="/api/games")


_LISTED_GAMES = 50


@blueprint.errorhandler(UnreadPhotoError)
def unread_photo(error: UnreadPhotoError) -> Response:
    url = url_for("photos.kept", photo_id=error.photo)
    return failure_response(error, photo={"id": error.photo, "url": url, "size": error.size})


@blueprint.get("")
def recent() -> Record:
    return {"games": [summary_json(saved) for saved in services().games.recent(_LISTED_GAMES)]}


@blueprint.post("")
def begin() -> tuple[Record, int]:
    if photo := photo_request():
        game = following.begin_with(photo.scan())
    elif "copy" in (fields := json_fields()):
        game = following.copied(services().games.get(fields.get("copy", str)).game)
    else:
        game = _typed_game(fields)
    return _shown(services().games.create(game)), 201


@blueprint.get("/<game_id>")
def show(game_id: str) -> Record:
    return _shown(services().games.get(game_id))


@blueprint.delete("/<game_id>")
def delete(game_id: str) -> Record:
    services().games.delete(game_id)
    return {"deleted": game_id}


@blueprint.patch("/<game_id>")
def change(game_id: str) -> Record:
    fields = json_fields()
    asked = [apply for name, apply in _CHANGES.items() if name in fields]
    if len(asked) != 1:
        raise bad_request(f"Give exactly one of these fields: {', '.join(_CHANGES)}.")
    revision = fields.optional("revision", int)
    games = services().games
    return _shown(games.change(game_id, lambda game: asked[0](game, fields), revision=revision))


@blueprint.post("/<game_id>/photo")
def photograph(game_id: str) -> tuple[Record, int]:
    games = services().games
    board = games.get(game_id).game.board
    photo = photo_request()
    if photo is None:
        raise bad_request('Send a file as "photo", a "sample", or a kept "photo" with "corners".')
    scan = photo.scan(board if photo.checks_set_up else None)
    if scan.seen.board != board:
        return _shown(games.create(following.begin_with(scan))), 201
    return _shown(games.change(game_id, lambda game: following.photographed(game, scan))), 200


@blueprint.get("/<game_id>/advice")
def advice(game_id: str) -> tuple[Record, int]:
    saved = services().games.get(game_id)
    game = saved.game
    answer = services().adviser.ask(Question(game.position, game.goal, game.played))
    if isinstance(answer, Working):
        return working_json(saved, answer), 202
    return advice_json(saved, answer), 200


@blueprint.get("/<game_id>/fewest-moves")
def fewest_moves(game_id: str) -> tuple[Record, int]:
    saved = services().games.get(game_id)
    answer = services().adviser.ask(Question(saved.game.start, saved.game.goal, fewest_moves=True))
    if isinstance(answer, Working):
        return working_json(saved, Working(answer.stage, answer.fraction)), 202
    known = answer.solution.winnable and answer.solution.proved
    return {"fewest_moves": len(answer.solution.moves) if known else None}, 200


@blueprint.post("/<game_id>/solution")
def show_solution(game_id: str) -> tuple[Record, int]:
    fields, games = json_fields(), services().games
    shortest = fields.get("shortest", bool, False)
    saved = games.get(game_id, revision=fields.optional("revision", int))
    game = saved.game
    answer = services().adviser.ask(Question(game.position, game.goal, game.played, shortest))
    if isinstance(answer, Working):
        if shortest or not answer.winning:
            return working_json(saved, answer), 202
        jumps, is_shortest = answer.winning, False
    else:
        jumps = answer.solution.jumps
        is_shortest = shortest and bool(answer.solution.winnable) and answer.solution.proved
    if not jumps:
        raise PegsightError("game_over", "No jump is left to show.")
    shown: Shown = "shortest" if is_shortest else "any"
    saved = games.change(game_id, lambda game: game.showing(jumps, shown), revision=saved.revision)
    return _shown(saved), 200


@blueprint.delete("/<game_id>/solution")
def hide_solution(game_id: str) -> Record:
    revision = json_fields().optional("revision", int)
    return _shown(services().games.change(game_id, Game.without_solution, revision=revision))


def _shown(saved: SavedGame) -> Record:
    scan = saved.game.scan
    return game_json(saved, has_photo=scan is not None and services().store.has_photo(scan.photo))


def _typed_game(fields: Fields) -> Game:
    text = fields.get("position", str)
    start = position_from_text(text, fields.optional("board", str))
    puzzle = find_puzzle(text)
    goal = Goal.parse(start.board, fields.optional("goal", str))
    game = Game.begin(start, goal, puzzle=puzzle.name if puzzle else following.puzzle_name(start))
    return _play(game, fields) if "moves" in fields else game


def _play(game: Game, fields: Fields) -> Game:
    return game.play(play(game.position, fields.get("moves", str)).jumps)


def _go_to(game: Game, fields: Fields) -> Game:
    at = fields.get("at", int)
    if not 0 <= at <= len(game.line):
        raise bad_request(f'The field "at" must be from 0 to {len(game.line)}.')
    return game.go_to(at)


def _set_cells(game: Game, fields: Fields) -> Game:
    names = fields.get("cells", dict)
    cells = {game.board.cell_named(name): Fields(names).get(name, bool) for name in names}
    return following.corrected(game, cells)


def _confirm(game: Game, fields: Fields) -> Game:
    return following.confirmed(game) if fields.get("confirm", bool) else game


def _turn_numbering(game: Game, fields: Fields) -> Game:
    for _ in range(fields.get("turn", int) % len(game.board.rotations)):
        game = game.renumbered()
    return game


def _aim(game: Game, fields: Fields) -> Game:
    return game.aiming_at(Goal.parse(game.board, fields.get("goal", str)))


_CHANGES: dict[str, Callable[[Game, Fields], Game]] = {
    "moves": _play,
    "at": _go_to,
    "cells": _set_cells,
    "confirm": _confirm,
    "turn": _turn_numbering,
    "goal": _aim,
}
