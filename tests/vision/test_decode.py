import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from engine.errors import PegsightError
from tests.vision.scenes import SAMPLE
from vision import decode
from vision.decode import decode_photo, load_photo
from vision.reader import read_photo

COINS = SAMPLE["coins"]
UNDOING = {
    1: None,
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.fixture(scope="module")
def clean():
    with Image.open(COINS.path) as image:
        return image.convert("RGB")


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def stored_sideways(image, orientation, kind="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    turned = image if UNDOING[orientation] is None else image.transpose(UNDOING[orientation])
    return saved(turned, kind, exif=exif.tobytes())


def refusal_of(data):
    with pytest.raises(PegsightError) as caught:
        decode_photo(data)
    return caught.value.code


def with_clear_border(image):
    image = image.convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 20, image.height))
    return image


FORMS = {
    "progressive": lambda image: saved(image, "JPEG", progressive=True),
    "cmyk": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "grey": lambda image: saved(image.convert("L"), "JPEG"),
    "mpo": lambda image: saved(image, "MPO", save_all=True, append_images=[ImageOps.flip(image)]),
    "motion": lambda image: saved(image, "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(range(256)) * 99,
    "bad exif": lambda image: saved(image, "JPEG", exif=b"Exif\0\0nonsense"),
    "heic": lambda image: saved(image, "HEIF", enc_params={"preset": "ultrafast"}),
    "alpha": lambda image: saved(with_clear_border(image), "PNG"),
    "palette": lambda image: saved(image.quantize(), "PNG"),
    "16 bits": lambda image: saved(
        Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257), "PNG"
    ),
    "webp": lambda image: saved(image, "WEBP"),
    "avif": lambda image: saved(image, "AVIF", speed=10),
    "small": lambda image: saved(image.resize((267, 200)), "PNG"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_file_reads_like_the_clean_one(clean, form):
    assert tuple(read_photo(decode_photo(FORMS[form](clean))).position.rows) == COINS.rows


@pytest.mark.parametrize(
    ("kind", "orientation"),
    [
        *(("JPEG", n) for n in UNDOING),
        ("PNG", 6),
        ("WEBP", 8),
        ("TIFF", 6),
        ("HEIF", 6),
        ("AVIF", 6),
    ],
)
def test_exif_orientation_is_applied_once(clean, kind, orientation):
    small = clean.resize((160, 120))
    photo = decode_photo(stored_sideways(small, orientation, kind))
    assert photo.size == (160, 120)
    assert abs(photo.pixels[..., ::-1] - np.asarray(small, int)).mean() < 5


def test_centres_are_in_pixels_of_the_full_upright_photo(clean):
    large = decode_photo(stored_sideways(clean.resize((4480, 3360)), 6))
    assert large.size == (4480, 3360)
    assert max(large.pixels.shape) <= 2240
    expected = read_photo(load_photo(COINS.path)).grid
    assert abs(read_photo(large).grid.centres / 7 - expected.centres).max() < 0.1 * expected.pitch


@pytest.mark.slow
def test_a_200_megapixel_jpeg_is_read(clean):
    photo = decode_photo(saved(clean.convert("L").resize((16320, 12240), 2), "JPEG"))
    assert photo.size == (16320, 12240)
    assert tuple(read_photo(photo).position.rows) == COINS.rows


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_cut_file_is_refused(clean, kind):
    data = saved(clean.resize((240, 180)), kind)
    assert refusal_of(data[: len(data) // 2]) == "bad_image"


@pytest.mark.parametrize("data", [b"", b"a shopping list", b"%!PS-Adobe-3.0 EPSF-3.0\n"])
def test_what_is_no_image_is_refused(data):
    assert refusal_of(data) == "bad_image"


@pytest.mark.parametrize("side", [9_000, 20_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(clean, side):
    data = saved(clean, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    claimed = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    assert refusal_of(claimed) == "too_large"


def test_too_many_bytes_and_too_few_pixels_are_refused(clean):
    assert refusal_of(bytes(decode.MAX_FILE_BYTES + 1)) == "too_large"
    assert refusal_of(saved(clean.resize((64, 48)), "PNG")) == "too_small"


def test_a_file_is_known_by_its_content(tmp_path):
    (path := tmp_path / "brädé.txt").write_bytes(COINS.path.read_bytes())
    assert load_photo(path).size == (640, 480)


@pytest.mark.parametrize(("name", "code"), [("gone.jpg", "not_found"), ("", "unreadable")])
def test_a_path_that_is_no_file_is_named(tmp_path, name, code):
    with pytest.raises(PegsightError, match=tmp_path.name) as caught:
        load_photo(tmp_path / name)
    assert caught.value.code == code
