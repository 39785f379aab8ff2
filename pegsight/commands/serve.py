"""`pegsight serve`: the page and the JSON API."""

import signal
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from pegsight.commands.pair import show_pairing
from pegsight.terminal import say
from webui.pairing import DEFAULT_PORT, load_pairing, save_pairing

if TYPE_CHECKING:
    from companion.storage.store import Store
    from webui.worker import Worker


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port to listen on; 0 takes any free one.",
)
@click.option("--lan", is_flag=True, help="Let phones on your network in, with an access key.")
@click.option(
    "--camera",
    metavar="SOURCE",
    help="Watch the board through auto, pi, usb, a device's number or path, or a video.",
)
@click.option("--profile", metavar="NAME", help="A profile from `pegsight calibrate`.")
def command(port: int, lan: bool, camera: str | None, profile: str | None) -> None:
    """Serve the page, until Ctrl-C.

    \b
    Examples:
      pegsight serve                       for this computer alone
      pegsight serve --lan                 for your phone too: scan the code that it prints
      pegsight serve --lan --camera pi     with a camera over the board, for hands-free play
    """
    from companion.live.session import LiveSession
    from webui.app import create_app
    from webui.server import listen
    from webui.services import Services

    pairing = load_pairing() if lan else None
    with ExitStack() as running:
        services = running.enter_context(closing(Services(_open_store())))
        session = LiveSession(services.store, camera, profile) if camera or profile else None
        access_key = (lambda: load_pairing().key) if lan else None
        app = create_app(services, access_key=access_key, live=session)
        server = listen(app, "0.0.0.0" if lan else "127.0.0.1", port)
        port = int(server.getsockname()[1])
        _stop_on_signals(services.worker)
        services.warm_up()
        if session and (problem := running.enter_context(session).feed.first_problem()):
            _warn(problem.message)

        if pairing:
            if pairing.port != port:
                pairing = save_pairing(replace(pairing, port=port))
            show_pairing(pairing)
        else:
            say(f"Pegsight is at http://127.0.0.1:{port}/", "bold")
            say("To use it from a phone, start it with --lan.")
        say("Press Ctrl-C to stop.")
        server.run()


def _open_store() -> "Store":
    from companion.storage.home import data_folder
    from companion.storage.store import open_or_set_aside

    store, damaged = open_or_set_aside(data_folder() / "games.sqlite")
    if damaged:
        _warn(f"The saved games were damaged. That file is kept as {damaged}; a new one was begun.")
    return store


def _warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def _stop_on_signals(worker: "Worker") -> None:
    def stop(*_: object) -> None:
        worker.close()  # first, so that no request is left waiting for a search
        sys.exit(0)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
