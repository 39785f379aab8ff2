"""The app in its web worker, which app-worker.js hands one request at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec
from flask import Flask, Response
from werkzeug.test import EnvironBuilder

from basics.errors import PegsightError
from basics.home import cache_folder, store_path
from basics.messages import msg
from companion.languages.catalogue import languages
from companion.storage.store import Store
from samples import SAMPLES
from vision.board.reader import read_photo
from vision.image.decode import load_photo
from webui.api.failures import failure_response
from webui.app import bare_app, give_services
from webui.browser.jobs import BrowserJobs, Unfinished, WebWorker
from webui.host import About
from webui.services import Services

T = TypeVar("T")

Reply = tuple[int, list[tuple[str, str]], bytes]


@dataclass(frozen=True)
class BrowserHost:
    store: Store
    about: About
    jobs: BrowserJobs
    long_jobs: None = None
    fixed_camera: None = None

    def with_photo_reader(self, work: Callable[[], T]) -> T:
        return work()

    def close(self) -> None:
        self.store.close()


@cache
def prepare() -> Flask:
    """What a snapshot should hold: all that is slow to make, and the same at every start."""
    languages()
    (app := bare_app()).url_map.update()
    return app


class Site:
    """It is closed, and opened anew, whenever changes that could not be stored are undone."""

    def __init__(self, about: str, worker: WebWorker) -> None:
        self._about = msgspec.json.decode(about, type=About)
        self._jobs = BrowserJobs(worker)
        self._opened: tuple[BrowserHost, Flask] | None = None

    def answer(self, request: Any) -> Reply | None:
        """None while it waits for a job: it is then to be asked again."""
        try:
            return _reply(Response.from_app(self._app(), _environ(request), buffered=True))
        except Unfinished:
            return None

    def refuse_unsaved(self, request: Any) -> Reply:
        message = msg("This device could not save that. Free some space and try again.")
        with self._app().request_context(_environ(request)):
            return _reply(failure_response(PegsightError("disk_full", message)))

    def warm_up_reader(self) -> None:
        read_photo(load_photo(SAMPLES[0].path))

    def close(self) -> None:
        if self._opened:
            self._opened[0].close()
        self._opened = None

    def _app(self) -> Flask:
        if self._opened is None:
            store = Store(store_path(), copies=False)
            services = Services(host := BrowserHost(store, self._about, self._jobs))
            self._opened = host, give_services(prepare(), services)
            if not any(cache_folder().rglob("*.table")):
                services.warm_up()
        return self._opened[1]


def _environ(request: Any) -> Any:
    path, _, query = request.url.partition("?")
    headers = [(name, value) for name, value in request.headers]
    builder = EnvironBuilder(
        f"/{path}", None, query, request.method, headers=headers, data=request.body.to_bytes()
    )
    return builder.get_environ()


def _reply(response: Any) -> Reply:
    return response.status_code, list(response.headers), response.get_data()
