"""Seeded mutations of a good JSON body, for every route that takes one."""

import json
import random
from collections.abc import Callable, Iterator
from typing import Any

from engine.animals.notation import format_army
from engine.animals.rules import ARMY
from tests.rigs.serving import Answer

Send = Callable[[str, str, bytes], Answer]

_GAME, _MATCH = "/api/games/<game_id>", "/api/animals/games/<game_id>"
_GRID = {"board": "english", "corners": [[250, 90], [370, 90], [370, 400], [250, 400]]}
_TOY = {"name": "<b>zebra", "strength": 2, "picture": "toy-0123456789ab"}
# Small positions, so that the time goes on parsing and not on searches.
REQUESTS: tuple[tuple[str, str, dict[str, Any]], ...] = (
    ("POST", "/api/solve", {"position": "./oo/ooo/oooo/ooooo", "goal": "1", "time_limit": 1}),
    ("POST", "/api/solve", {"position": "oo./.o.", "board": "custom", "fewest_moves": True}),
    ("POST", "/api/games", {"position": "latin-cross", "goal": "centre", "moves": "45-25, 43-45"}),
    ("POST", "/api/coach", {"position": "latin-cross"}),
    ("POST", "/api/check", {"position": "latin-cross", "moves": "45-25, 43-45"}),
    ("POST", "/api/games", {"copy": "<game_id>"}),
    ("POST", "/api/games", {"photo": "<photo_id>", **_GRID}),
    ("PATCH", _GAME, {"moves": "45-25"}),
    ("PATCH", _GAME, {"at": 0, "revision": 1}),
    ("PATCH", _GAME, {"cells": {"45": True, "13": False}}),
    ("PATCH", _GAME, {"confirm": True}),
    ("PATCH", _GAME, {"place": 0}),
    ("PATCH", _GAME, {"node": 0}),
    ("PATCH", _GAME, {"play_on": True}),
    ("PATCH", _GAME, {"put_right": True}),
    ("POST", "/api/games", {"game": "Start: 45 46 Moves: * 46-44? (45-47) edit[13 14]"}),
    ("POST", f"{_GAME}/check", {"moves": "45-25, 43-45"}),
    ("PATCH", _GAME, {"turn": 1}),
    ("PATCH", _GAME, {"goal": "47"}),
    ("POST", f"{_GAME}/photo", {"sample": "latin-cross", "set_up": True}),
    ("POST", f"{_GAME}/solution", {"shortest": True}),
    ("DELETE", f"{_GAME}/solution", {"revision": 1}),
    ("POST", f"{_GAME}/solution", {"traditional": True}),
    ("POST", "/api/games", {"position": "latin-cross", "resume": True}),
    ("POST", "/api/players", {"name": "<b>Masha"}),
    ("PUT", "/api/players/current", {"id": ""}),
    ("PATCH", "/api/players", {"id": "", "name": "<b>Petya"}),
    ("DELETE", "/api/players", {"id": "0123abcd"}),
    ("POST", "/api/animals/position", {"position": "<animals>"}),
    ("POST", "/api/animals/position", {"red_army": "<army>", "blue_army": "<army>"}),
    ("POST", "/api/animals/games", {"steps": 2, "quiet_turns": 9, "level": "easy"}),
    ("POST", "/api/animals/games", {"position": "<animals>", "computer": "red", "level": "easy"}),
    ("POST", "/api/animals/games", {"position": "<animals>", "toys": {"a1": _TOY}}),
    ("POST", "/api/animals/games", {"red_saved": "<army_id>", "blue_army": "<army>"}),
    ("POST", "/api/animals/games", {"puzzle": "pack-1"}),
    ("POST", "/api/animals/position", {"preset": "quick"}),
    ("POST", "/api/animals/fairness", {"red_army": "3", "blue_army": "2", "quiet_turns": 2}),
    ("POST", "/api/animals/armies", {"name": "Farm", "toys": [_TOY]}),
    ("PUT", "/api/animals/armies/<army_id>", {"toys": [_TOY], "revision": 1}),
    ("POST", f"{_MATCH}/steps", {"turn": "b2-a3", "end": True}),
    ("POST", f"{_MATCH}/undo", {"revision": 2, "step": True}),
    ("POST", f"{_MATCH}/redo", {"revision": 3}),
    ("POST", f"{_MATCH}/reply", {"revision": 2}),
    ("POST", f"{_MATCH}/referee/choice", {"look": "0123abcd", "choice": 0}),
    ("POST", f"{_MATCH}/referee/who-is-who", {"look": "0123abcd", "quarters": 1}),
    ("POST", f"{_MATCH}/referee/confirm", {"look": "0123abcd", "placing": {"a1": "a3"}}),
    ("POST", "/api/live/correct", {"cell": "44", "occupied": True}),
    ("POST", "/api/live/sender", {"sender": "phone", "state": "still"}),
    ("POST", "/api/live/goal", {"goal": "anywhere"}),
    ("POST", "/api/live/puzzle", {"name": "triangle-easy-3"}),
    ("POST", "/api/live/profiles", {"name": "<b>../My board"}),
    ("PUT", "/api/live/profile", {"name": "<b>../My board"}),
    ("DELETE", "/api/live/profiles", {"name": "<b>../My board"}),
)
_FIELDS = sorted({name for *_, body in REQUESTS for name in body})
_ODD_VALUES: tuple[Any, ...] = (
    *(None, True, False, 0, -1, 2, 99, 2**63, -(10**400), 0.5, 1e308, float("nan"), float("inf")),
    *("", " ", "\0", "\ud800", "²", "٤٤", "44", "custom", "triangle", "../../x", "<i>", "%s{0}"),
    *("o" * 3999, "9" * 3999, "44-" * 1300, "/" * 3999, [], {}, [[]] * 4, {"44": None}),
)
_CHARACTERS = "o./ -,x0123456789abhLRr\n\t\"'\\é🙂"


