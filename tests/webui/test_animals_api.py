import io

import cv2
import pytest

from engine.animals.notation import EXAMPLE_POSITION, format_position
from training.animal_photos import photograph

GAMES = "/api/animals/games"


def new_game(client, **fields):
    response = client.post(GAMES, json=fields)
    assert response.status_code == 201
    return f"{GAMES}/{response.json['id']}"


def test_a_game_from_the_first_step_to_its_deletion(client):
    route = new_game(client, position=EXAMPLE_POSITION)
    game = client.post(f"{route}/steps", json={"turn": "b3-c2xc1", "revision": 1}).json
    assert game["position"] == "blue 1a3 1c3 3b2 1c1; red 2a1 1b1; red to play"
    assert (game["turns"], game["strength"]) == (["b3-c2xc1"], {"red": 3, "blue": 6})
    assert client.get(route).json == game
    assert client.post(f"{route}/undo").json["position"] == EXAMPLE_POSITION
    assert [each["id"] for each in client.get(GAMES).json["games"]] == [game["id"]]
    client.delete(route)
    assert client.get(route).status_code == 404


def test_settings_reach_the_game(client):
    game = client.get(new_game(client, red_army="9", blue_army="2x1", steps=1, quiet_turns=5)).json
    assert game["position"] == "blue 1g8 1h8; red 9a1; red to play"
    assert (game["steps_left"], game["quiet_turns_left"]) == (1, 5)


def test_a_refused_capture_shows_its_sums_and_changes_nothing(client):
    route = new_game(client, position=EXAMPLE_POSITION)
    response = client.post(f"{route}/steps", json={"turn": "a3-a2, b2xb1"})
    assert (response.status_code, response.json["error"]["code"]) == (422, "illegal_turn")
    assert "3 + 1 = 4 does not beat defence 2 + 1 + 1 = 4" in response.json["error"]["message"]
    assert client.get(route).json["revision"] == 1


def test_a_second_phone_with_an_old_view_cannot_move(client):
    route = new_game(client)
    client.post(f"{route}/steps", json={"turn": "a2-a3", "revision": 1})
    assert client.post(f"{route}/steps", json={"turn": "b2-b3", "revision": 1}).status_code == 409


def test_the_computer_replies_once_and_gives_hints(client):
    route = new_game(client, position="blue 1c4 4h8; red 2a1 1g7; blue to play", level="hard")
    assert client.get(f"{route}/hint").json["error"]["code"] == "illegal_turn"
    assert client.post(f"{route}/reply").json["last"]["captures"] == ["g7"]
    assert client.post(f"{route}/reply").json["error"]["code"] == "illegal_turn"
    hint = client.get(f"{route}/hint").json
    assert client.post(f"{route}/steps", json={"turn": hint["turn"]}).status_code == 200


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"position": "/etc/hostname"}, "bad_position"),
        ({"position": "red 1a1; red to play"}, "illegal_turn"),
        ({"position": 7}, "bad_request"),
        ({"level": "<b>"}, "bad_request"),
        ({"computer": "red"}, "bad_request"),
        ({"steps": 10**30}, "bad_setting"),
        ({"red_army": "99x9"}, "bad_setting"),
    ],
)
def test_a_bad_set_up_is_refused(client, fields, code):
    response = client.post(GAMES, json=fields)
    assert (response.status_code // 100, response.json["error"]["code"]) == (4, code)
    assert client.get(GAMES).json["games"] == []


def test_a_photo_is_read(client):
    shot = photograph(2)
    upload = io.BytesIO(cv2.imencode(".jpg", shot.pixels)[1]), "board.jpg"
    reading = client.post("/api/animals/read", data={"photo": upload}).json
    assert (reading["position"], reading["unsure"]) == (format_position(shot.position), [])
    assert client.get(f"/api/photos/{reading['photo']}").mimetype == "image/jpeg"


def test_undo_takes_back_a_whole_turn_unless_asked_for_a_step(client):
    route = new_game(client, position=EXAMPLE_POSITION)
    client.post(f"{route}/steps", json={"turn": "b3-c2xc1"})
    assert client.post(f"{route}/undo", json={"step": True}).json["begun"] == "b3-c2"
    assert client.post(f"{route}/redo").json["turns"] == ["b3-c2xc1"]
    assert client.post(f"{route}/undo").json["position"] == EXAMPLE_POSITION


def test_a_question_about_an_empty_square_is_refused(client):
    route = new_game(client, position=EXAMPLE_POSITION)
    assert client.get(f"{route}/can-take?attacker=b3&target=c1").json["can_take"]
    for query in ("attacker=b3&target=h8", "attacker=b3&target=z9", "attacker=b3"):
        assert client.get(f"{route}/can-take?{query}").status_code in (400, 422)


def test_a_puzzle_defends_itself_ends_on_time_and_is_not_listed(client):
    route = new_game(client, puzzle="corner-1")
    client.post(f"{route}/steps", json={"turn": "e4-d5", "end": True})
    client.post(f"{route}/reply")
    assert client.get(f"{route}/hint").json["error"]["code"] == "lost"
    game = client.post(f"{route}/steps", json={"turn": "d5-d4", "end": True}).json
    assert (game["over"], game["puzzle"]["solved"]) == (True, False)
    assert client.post(f"{route}/reply").json["error"]["code"] == "illegal_turn"
    assert client.get(GAMES).json["games"] == []
