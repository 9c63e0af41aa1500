"""night.db: the records as one row of JSON, replaced in a transaction. No fault here stops the night."""

import logging
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec

from ..errors import BuzzboxError
from ..store.database import Damaged, faults, is_blank_other, set_aside
from .records import Records

log = logging.getLogger(__name__)

NAME = "night.db"
APPLICATION_ID = int.from_bytes(b"Nite")
FORMAT = 1


class NightStore:
    def __init__(self, state_dir: Path) -> None:
        self.path = state_dir / NAME
        self.trouble = ""  # for the host
        self._standing = ""  # trouble that a good write doesn't mend
        self._writable = True

    def load(self) -> Records:
        try:
            try:
                return self._read()
            except Damaged as damage:
                with faults(self.path):
                    aside = set_aside(self.path)
                self._standing = f"{damage} It is kept as {aside.name}, and the night and the season start afresh."
        except BuzzboxError as error:
            self._writable = False  # what couldn't be read must not be replaced
            self._standing = f"{error} The night can go on, but won't be saved."
        self._report(self._standing)
        return Records()

    def save(self, encoded: bytes) -> bool:
        """Whether there is no need to try again. It waits for the disk."""
        if not self._writable:
            return True
        try:
            with faults(self.path):
                self.path.parent.mkdir(0o750, parents=True, exist_ok=True)
                self._write(encoded)
        except BuzzboxError as error:
            self._report(f"{error} The night goes on, but a power cut would now lose it.")
            return False
        self.trouble = self._standing
        return True

    def _read(self) -> Records:
        with faults(self.path):
            if not self.path.is_file():
                return Records()
            with closing(sqlite3.connect(self.path)) as db:
                if is_blank_other(db, self.path, APPLICATION_ID, FORMAT, "a night's store"):
                    return Records()  # the power went before the first write
                row = db.execute("SELECT CAST(json AS BLOB), crc FROM records").fetchone()
        if not row or zlib.crc32(row[0] or b"") != row[1]:
            raise Damaged(self.path, "its records are garbled")
        try:
            return msgspec.json.decode(row[0] or b"", type=Records)
        except msgspec.DecodeError as error:
            raise Damaged(self.path, error) from error

    def _write(self, encoded: bytes) -> None:
        with closing(sqlite3.connect(self.path, timeout=1, isolation_level=None)) as db:
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("BEGIN IMMEDIATE")
            db.execute("CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, json TEXT, crc INTEGER)")
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT}")
            db.execute("REPLACE INTO records VALUES (1, ?, ?)", (encoded.decode(), zlib.crc32(encoded)))
            db.execute("COMMIT")

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            log.warning("%s", trouble)
        self.trouble = trouble
