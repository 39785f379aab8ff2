"""The Animals pages, and their routes under /api/animals."""

from collections.abc import Callable

from flask import Blueprint, render_template, request

from companion.animals.match import Computer, Match
from companion.animals.records import (
    match_record,
    position_record,
    reading_record,
    steps_record,
    summary_record,
)
from companion.animals.saved_matches import saved_matches
from companion.records import Record
from companion.sheets.animal_faces import FACES, SIDE_COLOURS
from companion.storage.repository import Repository, Saved
from engine.animals.game import Game
from engine.animals.notation import format_army, parse_army, parse_position, parse_turn
from engine.animals.players import LEVELS
from engine.animals.position import SIDES, SPECIES, Position
from engine.animals.rules import ARMY, MAX_QUIET_TURNS, MAX_STEPS, STANDARD, Rules, line_up
from vision.animals.reader import jpeg_from_above, read_tokens
from vision.decode import decode_photo
from webui.fields import Fields, json_fields, page_number, uploaded_photo
from webui.services import services
from webui.worker import Priority

blueprint = Blueprint("animals", __name__)

_LISTED_GAMES = 12
_ARTWORK = {"faces": FACES, "species": SPECIES, "colours": SIDE_COLOURS}


@blueprint.get("/animals")
def page() -> str:
    return render_template(
        "animals/set-up.html",
        army=format_army(ARMY),
        rules=STANDARD,
        max_steps=MAX_STEPS,
        max_quiet_turns=MAX_QUIET_TURNS,
        **_ARTWORK,
    )


@blueprint.get("/animals/<game_id>")
def game_page(game_id: str) -> str:
    rules = _matches().get(game_id).game.game.rules
    return render_template("animals/game.html", game_id=game_id, rules=rules, **_ARTWORK)


@blueprint.post("/api/animals/position")
def position() -> Record:
    return position_record(_start(json_fields()))


@blueprint.post("/api/animals/read")
def read() -> Record:
    upload, store = uploaded_photo(), services().store
    to_play = SIDES[Fields(request.form).choice("to_play", SIDES, "red")]

    def read_upload() -> Record:
        photo = decode_photo(upload)
        reading = read_tokens(photo)
        kept = store.keep_photo(jpeg_from_above(photo, reading))
        return {**reading_record(reading, to_play), "photo": kept}

    return services().with_photo_reader(read_upload)


@blueprint.get("/api/animals/games")
def games() -> Record:
    page = _matches().page(_LISTED_GAMES, page_number())
    return {"games": [_record(each, summary_record) for each in page.games], "more": page.more}


@blueprint.post("/api/animals/games")
def create() -> tuple[Record, int]:
    fields = json_fields()
    rules = Rules(
        fields.get("steps", int, STANDARD.steps),
        fields.get("quiet_turns", int, STANDARD.quiet_turns),
    )
    game = Game.start(_start(fields), rules)
    game.require_unfinished()
    computer = None
    if "level" in fields or "computer" in fields:
        side = SIDES[fields.choice("computer", SIDES, "blue")]
        computer = Computer(side, fields.choice("level", LEVELS))
    return _record(_matches().create(Match(game, computer))), 201


@blueprint.get("/api/animals/games/<game_id>")
def game(game_id: str) -> Record:
    return _record(_matches().get(game_id))


@blueprint.delete("/api/animals/games/<game_id>")
def delete(game_id: str) -> Record:
    _matches().delete(game_id)
    return {}


@blueprint.post("/api/animals/games/<game_id>/steps")
def step(game_id: str) -> Record:
    fields = json_fields()
    end = fields.get("end", bool, False)
    steps = () if end and "turn" not in fields else parse_turn(fields.get("turn", str))
    return _change(game_id, lambda match: match.step(steps, end=end))


@blueprint.post("/api/animals/games/<game_id>/undo")
def undo(game_id: str) -> Record:
    return _change(game_id, Match.undo)


@blueprint.post("/api/animals/games/<game_id>/reply")
def reply(game_id: str) -> Record:
    return _change(
        game_id, lambda match: services().search(Match.reply, match, priority=Priority.REPLY)
    )


@blueprint.get("/api/animals/games/<game_id>/hint")
def hint(game_id: str) -> Record:
    saved = _matches().get(game_id)
    steps = services().search(Match.hint, saved.game, priority=Priority.REPLY)
    return {**steps_record(saved.game.position, steps), "revision": saved.revision}


def _matches() -> Repository[Match]:
    return saved_matches(services().store)


def _start(fields: Fields) -> Position:
    if "position" in fields:
        return parse_position(fields.get("position", str))
    red, blue = (fields.get(name, str, format_army(ARMY)) for name in ("red_army", "blue_army"))
    return line_up(parse_army(red), parse_army(blue))


def _change(game_id: str, change: Callable[[Match], Match]) -> Record:
    return _record(_matches().change(game_id, change, json_fields().optional("revision", int)))


def _record(saved: Saved[Match], details: Callable[[Match], Record] = match_record) -> Record:
    identity = {"id": saved.id, "revision": saved.revision, "updated": saved.updated}
    return {**identity, **details(saved.game)}
