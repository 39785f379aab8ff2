"""The Camera page: the preview, hands-free play, calibration, and boards to print."""

from flask import Blueprint, Response, render_template, request

from companion.live.profiles import MAX_NAME_LENGTH
from companion.live.session import LiveSession
from companion.sheets.board_sheet import CELL_SIZES
from companion.sheets.printing import SHEETS, print_sheet
from engine.errors import PegsightError
from webui.live.routes import add_routes

__all__ = ["blueprint"]


def blueprint(live: LiveSession | None) -> Blueprint:
    """Without a camera, the page says how to add one, and still prints."""
    pages = Blueprint("live", __name__)
    pages.record_once(lambda state: state.app.config.update(HAS_CAMERA=live is not None))

    @pages.get("/live")
    def page() -> str:
        return render_template(
            "live.html", sheets=SHEETS, sizes=CELL_SIZES, longest_name=MAX_NAME_LENGTH
        )

    @pages.get("/print/<name>.pdf")
    def sheet(name: str) -> Response:
        options = request.args
        pdf = print_sheet(name, options.get("paper", "a4"), options.get("cell"))
        headers = {"Content-Disposition": f"inline; filename=pegsight-{name}.pdf"}
        return Response(pdf, mimetype="application/pdf", headers=headers)

    def session() -> LiveSession:
        if live is None:
            raise PegsightError(
                "no_camera", "Start `pegsight serve` with --camera to use a camera."
            )
        return live

    add_routes(pages, session)
    return pages
