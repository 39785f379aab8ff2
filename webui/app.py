"""The app factory."""

import mimetypes
from collections.abc import Callable

from flask import Flask, request

from companion.animals.referee.desk import Desk
from companion.live.session import LiveSession
from webui import animals, limits, pages, players, viewfinder
from webui.access import guard
from webui.animals import referee
from webui.compression import compress
from webui.failures import explain_failures
from webui.fields import check_body_size
from webui.language import speak_languages
from webui.live import blueprint as live_blueprint
from webui.services import Services
from webui.solitaire import coaching, contract, gallery, games, photos


def create_app(
    services: Services,
    *,
    access_key: Callable[[], str] | None = None,
    live: LiveSession | None = None,
    https_port: int | None = None,
) -> Flask:
    """The app. With an `access_key`, every route but /healthz asks for it."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_UPLOAD_BYTES
    app.config["ON_LAN"] = access_key is not None
    app.extensions["pegsight"] = services
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    speak_languages(app)
    guard(app, access_key, https_port)
    app.before_request(lambda: check_body_size(request.content_length or 0))
    app.after_request(compress)
    explain_failures(app)

    @app.get("/healthz")
    def healthz() -> dict[str, str]:
        return {"status": "ok"}

    solitaire = contract, gallery, games, coaching, photos
    for part in (pages, players, *solitaire, viewfinder, *animals.PARTS):
        app.register_blueprint(part.blueprint)
    app.register_blueprint(live_blueprint(live))
    app.register_blueprint(referee.blueprint(Desk(services.store), live))
    return app
