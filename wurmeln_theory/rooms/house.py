"""All the rooms of one server: who gets in, one command at a time, and news for the screens that wait.

Everything is reached by a key. Players and hosts make up their own long keys, so that a request to join or to open
a room can be repeated when its answer was lost. The short code is good for joining only, and wrong ones are throttled.
"""

import logging
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rooms import commands, limits
from wurmeln_theory.rooms.chance import new_code
from wurmeln_theory.rooms.events import Opened, Setup
from wurmeln_theory.rooms.room import Player, Room
from wurmeln_theory.rooms.store import Access, Role, StorageError, Store
from wurmeln_theory.rooms.throttle import Throttle, TooOften
from wurmeln_theory.text.language import _

KEY = re.compile("[0-9a-f]{32}")


class NoAccess(WurmelnError):
    """The key opens nothing, or not this."""


class Visit(NamedTuple):
    """A room, as the holder of a key meets it."""

    room: Room
    role: Role
    player: Player | None

    @property
    def news_version(self) -> int:
        """The room's version when this screen last had to change. A secret bid changes no phone's."""
        if self.player is None:
            return self.room.version
        place = self.room.place_of(self.player)
        return max(self.room.news_version, place[0].step_version if place else 0)


class _Watcher(NamedTuple):
    visit: Visit
    seen: int
    until: float
    wake: Callable[[], None]


