"""Saved games of any kind, their latest photos and the puzzle records, in one SQLite file.

A method returns only once its change is on the disk, so what was acknowledged survives a kill.
"""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import PegsightError

FORMAT_VERSION = 1
MAX_GAMES = 500  # of each kind; the one played longest ago makes room
MAX_PHOTOS = 8

State = dict[str, Any]

_SCHEMA = (
    # `played` counts saves. It orders the games, because a Pi's clock jumps at every boot.
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, revision INTEGER NOT NULL,
        updated REAL NOT NULL, played INTEGER NOT NULL UNIQUE, state TEXT NOT NULL)""",
    """CREATE TABLE photos (
        taken INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, jpeg BLOB NOT NULL)""",
    "CREATE TABLE solved_puzzles (name TEXT PRIMARY KEY, best_moves INTEGER NOT NULL)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_SELECT_GAMES = "SELECT id, revision, updated, state FROM games"
_SELECT_COLUMNS = """SELECT tables.name, columns.name
    FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%' ORDER BY 1, 2"""
_NEXT_PLAYED = "(SELECT coalesce(max(played), 0) + 1 FROM games)"


@dataclass(frozen=True)
class Saved:
    """A game as stored. `revision` grows with each change; `updated` is in Unix seconds."""

    id: str
    revision: int
    updated: float
    state: State


