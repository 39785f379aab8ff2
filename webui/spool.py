"""Large uploads wait on the disk. When that is full, waitress would hang up without a word."""

import io
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from engine.errors import PegsightError


def no_room() -> PegsightError:
    return PegsightError(
        "disk_full", "The disk has no room for the upload. Free some space and try again."
    )


class _LostBody(io.RawIOBase):
    """Takes the rest of an upload and drops it, then tells the view that reads it why."""

    def append(self, data: bytes) -> None:
        pass

    def __len__(self) -> int:
        return 1  # an empty body would not be read

    def getfile(self) -> io.RawIOBase:
        return self

    def readinto(self, buffer: Any) -> int:
        raise no_room()


class _Parser(HTTPRequestParser):
    def received(self, data: bytes) -> int:
        try:
            return super().received(data)
        except OSError:
            receiver: Any = self.body_rcv
            with suppress(OSError):
                receiver.buf.close()
            receiver.buf = _LostBody()
            return super().received(data)


class Channel(HTTPChannel):
    parser_class = _Parser
