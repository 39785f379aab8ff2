"""The solitaire pages, and the navigation that all pages share."""

from flask import Blueprint, current_app

blueprint = Blueprint("pages", __name__)

_SECTIONS = (
    ("Play", "pages.home", "board"),
    ("Puzzles", "pages.puzzles", "puzzle"),
    ("Camera", "live.page", "video"),
    ("Animals", "animals.page", "paw"),
)


@blueprint.app_template_global()
def sections() -> list[tuple[str, str, str]]:
    """The title, endpoint and icon of each part that this app serves."""
    return [section for section in _SECTIONS if section[1] in current_app.view_functions]


@blueprint.app_template_global()
def has_camera() -> bool:
    return bool(current_app.config.get("HAS_CAMERA"))