class Store:
    """The database. One instance serves all threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        with self._explaining_faults():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
        self._db.text_factory = lambda text: text.decode(errors="replace")  # damaged text too
        try:
            self._prepare()
        except PegsightError:
            self._db.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def create(self, kind: str, state: State) -> Saved:
        saved = Saved(_new_id(), 1, time.time(), state)
        with self._writing() as db:
            db.execute(
                f"INSERT INTO games VALUES (?, ?, ?, ?, {_NEXT_PLAYED}, ?)",
                (saved.id, kind, saved.revision, saved.updated, json.dumps(state)),
            )
            db.execute(
                """DELETE FROM games WHERE id IN
                (SELECT id FROM games WHERE kind = ? ORDER BY played DESC LIMIT -1 OFFSET ?)""",
                (kind, MAX_GAMES),
            )
        return saved

    def get(self, kind: str, game_id: str, *, revision: int | None = None) -> Saved:
        """The game; if `revision` is given, only while nobody has changed it since."""
        rows = self._query(f"{_SELECT_GAMES} WHERE kind = ? AND id = ?", kind, game_id)
        if not rows:
            raise PegsightError("not_found", "That game is no longer saved. Start a new one.")
        saved = _saved(*rows[0])
        if revision not in (None, saved.revision):
            raise PegsightError("conflict", "This game has moved on in another window.")
        return saved

    def update(
        self,
        kind: str,
        game_id: str,
        change: Callable[[State], State],
        *,
        revision: int | None = None,
    ) -> Saved:
        """Replace a game's state by `change(state)`, overwriting nobody else's change.

        `change` runs outside the lock. If another writer gets in first it runs again on the new
        state, unless the caller named the `revision` that it meant: that is a conflict.
        """
        while True:
            old = self.get(kind, game_id, revision=revision)
            new = Saved(old.id, old.revision + 1, time.time(), change(old.state))
            with self._writing() as db:
                changed = db.execute(
                    f"""UPDATE games SET revision = ?, updated = ?, state = ?,
                    played = {_NEXT_PLAYED} WHERE id = ? AND revision = ?""",
                    (new.revision, new.updated, json.dumps(new.state), old.id, old.revision),
                ).rowcount
            if changed:
                return new

    def recent(self, kind: str, limit: int = 20) -> list[Saved]:
        """The games played last. One that cannot be read does not hide the others."""
        rows = self._query(
            f"{_SELECT_GAMES} WHERE kind = ? ORDER BY played DESC LIMIT ?", kind, limit
        )
        games = []
        for row in rows:
            with suppress(PegsightError):
                games.append(_saved(*row))
        return games

    def delete(self, kind: str, game_id: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM games WHERE kind = ? AND id = ?", (kind, game_id))

    def keep_photo(self, jpeg: bytes) -> str:
        """Store a photo in place of the oldest, and return its id."""
        photo_id = _new_id()
        with self._writing() as db:
            db.execute("INSERT INTO photos (id, jpeg) VALUES (?, ?)", (photo_id, jpeg))
            db.execute(
                """DELETE FROM photos WHERE taken IN
                (SELECT taken FROM photos ORDER BY taken DESC LIMIT -1 OFFSET ?)""",
                (MAX_PHOTOS,),
            )
        return photo_id

    def delete_photo(self, photo_id: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM photos WHERE id = ?", (photo_id,))

    def has_photo(self, photo_id: str) -> bool:
        return bool(self._query("SELECT 1 FROM photos WHERE id = ?", photo_id))

    def photo(self, photo_id: str) -> bytes:
        rows = self._query("SELECT jpeg FROM photos WHERE id = ?", photo_id)
        if not rows:
            raise PegsightError("not_found", "That photo is no longer kept. Take a new one.")
        return bytes(rows[0][0])

    def record_solved(self, puzzle: str, moves: int) -> None:
        with self._writing() as db:
            db.execute(
                """INSERT INTO solved_puzzles VALUES (?, ?) ON CONFLICT (name)
                DO UPDATE SET best_moves = min(best_moves, excluded.best_moves)""",
                (puzzle, moves),
            )

    def solved_puzzles(self) -> dict[str, int]:
        """The fewest moves in which the player has solved each puzzle."""
        return dict(self._query("SELECT name, best_moves FROM solved_puzzles"))

    def _prepare(self) -> None:
        # Look before writing anything: a damaged or newer file must stay as it is.
        [(version,)] = self._query("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise PegsightError(
                "newer_store", f"{self.path} was written by a newer Pegsight. Upgrade to open it."
            )
        sound = self._query("PRAGMA integrity_check") == [("ok",)]
        if not sound or self._query(_SELECT_COLUMNS) != (_expected_columns() if version else []):
            raise self._damaged()
        self._query("PRAGMA synchronous = FULL")
        self._query("PRAGMA secure_delete = ON")  # a photo that made room is really gone
        with self._writing() as db:
            if db.execute("PRAGMA user_version").fetchone() == (0,):
                for statement in _SCHEMA:
                    db.execute(statement)

    def _query(self, sql: str, *values: object) -> list[Any]:
        with self._lock, self._explaining_faults():
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explaining_faults(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:  # SQLite's complaint quotes a garbled schema
            raise self._damaged() from error
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged() from error
            if code == sqlite3.SQLITE_FULL:
                raise PegsightError(
                    "disk_full",
                    "The disk is full, so that was not saved. Your games are safe: "
                    "free some space and try again.",
                ) from error
            raise PegsightError(
                "store_unavailable",
                f"Cannot use the saved games in {self.path}: {error}. "
                "Check that the folder is writable and that the disk has room.",
            ) from error

    def _damaged(self) -> PegsightError:
        return PegsightError(
            "damaged_store",
            f"The saved games in {self.path} are damaged. Restarting Pegsight sets that file "
            "aside and begins a new one.",
        )


def open_or_set_aside(path: Path) -> tuple[Store, Path | None]:
    """Open the store. A damaged file is kept under a new name, which is returned too."""
    try:
        return Store(path), None
    except PegsightError as error:
        if error.code != "damaged_store":
            raise
    kept = path.with_stem(f"{path.stem}-damaged-{_new_id()}")
    try:
        path.rename(kept)
    except OSError as error:
        raise PegsightError(
            "damaged_store", f"{path} is damaged and cannot be moved: {error.strerror}."
        ) from error
    return Store(path), kept


def _saved(game_id: str, revision: int, updated: float, state: str) -> Saved:
    try:
        return Saved(game_id, revision, updated, json.loads(state))
    except (TypeError, ValueError):
        raise PegsightError("unreadable_game", "That game is damaged. Start a new one.") from None


def _expected_columns() -> list[Any]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(_SCHEMA))
        return db.execute(_SELECT_COLUMNS).fetchall()


def _new_id() -> str:
    return secrets.token_hex(6)
