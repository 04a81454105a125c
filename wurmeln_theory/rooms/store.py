"""The rooms on disk: one SQLite file, with each room's events and the keys that lead to it.

Invariant: a command's events are committed together, and before anybody hears of them. So a server that is killed
has lost nothing that it accepted, and has played no turn by half. The write-ahead log is not flushed at each commit,
which would keep a class waiting: a power cut may lose the last commits, but leaves the file whole.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, get_args

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import TypeAdapter

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rooms.events import Event, Joined, Opened
from wurmeln_theory.text.language import _

FORMAT = 1
SCHEMA = f"""
    BEGIN;
    CREATE TABLE events (
        room TEXT NOT NULL, version INTEGER NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (room, version)
    );
    CREATE TABLE keys (key TEXT PRIMARY KEY, room TEXT NOT NULL, role TEXT NOT NULL);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
KINDS = {kind.__name__: TypeAdapter(kind) for kind in get_args(Event)}


class StorageError(WurmelnError):
    """The rooms cannot be read or written. The request was not at fault, and has changed nothing."""


class Role(StrEnum):
    """What a key lets its holder do."""

    GUEST = "guest"  # join: the short code, and the invitation in the QR code
    PLAYER = "player"
    PROJECTOR = "projector"
    HOST = "host"


class Access(NamedTuple):
    code: str
    role: Role


def data_folder() -> Path:
    """``$WURMELN_DATA``, or the user's data folder."""
    usual = user_data_path("wurmeln-theory", appauthor=False)
    return Path(os.environ.get("WURMELN_DATA") or usual).expanduser().absolute()


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(_("The file of the rooms cannot be used: {cause}.").format(cause=cause)) from None


class Store:
    """Only one process may have the file, since it also keeps the rooms in memory. Use it from one thread at a time."""

    def __init__(self, folder: Path):
        path = folder / "rooms.sqlite"
        self._known_keys: dict[str, Access] = {}  # so that a phone that only looks needs no query
        with _faults_named(), ExitStack() as held:
            folder.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(folder / "rooms.lock", timeout=0, thread_local=False))
            except Timeout:
                raise StorageError(
                    _("Another server on this computer has the rooms. Stop it first.")
                ) from None
            if not path.exists():
                path.touch(0o600)  # it holds names and keys
            self._db = sqlite3.connect(path, check_same_thread=False)
            held.callback(self._db.close)
            self._set_up()
            self._held = held.pop_all()

    def _set_up(self) -> None:
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise StorageError(_("The rooms were stored by a newer version of this program. Upgrade it."))
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
        )
        if not found:
            self._db.executescript(SCHEMA)

    def close(self) -> None:
        self._held.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with _faults_named(), self._db:
            yield

    def add(self, code: str, version: int, event: Event) -> None:
        """Call this within a `transaction`."""
        kind = type(event).__name__
        body = KINDS[kind].dump_json(event).decode()
        self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?)", (code, version, kind, body))
        for key, role in _keys_of(event).items():
            self._db.execute("INSERT INTO keys VALUES (?, ?, ?)", (key, code, role))

    def access(self, key: str) -> Access | None:
        if key not in self._known_keys and key.isascii():
            with _faults_named():
                for code, role in self._db.execute("SELECT room, role FROM keys WHERE key = ?", (key,)):
                    self._known_keys[key] = Access(code, Role(role))
        return self._known_keys.get(key)

    def events(self, code: str) -> list[Event]:
        """A `LookupError` or a `ValueError` means that the room is damaged."""
        with _faults_named():
            rows = self._db.execute("SELECT kind, body FROM events WHERE room = ? ORDER BY version", (code,))
            return [KINDS[kind].validate_json(body) for kind, body in rows]

    def openings(self) -> list[Opened]:
        """The first event of every room, oldest first. One that is damaged does not hide the others."""
        found = []
        with _faults_named():
            for (body,) in self._db.execute("SELECT body FROM events WHERE version = 1 ORDER BY rowid"):
                with suppress(ValueError):
                    found.append(KINDS["Opened"].validate_json(body))
        return found

    def delete(self, code: str) -> None:
        """Overwrite the room in the file, and empty the write-ahead log, which has copies."""
        self._known_keys.clear()
        with self.transaction():
            self._db.execute("DELETE FROM events WHERE room = ?", (code,))
            self._db.execute("DELETE FROM keys WHERE room = ?", (code,))
        with _faults_named():
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _keys_of(event: Event) -> dict[str, Role]:
    if isinstance(event, Opened):
        return {
            event.code: Role.GUEST,
            event.invitation: Role.GUEST,
            event.host_key: Role.HOST,
            event.projector_key: Role.PROJECTOR,
        }
    return {event.key: Role.PLAYER} if isinstance(event, Joined) else {}
