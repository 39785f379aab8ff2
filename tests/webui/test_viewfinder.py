"""The aiming guide, on rendered pictures."""

import io

import cv2
import pytest

from training.videos import Table


def board_from(tilt):
    table = Table(0, (800, 450), tilts=(tilt, tilt))
    return table.picture(table.start.pieces)


def aim(client, pixels):
    jpeg = io.BytesIO(cv2.imencode(".jpg", pixels)[1].tobytes())
    return client.post("/api/aim", data={"photo": (jpeg, "frame.jpg")}).json


def test_a_good_view_gives_the_cells(client):
    answer = aim(client, board_from(40))
    assert (answer["aim"], answer["board"]) == (None, "english")
    assert (len(answer["centres"]), len(answer["pieces"])) == (33, 32)


@pytest.mark.parametrize(
    ("tilt", "spoil", "code"),
    [
        (62, lambda pixels: pixels, "too_steep"),
        (40, lambda pixels: pixels[:, :470], "cut_off"),
        (40, lambda pixels: pixels // 30, "too_dark"),
        (40, lambda pixels: cv2.resize(pixels, None, fx=0.42, fy=0.42), "too_far"),
    ],
)
@pytest.mark.slow
def test_what_is_wrong_is_named(client, tilt, spoil, code):
    assert aim(client, spoil(board_from(tilt)))["aim"] == code
