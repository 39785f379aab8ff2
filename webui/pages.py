"""The solitaire pages."""

from flask import Blueprint, current_app, render_template

from engine.solitaire.board import BOARDS
from samples import SAMPLES
from vision.grid import READABLE_BOARDS

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def home() -> str:
    return render_template("play.html", samples=SAMPLES, readable_boards=READABLE_BOARDS)


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> str:
    return home()  # the page fetches the game that its address names


@blueprint.get("/puzzles")
def puzzles() -> str:
    return render_template("puzzles.html", boards=BOARDS)


@blueprint.app_template_global()
def has_camera() -> bool:
    return bool(current_app.config.get("HAS_CAMERA"))