def mutated(body: dict[str, Any], chance: random.Random) -> bytes:
    """Mostly a change to one value, which gets furthest in; sometimes damage to the JSON itself."""
    if chance.random() < 0.85:
        return json.dumps(_changed(body, chance)).encode()
    data = bytearray(json.dumps(body).encode())
    start = chance.randrange(len(data))
    data[start : start + chance.choice((0, 1, 99))] = chance.randbytes(chance.randrange(2))
    return bytes(data)


def _changed(value: Any, chance: random.Random) -> Any:
    if isinstance(value, dict) and value and chance.random() < 0.97:
        name = chance.choice(_FIELDS if chance.random() < 0.15 else list(value))
        return value | {name: _changed(value.get(name), chance)}
    if isinstance(value, str | list) and value and chance.random() < 0.6:
        at, cut = chance.randrange(len(value)), chance.randrange(2)
        if isinstance(value, list):
            return [*value[:at], _changed(value[at], chance), *value[at + cut :]]
        return value[:at] + chance.choice(("", *_CHARACTERS)) + value[at + cut :]
    return chance.choice(_ODD_VALUES)


def attempts(send: Send, chance: random.Random) -> Iterator[tuple[str, Answer]]:
    """Each request in words, with its answer, for ever. Every round has new games."""

    def post(path: str, **body: object) -> Any:
        status, answer = send("POST", path, json.dumps(body).encode())
        assert status < 300, answer
        return answer

    photo = post("/api/games", sample="latin-cross")["scan"]["photo"]["id"]
    army = post("/api/animals/armies", toys=[_TOY])["id"]
    while True:
        game = post("/api/games", position="latin-cross")
        match = post("/api/animals/games", level="easy")
        known = {
            "<game_id>": game["id"],
            "<photo_id>": photo,
            "<animals>": match["position"],
            "<army_id>": army,
            "<army>": format_army(ARMY),
        }
        for method, rule, good in chance.sample(REQUESTS, len(REQUESTS)):
            path = rule.replace("<game_id>", (match if "animals" in rule else game)["id"])
            path = path.replace("<army_id>", army)
            filled = {name: known.get(str(value), value) for name, value in good.items()}
            body = mutated(filled, chance)
            status, answer = send(method, path, body)
            if status < 300 and answer.get("scan"):
                photo = answer["scan"]["photo"]["id"]  # only the latest are kept
            yield f"{method} {path} {body[:200]!r}", (status, answer)


def is_fault(answer: Answer) -> bool:
    status, body = answer
    return status >= 500 or (status >= 400 and not body["error"]["message"])
