"""Earlier versions of files, and drafts that could not be saved yet. One SQLite file holds both."""

import errno
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from rulec.immutable import immutable
from rulec.project.documents.encoding import shown_text
from rulec.project.documents.own_folder import make_own_folder, own_path
from rulec.syntax.decoding import MOST_BYTES

MOST_VERSIONS, MOST_STORED_BYTES = 500, 50_000_000
_FILE, _LONGEST_SECONDS = "history.sqlite", 5
_SCHEMA = """
PRAGMA auto_vacuum = FULL;
PRAGMA trusted_schema = OFF;
CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT, at REAL, label TEXT, digest BLOB, size INTEGER, data BLOB
);
CREATE INDEX IF NOT EXISTS versions_by_path ON versions (path, id);
CREATE TABLE IF NOT EXISTS drafts (owner TEXT, path TEXT, at REAL, base TEXT, text TEXT, PRIMARY KEY (owner, path));
"""
_PRUNE = """
DELETE FROM versions WHERE id IN (
    SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY path ORDER BY id DESC) AS age,
            sum(size) OVER (ORDER BY id DESC) - size AS newer
        FROM versions
    ) WHERE age > ? OR (newer > ? AND age > 2) OR newer > 2 * ?
)
"""
_ERRNOS = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_READONLY: errno.EACCES,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
}
_IS_SOUND = "typeof(path) = 'text' AND at BETWEEN 0 AND 1e10"
_AT_OR_UNDER = "(path = :place OR substr(path, 1, length(:place) + 1) = :place || '/')"


@immutable
class Version:
    """`label` says what led to it, and `at` is in seconds since 1970."""

    id: int
    path: str
    at: float
    label: str


@immutable
class Draft:
    """A text that the tab `owner` had not saved. `base` is the text that it was edited from, if the file existed.

    `trail` has the fingerprint of each text on the way from one to the other, any of which may have been saved.
    """

    owner: str
    path: str
    at: float
    base: str | None
    text: str
    trail: tuple[str, ...] = ()


def fingerprint(text: str) -> str:
    """Return a short name for a text. `drafts.js` gives the same."""
    data = text.encode(errors="replace")
    return f"{len(data)}-{zlib.crc32(data)}"


class History:
    """Its methods raise OSError. Nothing is put on the disk until there is something to keep."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def add(self, path: str, data: bytes, label: str, *, replacing: int | None = None) -> int:
        """Keep a version and return its id. It takes the place of `replacing`, if that is still the file's newest."""
        packed = zlib.compress(data)
        with self._open(to_write=True) as db:
            db.execute(
                "DELETE FROM versions WHERE id = ? AND id = (SELECT max(id) FROM versions WHERE path = ?)",
                (replacing, path),
            )
            row = path, time.time(), label, sha256(data).digest(), len(packed), packed
            added = db.execute("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
            db.execute(_PRUNE, (MOST_VERSIONS, MOST_STORED_BYTES, MOST_STORED_BYTES))
        assert added
        return added

    def holds(self, path: str, data: bytes, *, as_newest: bool = False) -> bool:
        with self._open() as db:
            query = "SELECT digest FROM versions WHERE path = ? ORDER BY id DESC LIMIT ?"
            return (sha256(data).digest(),) in db.execute(query, (path, 1 if as_newest else -1)).fetchall()

    def versions(self, place: str) -> list[Version]:
        """Return the versions of a file, or of all the files in a folder, with the newest first."""
        with self._open() as db:
            query = f"SELECT id, path, at, CAST(label AS TEXT) FROM versions WHERE {_AT_OR_UNDER} AND {_IS_SOUND}"
            return [Version(*row) for row in db.execute(f"{query} ORDER BY id DESC", {"place": place})]

    def text(self, version: Version) -> str:
        return shown_text(self.data(version))

    def data(self, version: Version) -> bytes:
        with self._open() as db:
            row = db.execute("SELECT data FROM versions WHERE id = ?", (version.id,)).fetchone()
        try:
            return zlib.decompressobj().decompress(row[0], MOST_BYTES)
        except (TypeError, zlib.error):
            raise OSError("that version is no longer kept") from None

    def move(self, place: str, to: str) -> None:
        """Let versions and drafts follow a file or folder to its new name."""
        with self._open() as db:
            for table in ("versions", "drafts"):
                query = f"UPDATE OR REPLACE {table} SET path = :to || substr(path, length(:place) + 1)"
                db.execute(f"{query} WHERE {_AT_OR_UNDER}", {"place": place, "to": to})

    def drafts(self) -> list[Draft]:
        with self._open() as db:
            query = "SELECT owner, path, at, CAST(base AS TEXT), text FROM drafts WHERE typeof(text) = 'text'"
            return [Draft(*row) for row in db.execute(f"{query} AND {_IS_SOUND} ORDER BY at")]

    def keep_draft(self, draft: Draft) -> None:
        with self._open(to_write=True) as db:
            row = draft.owner, draft.path, draft.at, draft.base, draft.text
            db.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", row)

    def drop_draft(self, owner: str, path: str) -> None:
        with self._open() as db:
            db.execute("DELETE FROM drafts WHERE owner = ? AND path = ?", (owner, path))

    @contextmanager
    def _open(self, *, to_write: bool = False) -> Iterator[sqlite3.Connection]:
        """Yield a connection, within one transaction. A damaged file is set aside, so that a new one can start."""
        file = own_path(self._root, _FILE)
        if to_write:
            make_own_folder(self._root)
        try:
            try:
                db = _connect(file, to_write=to_write)
            except sqlite3.Error as error:
                if not self._set_aside_if_damaged(error):
                    raise
                db = _connect(file, to_write=to_write)
            with closing(db), db:
                yield db
        except sqlite3.Error as error:
            self._set_aside_if_damaged(error)
            raise OSError(_ERRNOS.get(_code(error)), str(error)) from None

    def _set_aside_if_damaged(self, error: sqlite3.Error) -> bool:
        if is_damaged := _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            os.replace(own_path(self._root, _FILE), own_path(self._root, f"{_FILE}.damaged"))
        return is_damaged


def _connect(file: Path, *, to_write: bool) -> sqlite3.Connection:
    db = sqlite3.connect(file if to_write or file.is_file() else ":memory:", timeout=1)
    # A stranger's project may come with this file, and a trigger in it could run for ever.
    deadline = time.monotonic() + _LONGEST_SECONDS
    db.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
    try:
        db.executescript(_SCHEMA)
    except sqlite3.Error:
        db.close()
        raise
    return db


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
