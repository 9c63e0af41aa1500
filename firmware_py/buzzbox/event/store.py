"""event.db: every entry of every event, and the records. Each call waits for the disk."""

import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from ..store.database import Damaged, faults, is_blank_other
from .entries import Entry, Made, Received

NAME = "event.db"
APPLICATION_ID = int.from_bytes(b"Evnt")
FORMAT = 1

_TABLES = {
    "entries": "id INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, json TEXT NOT NULL, crc INTEGER",
    "records": "file TEXT PRIMARY KEY, data BLOB NOT NULL",
}
_LATEST = "FROM entries WHERE id >= (SELECT max(id) FROM entries WHERE kind = 'Made') ORDER BY id"


class EventStore:
    def __init__(self, state_dir: Path) -> None:
        self.path = state_dir / NAME

    def latest(self) -> list[tuple[int, Entry]]:
        """The last event's entries, each with its time. It raises unless the file may be added to."""
        with faults(self.path):
            if not self.path.is_file():
                return []
        with self._open() as db:
            rows = db.execute(f"SELECT id, at, CAST(json AS BLOB), crc {_LATEST}").fetchall()
        found: list[tuple[int, Entry]] = []
        decoder = msgspec.json.Decoder(Entry)
        for id, at, json, crc in rows:
            if zlib.crc32(json or b"") != crc:
                raise Damaged(self.path, f"entry {id} is garbled")
            try:
                found.append((at, decoder.decode(json)))
            except (msgspec.DecodeError, ValueError) as error:
                raise Damaged(self.path, f"entry {id}: {error}") from error
        if found and not isinstance(found[0][1], Made):
            raise Damaged(self.path, "its event has no beginning")
        return found

    def add(self, entries: Sequence[Entry], record: bytes = b"") -> None:
        """All or nothing. `record` goes with a `Received`."""
        with self._open() as db:
            db.execute("BEGIN IMMEDIATE")
            for entry in entries:
                json = msgspec.json.encode(entry)
                row = int(time.time()), type(entry).__name__, json.decode(), zlib.crc32(json)
                db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", row)
                if isinstance(entry, Received):
                    db.execute("INSERT OR IGNORE INTO records VALUES (?, ?)", (entry.file, zlib.compress(record, 1)))
            db.execute("COMMIT")

    def records(self, files: Iterable[str]) -> Iterator[bytes]:
        for file in files:
            with self._open() as db:
                row = db.execute("SELECT data FROM records WHERE file = ?", (file,)).fetchone()
            try:
                yield zlib.decompress(row[0])
            except (TypeError, zlib.error):
                raise Damaged(self.path, f"record {file[:12]} is garbled") from None

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with faults(self.path):
            self.path.parent.mkdir(0o750, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=10, isolation_level=None)) as db:
                db.execute("PRAGMA synchronous = EXTRA")
                if is_blank_other(db, self.path, APPLICATION_ID, FORMAT, "an event's store"):
                    db.executescript(_schema())
                yield db


def _schema() -> str:
    script = f"BEGIN IMMEDIATE; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    for table, columns in _TABLES.items():
        script += f"CREATE TABLE {table} ({columns});"
        for verb in ("UPDATE", "DELETE"):
            script += f"CREATE TRIGGER {table}_{verb} BEFORE {verb} ON {table} BEGIN SELECT RAISE(FAIL, 'kept'); END;"
    return script + "COMMIT;"
