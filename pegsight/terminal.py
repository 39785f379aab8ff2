"""How commands speak: JSON lines for scripts, text and progress bars for people.

rich is imported on first use, because scripts that ask for JSON should not wait for it.
"""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

EXIT_UNSOLVED = 1
EXIT_UNREADABLE = 3
EXIT_INTERRUPTED = 130

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, a line per answer.")


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)


def console(*, stderr: bool = False) -> "Console":
    """A console on which users' text stays text: no markup, emoji codes or guessed colours."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(text: "RenderableType" = "", style: str | None = None) -> None:
    console().print(text, style=style)


def complain(message: str) -> None:
    """One line on standard error."""
    click.echo(f"Error: {printable(message)}", err=True)


def printable(text: str) -> str:
    """The text without the line breaks and escape codes that a file's name can hold."""
    return "".join(character if character.isprintable() else "?" for character in text)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function of the fraction done; below 1 it shows a bar, on a terminal only."""
    with ExitStack() as showing:
        update: Callable[[float], None] | None = None

        def report(done: float) -> None:
            nonlocal update
            if done >= 1:
                showing.close()
                update = None
            elif sys.stderr.isatty():
                update = update or showing.enter_context(_bar(label, done))
                update(done)

        yield report


@contextmanager
def _bar(label: str, done: float) -> Iterator[Callable[[float], None]]:
    from rich.progress import BarColumn, Progress

    columns = "{task.description}", BarColumn(), "{task.percentage:3.0f}%"
    bar = Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)
    bar.update(task, completed=done)
    with bar:
        yield lambda done: bar.update(task, completed=done)
