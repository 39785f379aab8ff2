"""The Animals pages."""

from flask import Blueprint, render_template

from companion.sheets.animal_faces import FACES, SIDE_COLOURS
from engine.animals.notation import format_army
from engine.animals.position import SPECIES
from engine.animals.rules import ARMY, MAX_QUIET_TURNS, MAX_STEPS, STANDARD
from webui.animals.matches import matches

blueprint = Blueprint("animals", __name__)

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
    rules = matches().get(game_id).game.game.rules
    return render_template("animals/game.html", game_id=game_id, rules=rules, **_ARTWORK)
