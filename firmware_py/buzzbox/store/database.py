"""The store's file: its format, opening it, and telling a damaged file from a disk that won't serve."""

import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..disk import sync
from ..errors import BuzzboxError
from .folder import unused

NAME = "buzzbox.db"
APPLICATION_ID = int.from_bytes(b"Buzz")
FORMAT = 1
_FORMATS = range(1, 2**16)  # any other number is garbage, which mustn't stop the box as a newer store does

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, began INTEGER NOT NULL, deck TEXT NOT NULL,
    seats TEXT NOT NULL, over INTEGER NOT NULL, winners TEXT NOT NULL, scores TEXT NOT NULL,
    facts INTEGER NOT NULL, heard INTEGER NOT NULL, capped INTEGER NOT NULL
);
CREATE TABLE facts (
    round INTEGER, number INTEGER, run INTEGER NOT NULL, kind TEXT NOT NULL, json TEXT NOT NULL, crc INTEGER NOT NULL,
    PRIMARY KEY (round, number)
) WITHOUT ROWID;
CREATE TABLE heard (round INTEGER, number INTEGER, inputs BLOB NOT NULL, PRIMARY KEY (round, number)) WITHOUT ROWID;
CREATE TABLE checks (round INTEGER, name TEXT, json TEXT NOT NULL, PRIMARY KEY (round, name));
CREATE TABLE decks (name TEXT PRIMARY KEY, round INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE kept (name TEXT PRIMARY KEY, json TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

# These say nothing against the file.
_OF_THE_DISK = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class Damaged(BuzzboxError):
    def __init__(self, path: Path, why: object) -> None:
        super().__init__(f"{path} is damaged ({why}).")


class Unavailable(BuzzboxError):
    def __init__(self, path: Path, why: object, *, full: bool = False) -> None:
        super().__init__(f"{path} can't be used ({why}). Check the disk's free space, and who may write to the folder.")
        self.full = full


class Newer(BuzzboxError):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is in format {version}, from a newer buzzbox. This one reads format {FORMAT}. "
            "Upgrade buzzbox, or set state_dir to another folder."
        )


@contextmanager
def faults(path: Path) -> Iterator[None]:
    """Turn what SQLite and the disk raise into `Damaged` or `Unavailable`."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if code & 0xFF in _OF_THE_DISK:
            raise Unavailable(path, error, full=code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)) from error
        raise Damaged(path, error) from error
    except UnicodeDecodeError as error:  # SQLite's message quoted the garbage
        raise Damaged(path, "its tables can't be read") from error
    except OSError as error:
        raise Unavailable(path, error.strerror) from error


def check_header(path: Path) -> None:
    """Look before SQLite touches anything. Not with a connection open: closing any descriptor drops its locks."""
    header = b""
    with suppress(FileNotFoundError), path.open("rb") as file:
        header = file.read(100)
    if not header:
        if _size(_beside(path, "-wal")):  # SQLite would delete it
            raise Damaged(path, "only its log is left")
    elif len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
        raise Damaged(path, "it is not a database")
    else:
        version, application = struct.unpack_from(">I4xI", header, 60)
        if version or application:
            _check(path, application, version)
        if header[18] > 2:  # SQLite would take it for read-only
            raise Damaged(path, "its header is garbled")


def is_blank(db: sqlite3.Connection, path: Path) -> bool:
    """Whether it has yet to be given its tables. Raises unless it is that, or a store that this version reads."""
    if marks := _marks(db):
        _check(path, *marks)
    return not marks


def is_blank_other(db: sqlite3.Connection, path: Path, application: int, newest: int, what: str) -> bool:
    """The same, for a database beside the store, such as the night's."""
    if not (marks := _marks(db)):
        return True
    found, version = marks
    if found != application:
        raise Damaged(path, f"it is not {what}")
    if version > newest:
        raise BuzzboxError(f"{path} is in format {version}, and this buzzbox reads format {newest}. Upgrade buzzbox.")
    return False


def _marks(db: sqlite3.Connection) -> tuple[int, int] | None:
    """Its application and its format, or None if it is blank."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    return (application, version) if application or version or tables else None


def _check(path: Path, application: int, version: int) -> None:
    if application != APPLICATION_ID or version not in _FORMATS:
        raise Damaged(path, "it is not a buzzbox store")
    if version > FORMAT:
        raise Newer(path, version)


def open_to_read(path: Path) -> sqlite3.Connection:
    try:
        with faults(path):
            return _reader(path, "")
    except Unavailable:
        # On a full or read-only disk the log's shared index can't be made, so nobody can be writing either.
        if _size(_beside(path, "-wal")):
            return _reader(path, "&vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE")  # which keeps it in memory
        return _reader(path, "&immutable=1")


def _reader(path: Path, options: str, first: str = "") -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro{options}", uri=True, isolation_level=None)
    try:
        db.execute(first)
        db.execute("PRAGMA schema_version")
    except BaseException:
        db.close()
        raise
    return db


def prepare_to_write(db: sqlite3.Connection, path: Path) -> None:
    blank = is_blank(db, path)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA journal_mode = WAL")
    if blank:
        db.executescript(_SCHEMA)


def set_aside(path: Path) -> Path:
    """Rename it and its log. SQLite leaves a file that has moved as it is, so close any connection afterwards."""
    aside = unused(path.parent, f"{path.name}.damaged", ("", "-wal", "-journal"))
    for ending in ("-wal", "-journal", ""):
        with suppress(FileNotFoundError):
            os.rename(_beside(path, ending), _beside(aside, ending))
    _beside(path, "-shm").unlink(missing_ok=True)
    sync(path.parent)
    return aside


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
