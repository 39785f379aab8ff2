import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.storage import store as store_module
from companion.storage.store import FORMAT_VERSION, MAX_PHOTOS, Store, open_or_set_aside
from engine.errors import PegsightError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "games.sqlite"


@pytest.fixture
def store(path):
    with closing(Store(path)) as store:
        yield store


def code_of(action, *arguments, **options):
    with pytest.raises(PegsightError) as caught:
        action(*arguments, **options)
    return caught.value.code


def counted(state):
    return {"count": state["count"] + 1}


def test_a_change_is_on_the_disk_when_it_returns(store, path):
    game = store.create("test", {"count": 0})
    store.update("test", game.id, counted)
    with closing(Store(path)) as other:
        saved = other.get("test", game.id)
    assert (saved.revision, saved.state) == (2, {"count": 1})


def test_kinds_of_game_do_not_mix(store):
    game = store.create("animals", {})
    assert store.recent("solitaire") == []
    assert code_of(store.get, "solitaire", game.id) == "not_found"


def test_a_stale_revision_changes_nothing(store):
    game = store.create("test", {"count": 0})
    store.update("test", game.id, counted, revision=1)
    assert code_of(store.update, "test", game.id, counted, revision=1) == "conflict"
    assert store.get("test", game.id).state == {"count": 1}


def test_writers_at_once_lose_no_change(store, path):
    game = store.create("test", {"count": 0})
    with closing(Store(path)) as second_server, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda s: s.update("test", game.id, counted), [store, second_server] * 20))
    assert store.get("test", game.id).state == {"count": 40}


def test_the_game_played_longest_ago_makes_room(store, monkeypatch):
    monkeypatch.setattr(store_module, "MAX_GAMES", 2)
    other_kind = store.create("other", {})
    first, _ = (store.create("test", {"count": 0}) for _ in range(2))
    store.update("test", first.id, counted)
    third = store.create("test", {})
    assert [game.id for game in store.recent("test")] == [third.id, first.id]
    assert store.recent("other") == [other_kind]


def test_old_photos_leave_no_trace(store, path):
    ids = [store.keep_photo(f"<photo {n}>".encode() * 2000) for n in range(MAX_PHOTOS + 1)]
    assert [store.has_photo(photo) for photo in ids] == [False] + [True] * MAX_PHOTOS
    assert b"<photo 1>" in path.read_bytes()
    assert b"<photo 0>" not in path.read_bytes()


def test_only_a_better_solution_replaces_a_record(store):
    for moves in (12, 9, 10):
        store.record_solved("lamp", moves)
    assert store.solved_puzzles() == {"lamp": 9}


def test_a_full_disk_is_named_and_loses_nothing(store):
    game = store.create("test", {"count": 0})
    store._db.execute("PRAGMA max_page_count = 1")  # SQLite then fails as on a full disk
    assert code_of(store.keep_photo, bytes(100_000)) == "disk_full"
    assert code_of(store.update, "test", game.id, lambda _: {"a": "a" * 100_000}) == "disk_full"
    assert store.get("test", game.id) == game

    store._db.execute("PRAGMA max_page_count = 10000")
    assert store.update("test", game.id, counted).state == {"count": 1}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"best_moves", b"best_mov3s"),
        lambda data: data.replace(b"CREATE TABLE games", b"CREATE TAB\xffE games"),
        lambda data: data[:60] + bytes(4) + data[64:],
    ],
    ids=["overwritten", "cut", "scrambled", "column renamed", "schema garbled", "version lost"],
)
def test_a_damaged_file_is_kept_as_it_was(store, path, damage):
    store.create("test", {})
    store.close()
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)

    fresh, kept = open_or_set_aside(path)
    with closing(fresh):
        assert fresh.recent("test") == []
    assert kept.read_bytes() == damaged


@pytest.mark.parametrize("garbled", [b'{"count"; 0}', b'{"count"\xff 0}'])
def test_damage_inside_one_game_spares_the_others(store, path, garbled):
    harmed, spared = (store.create("test", {"count": count}) for count in range(2))
    store.close()
    path.write_bytes(path.read_bytes().replace(b'{"count": 0}', garbled))
    with closing(Store(path)) as reopened:
        assert reopened.recent("test") == [spared]
        assert code_of(reopened.get, "test", harmed.id) == "unreadable_game"


def test_damage_while_serving_is_named(store, path):
    game = store.create("test", {})
    path.write_bytes(b"\xff" * path.stat().st_size)
    assert code_of(store.get, "test", game.id) == "damaged_store"


def test_a_newer_file_is_refused_and_untouched(store, path):
    store.close()
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    assert code_of(open_or_set_aside, path) == "newer_store"
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert code_of(Store, tmp_path / "file" / "games.sqlite") == "store_unavailable"
