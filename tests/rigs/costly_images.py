"""Small, valid image files that would cost a decoder gigabytes or minutes."""

import io
import struct
import zlib

from PIL import Image


def flat(kind: str, side: int, mode: str = "RGB", **options: object) -> bytes:
    file = io.BytesIO()
    Image.new(mode, (side, side), "grey").save(file, kind, **options)
    return file.getvalue()


def scan_per_component(side: int = 16_120) -> bytes:
    """A grey baseline JPEG whose three components come one after another."""

    def segment(marker: int, content: bytes) -> bytes:
        return struct.pack(">BBH", 0xFF, marker, len(content) + 2) + content

    one_code = b"\1" + bytes(16)  # a single bit, for "nothing more in this block"
    components = b"".join(bytes([number, 0x11, 0]) for number in (1, 2, 3))
    blocks = bytes((side // 8) ** 2 // 4 + 1)
    return b"".join(
        [
            b"\xff\xd8",
            segment(0xDB, b"\0" + b"\1" * 64),
            segment(0xC0, struct.pack(">BHHB", 8, side, side, 3) + components),
            segment(0xC4, b"\x00" + one_code + b"\x10" + one_code),
            *(segment(0xDA, bytes([1, number, 0, 0, 63, 0])) + blocks for number in (1, 2, 3)),
            b"\xff\xd9",
        ]
    )


def thousands_of_scans(side: int = 1000) -> bytes:
    data = flat("JPEG", side, "L", progressive=True)
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 5000 + data[-2:]


def huge_tile() -> bytes:
    """A grey TIFF of 200 × 200 in one tile of 32,768 × 32,768. Only its first rows are there."""
    tile = zlib.compress(bytes(2**20))
    tags = {256: 200, 257: 200, 258: 8, 259: 8, 262: 1, 322: 2**15, 323: 2**15, 324: 8}
    tags[325] = len(tile)
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    directory = struct.pack("<H", len(tags)) + entries + bytes(4)
    return b"II*\0" + struct.pack("<I", 8 + len(tile)) + tile + directory
