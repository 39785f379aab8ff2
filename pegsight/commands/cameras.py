"""`pegsight cameras`"""

from dataclasses import asdict

import click

from pegsight.terminal import complain, json_option, print_json, printable, say


@click.command("cameras")
@json_option
def command(as_json: bool) -> None:
    """List the cameras that are attached, each with what to give to --camera."""
    from vision.cameras.sources import attached_cameras

    attached, problem = attached_cameras()
    if problem:
        complain(problem.message)
    for camera in attached:
        if as_json:
            print_json(asdict(camera))
        else:
            say(printable(camera.name), "bold")
            say(f"  --camera {printable(camera.source)}")
            if camera.note:
                say(f"  {camera.note}", "yellow")
    if not attached and not as_json:
        say("No camera was found. `pegsight doctor` says what to check.")