class House:
    """The file in `folder` is not opened until a room is asked for, and a room is not read until then."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic):
        self.clock = clock
        self._folder = folder
        self._opened_store: Store | None = None
        self._lock = RLock()
        self._rooms: dict[str, Room] = {}
        self._watchers: dict[str, _Watcher] = {}
        self._wrong_by_address = Throttle(*limits.WRONG_CODES_FROM_ONE_ADDRESS, clock)
        self._wrong_in_all = Throttle(*limits.WRONG_CODES_IN_ALL, clock)
        self._requests = Throttle(*limits.REQUESTS_WITH_ONE_KEY, clock)

    @property
    def _store(self) -> Store:
        self._opened_store = self._opened_store or Store(self._folder)
        return self._opened_store

    def close(self) -> None:
        with self._lock:
            for room in list(self._rooms.values()):
                self._forget(room)
            if self._opened_store:
                self._opened_store.close()
            self._opened_store = None

    def openings(self) -> list[Opened]:
        with self._lock:
            return self._store.openings()

    def open(self, setup: Setup, host_key: str) -> None:
        with self._lock:
            if self._is_in_use(host_key, Role.HOST):
                return
            if len(self._store.openings()) >= limits.MAX_ROOMS:
                message = _("This computer keeps at most {limit} rooms. Delete an old one first.")
                raise WurmelnError(message.format(limit=limits.MAX_ROOMS))
            code = new_code()
            while self._store.access(code):
                code = new_code()
            date = datetime.now(UTC).isoformat(timespec="seconds")
            opened = Opened(setup, date, code, secrets.token_hex(16), host_key, secrets.token_hex(16))
            with self._store.transaction():
                self._store.add(code, 1, opened)

    def code_of(self, typed: str, address: str) -> str:
        """The code of the room that a typed code, or an invitation, leads to.

        While wrong codes are throttled the right one is refused too, or guessing could go on. An invitation is too
        long to guess, and always works. So a guesser cannot lock out the class.
        """
        is_invitation = bool(KEY.fullmatch(typed))
        code = typed if is_invitation else re.sub(r"[\s-]", "", typed).upper()
        with self._lock:
            if not is_invitation and not (
                self._wrong_by_address.allows(address) and self._wrong_in_all.allows()
            ):
                raise TooOften(_("Too many wrong codes have been tried. Scan the QR code, or wait a moment."))
            access = self._store.access(code)
            if access and access.role == Role.GUEST:
                return access.code
            if not is_invitation:
                self._wrong_by_address.spend(address)
                self._wrong_in_all.spend()
        raise WurmelnError(_("There is no room with this code."))

    def join(self, code: str, name: str, key: str, address: str) -> None:
        """Join by the short `code`, or by the invitation of the QR code."""
        with self._lock:
            if not self._is_in_use(key, Role.PLAYER):
                room = self._room(self.code_of(code, address))
                self.carry_out(room, commands.join(room, name, key))

    @contextmanager
    def visit(self, key: str, *roles: Role) -> Iterator[Visit]:
        """The room that `key` opens in one of the `roles`. Nothing else touches any room until the block ends."""
        with self._lock:
            access = self._access(key, *roles)
            room = self._room(access.code)
            yield Visit(room, access.role, room.by_key.get(key))

    def carry_out(self, room: Room, command: commands.Events) -> None:
        """Store and apply all the events of a command, or none. Call this during a `visit`."""
        before = room.version
        try:
            with self._store.transaction():
                for event in command:
                    self._store.add(room.opened.code, room.version + 1, event)
                    room.apply(event, self.clock())
        except BaseException:
            if room.version != before:
                self._forget(room)  # it is ahead of the file, and will be read again
            raise
        if room.version != before:
            self._wake(lambda watcher: watcher.visit.news_version > watcher.seen)

    def watch(self, key: str, seen: int, wake: Callable[[], None]) -> None:
        """Call `wake` once: when there is news since the version `seen`, or after a while. It must not block.

        A key has one place to wait in. A second request takes it, since the first one's page was probably closed.
        """
        try:
            with self.visit(key, Role.PLAYER, Role.PROJECTOR, Role.HOST) as visit:
                if earlier := self._watchers.pop(key, None):
                    earlier.wake()
                if visit.news_version > seen:
                    wake()
                else:
                    self._watchers[key] = _Watcher(visit, seen, self.clock() + limits.LONGEST_WATCH, wake)
        except WurmelnError:
            wake()  # the refusal is for the visit that follows

    def delete(self, host_key: str) -> None:
        """This works on a damaged room too."""
        with self._lock:
            code = self._access(host_key, Role.HOST).code
            self._store.delete(code)
            if code in self._rooms:
                self._forget(self._rooms[code])

    def tick(self) -> None:
        """Let bots act for whoever has run out of time, and end long waits. Call this several times a second."""
        with self._lock:
            now = self.clock()
            self._wake(lambda watcher: watcher.until <= now)
            for room in list(self._rooms.values()):
                try:
                    self.carry_out(room, commands.tick(room, now))
                except Exception:  # whatever it is, the other rooms' clocks must run on
                    logging.getLogger(__name__).exception("The clock of room %s failed", room.opened.code)
                    self._forget(room)

    def _access(self, key: str, *roles: Role) -> Access:
        access = self._store.access(key)
        if access is None or access.role not in roles:
            raise NoAccess(_("This room is not open to you. The host may have deleted it."))
        if not self._requests.allows(key):
            raise TooOften(_("Too many requests. Wait a moment."))
        self._requests.spend(key)
        return access

    def _is_in_use(self, key: str, role: Role) -> bool:
        """Whether a key that its holder made up has been registered already."""
        access = self._store.access(key)
        if not KEY.fullmatch(key) or (access and access.role != role):
            raise WurmelnError("a key is 32 new, random hexadecimal digits")
        return access is not None

    def _room(self, code: str) -> Room:
        if code not in self._rooms:
            self._rooms[code] = self._replayed(code)
        return self._rooms[code]

    def _replayed(self, code: str) -> Room:
        try:
            first, *later = self._store.events(code)
            if isinstance(first, Opened):
                room = Room(first)
                for event in later:
                    room.apply(event, self.clock())
                return room
        except StorageError:
            raise
        except (LookupError, ValueError):
            logging.getLogger(__name__).debug("Room %s cannot be replayed", code, exc_info=True)
        raise StorageError(_("A stored room is damaged."))

    def _forget(self, room: Room) -> None:
        self._rooms.pop(room.opened.code, None)
        self._wake(lambda watcher: watcher.visit.room is room)

    def _wake(self, is_due: Callable[[_Watcher], bool]) -> None:
        for key in [key for key, watcher in self._watchers.items() if is_due(watcher)]:
            self._watchers.pop(key).wake()
