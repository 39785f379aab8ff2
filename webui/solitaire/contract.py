"""The routes that mirror `pegsight read` and `pegsight solve`, and store nothing."""

from typing import Any

from flask import Blueprint, Response, jsonify, request

from companion.solitaire.advice import is_quick
from companion.solitaire.inputs import position_from_text
from companion.solitaire.records import reading_record, solution_record
from engine.errors import PegsightError
from engine.solitaire.board import board_named
from engine.solitaire.goal import Goal
from engine.solitaire.solution import DEFAULT_TIME_LIMIT
from vision.decode import decode_photo
from vision.reader import read_photo
from webui import limits
from webui.adviser import solution_to
from webui.failures import failure_response
from webui.fields import bad_request, json_fields, uploaded_photo
from webui.services import services
from webui.worker import Priority

blueprint = Blueprint("contract", __name__, url_prefix="/api")


@blueprint.post("/read")
def read() -> Response:
    upload = uploaded_photo()
    name = request.files["photo"].filename
    try:
        board = board_named(request.form["board"]) if "board" in request.form else None
        reading = services().with_photo_reader(
            lambda: read_photo(decode_photo(upload), board=board)
        )
    except PegsightError as error:
        return failure_response(error, file=name, board=None)
    return jsonify(file=name, **reading_record(reading))


@blueprint.post("/solve")
def solve() -> dict[str, Any]:
    fields = json_fields()
    position = position_from_text(fields.get("position", str), fields.optional("board", str))
    goal = Goal.parse(position.board, fields.optional("goal", str))
    fewest_moves = fields.get("fewest_moves", bool, False)
    time_limit = fields.get("time_limit", float, DEFAULT_TIME_LIMIT)
    if not 0 < time_limit <= limits.MAX_SEARCH_SECONDS:
        raise bad_request(
            f'The field "time_limit" must be above 0 and at most {limits.MAX_SEARCH_SECONDS:g}.'
        )
    question = position, goal, fewest_moves, time_limit
    if is_quick(position, goal, fewest_moves=fewest_moves):
        return solution_record(solution_to(*question))
    priority = Priority.STUDY if fewest_moves or time_limit > DEFAULT_TIME_LIMIT else Priority.HINT
    return solution_record(services().search(solution_to, *question, priority=priority))
