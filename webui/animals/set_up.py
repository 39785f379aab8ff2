"""Where a game starts: armies in line, a typed position, or a photo of the printed tokens."""

from flask import Blueprint, request

from companion.animals.records import (
    position_record,
    reading_record,
)
from companion.records import Record
from engine.animals.notation import format_army, parse_army, parse_position
from engine.animals.position import SIDES, Position
from engine.animals.rules import ARMY, line_up
from vision.animals.reader import jpeg_from_above, read_tokens
from vision.decode import decode_photo
from webui.fields import Fields, json_fields, uploaded_photo
from webui.services import services

blueprint = Blueprint("animal_set_up", __name__, url_prefix="/api/animals")


@blueprint.post("/position")
def position() -> Record:
    return position_record(requested_start(json_fields()))


@blueprint.post("/read")
def read() -> Record:
    upload, store = uploaded_photo(), services().store
    to_play = SIDES[Fields(request.form).choice("to_play", SIDES, "red")]

    def read_upload() -> Record:
        photo = decode_photo(upload)
        reading = read_tokens(photo)
        kept = store.keep_photo(jpeg_from_above(photo, reading))
        return {**reading_record(reading, to_play), "photo": kept}

    return services().with_photo_reader(read_upload)


def requested_start(fields: Fields) -> Position:
    if "position" in fields:
        return parse_position(fields.get("position", str))
    red, blue = (fields.get(name, str, format_army(ARMY)) for name in ("red_army", "blue_army"))
    return line_up(parse_army(red), parse_army(blue))
