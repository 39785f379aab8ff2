"""What the Animals commands share: their options, and one answer per input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import click

from companion.animals.inputs import Amendments, Seen, from_argument, from_camera, is_file
from companion.inputs import photos_in
from companion.records import Record, error_record
from engine.animals.notation import parse_correction
from engine.animals.position import COLUMNS, SIDES, SIZE, SQUARE_NAMES, Position, Side
from engine.animals.rules import MAX_STEPS, STANDARD
from engine.errors import PegsightError
from pegsight.terminal import EXIT_UNREADABLE, complain, print_json, printable, say

if TYPE_CHECKING:
    from rich.text import Text

POSITION_HELP = (
    'A POSITION is text such as "blue 1a3 3b2; red 2a1 1b1; blue to play" (strength, then square), '
    "the word start, a text file, or a photo of the printed tokens."
)
COLOURS = {Side.RED: "bright_red", Side.BLUE: "bright_blue"}


@dataclass(frozen=True)
class Answer:
    records: Sequence[Record]
    position: Position  # the board to draw
    text: str


def parsed_by(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """A click type, for which a bad value is wrong usage."""

    @wraps(parse)
    def convert(text: str) -> Any:
        try:
            return parse(text)
        except PegsightError as error:
            raise click.BadParameter(error.message) from error

    return convert


steps_option = click.option(
    "--steps",
    type=click.IntRange(1, MAX_STEPS),
    default=STANDARD.steps,
    show_default=True,
    help="The most steps in a turn.",
)


def amendment_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --to-play and --set, which the command receives as `amendments`."""

    @click.option(
        "--to-play",
        type=click.Choice(list(SIDES), case_sensitive=False),
        help="Whose turn it is. For a photo, red unless you say.",
    )
    @click.option(
        "--set",
        "corrections",
        metavar="SQUARE=ANIMAL",
        type=parsed_by(parse_correction),
        multiple=True,
        help="Correct a square: c3=red2, c3=blue1 or c3=empty. May be repeated.",
    )
    @wraps(command)
    def amended(to_play: str | None, corrections: Any, **others: Any) -> None:
        command(amendments=Amendments(SIDES.get(to_play or ""), dict(corrections)), **others)

    return amended


def answer_each(
    arguments: Sequence[str],
    amendments: Amendments,
    answer: Callable[[Position], Answer],
    as_json: bool,
    camera: str | None = None,
) -> None:
    """Print the answers in order. An input that fails gets its line, and the rest go on."""
    inputs = _inputs(arguments, camera)
    status = 0
    for file, load in inputs:
        source: Record = {"file": file} if file else {}
        try:
            seen = amendments.applied_to(load())
            result = answer(seen.position)
        except PegsightError as error:
            status = EXIT_UNREADABLE
            if as_json:
                print_json(source | {"position": None} | error_record(error))
            else:
                complain(f"{file}: {error}" if file and file not in error.message else str(error))
            continue
        unsure = [SQUARE_NAMES[square] for square in sorted(seen.unsure)]
        if not as_json:
            _show(file if len(inputs) > 1 else None, result, unsure)
            continue
        if file or camera is not None:
            source["unsure"] = unsure
        for record in result.records:
            print_json(source | record)
    raise click.exceptions.Exit(status)


def _inputs(
    arguments: Sequence[str], camera: str | None
) -> list[tuple[str | None, Callable[[], Seen]]]:
    """Each input's file name, if it has one, and the way to read it."""
    if bool(arguments) == (camera is not None):
        raise click.UsageError("Give either a position or photo, or --camera.")
    if camera is not None:
        return [(None, partial(from_camera, camera))]
    listed = [one for each in arguments for one in (photos_in(each) if is_file(each) else [each])]
    return [(one if is_file(one) else None, partial(from_argument, one)) for one in listed]


def _show(title: str | None, answer: Answer, unsure: list[str]) -> None:
    if title:
        say(printable(title), "bold")
    say(_draw(answer.position, unsure))
    say(answer.text)
    if unsure:
        say(
            f"This answer depends on squares that I am unsure of: {', '.join(unsure)}. "
            f"If one is wrong, correct it with, say, --set {unsure[0]}=red1",
            "yellow",
        )


def _draw(position: Position, unsure: list[str]) -> "Text":
    from rich.text import Text

    text = Text()
    for square, animal in enumerate(position.board):
        name, side = SQUARE_NAMES[square], Side.of(animal)
        if square % SIZE == 0:
            text.append(f"{name[1]} |", "dim")
        word = f"{side.word[0]}{abs(animal)}" if animal else " ."
        text.append(f" {word}", f"bold {COLOURS[side]}" if animal else "dim")
        text.append("?" if name in unsure else " ", "yellow")
        if square % SIZE == SIZE - 1:
            text.rstrip()
            text.append("\n")
    return text.append("     " + "   ".join(COLUMNS), "dim")
