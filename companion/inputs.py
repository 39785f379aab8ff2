"""What users give as a position: rows, a puzzle's name, a text file or a photo."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.errors import PegsightError
from engine.solitaire.board import CUSTOM
from engine.solitaire.diagram import is_diagram, resembles_diagram
from engine.solitaire.position import Position
from engine.solitaire.puzzles import PUZZLES, find_puzzle
from engine.typed import MAX_TEXT_LENGTH

STANDARD_INPUT = "-"
TEXT_BYTES = 4 * MAX_TEXT_LENGTH + 8  # enough for the parsers to see that a text is too long
PHOTO_SUFFIXES = frozenset(
    [".jpg", ".jpeg", ".mpo", ".png", ".heic", ".heif", ".avif", ".webp", ".bmp", ".tif", ".tiff"]
)


def position_from_text(text: str, board: str | None = None) -> Position:
    """A literal position or a puzzle's name. Never opens a file, so a server may call it."""
    if not (puzzle := find_puzzle(text[:MAX_TEXT_LENGTH])):
        if re.fullmatch(r"[\w-]{1,40}", text) and not resembles_diagram(text):
            message = f"There is no puzzle {text!r}. Try one of {', '.join(PUZZLES)}."
            raise PegsightError("bad_position", message)
        return Position.parse(text, board)
    if board not in (None, CUSTOM, puzzle.position.board.name):
        message = f"The puzzle {puzzle.name} is played on the {puzzle.position.board.title} board."
        raise PegsightError("bad_board", message)
    return puzzle.position


def names_a_file(argument: str) -> bool:
    """A position wins over a file of the same name, and a slip in one is no missing file."""
    if is_diagram(argument) or find_puzzle(argument):
        return False
    if _exists(argument) or Path(argument).suffix.lower() in {".txt", *PHOTO_SUFFIXES}:
        return True
    return not resembles_diagram(argument) and not re.fullmatch(r"[\w-]{1,40}", argument)


def moves_text(argument: str) -> str:
    """Typed moves as they are, or the contents of the text file that is named."""
    if not argument or not (_exists(argument) or argument.lower().endswith(".txt")):
        return argument
    if (text := read_text(argument)) is None:
        raise PegsightError("bad_moves", f"{argument} is not a text file.")
    return text


def _exists(argument: str) -> bool:
    with suppress(OSError):  # too long for a name, for instance
        return argument == STANDARD_INPUT or Path(argument).exists()
    return False


def photos_in(argument: str) -> list[str]:
    """A folder's photos in the order of their names; anything else stands for itself."""
    with suppress(OSError, ValueError):
        paths = sorted(Path(argument).iterdir()) if argument else []
        photos = [p for p in paths if p.suffix.lower() in PHOTO_SUFFIXES and p.name[0] != "."]
        if photos:
            return list(map(str, photos))
    return [argument]


def read_text(name: str) -> str | None:
    """A text file's contents in any common encoding, or `None` if the file is not text."""
    with opened(name) as file:
        return text_in(file.read(TEXT_BYTES), name)


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """A file, a pipe or standard input, whose every failure becomes a message."""
    try:
        if name == STANDARD_INPUT:
            yield sys.stdin.buffer if sys.stdin else io.BytesIO()
        elif "\0" in name:
            raise FileNotFoundError
        elif Path(name).is_dir():
            raise PegsightError("not_found", f"The folder {name} holds no photos.")
        else:
            with Path(name).open("rb") as file:
                yield file
    except (FileNotFoundError, UnicodeEncodeError):
        raise PegsightError("not_found", f"There is no file {name[:200]}.") from None
    except OSError as error:
        raise PegsightError("unreadable", f"Cannot read {name[:200]}: {error.strerror}.") from None


def text_in(data: bytes, name: str) -> str | None:
    """What the first `TEXT_BYTES` of a file say, or `None` if it is not text."""
    if Path(name).suffix.lower() in PHOTO_SUFFIXES:
        return None
    text = _decoded(data)
    return None if re.search("[\x00-\x08\x0e-\x19]", text) else text


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
