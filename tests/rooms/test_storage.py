"""Rooms outlive the server, and a fault of the file loses nothing that was accepted."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from classroom import new_key

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.writing import log_text
from wurmeln_theory.rooms import commands, limits
from wurmeln_theory.rooms.events import TurnPlayed
from wurmeln_theory.rooms.house import House, NoAccess
from wurmeln_theory.rooms.log import log_of
from wurmeln_theory.rooms.store import FORMAT, KINDS, Role, StorageError, Store, data_folder

SAMPLE = Path(__file__).parents[1] / "stored" / "rooms-1.sqlite"


def alter(room, statement):
    room.restart()
    with closing(sqlite3.connect(room.folder / "rooms.sqlite")) as db:
        db.executescript(statement)


def test_a_restart_at_any_step_changes_no_view(classroom):
    room = classroom("AB", activity="races", seats=2)
    steps = [room.start, lambda: room.bid(A="X"), lambda: room.bid(B=5), lambda: room.choose("A", 7, -1)]
    for step in [*steps, lambda: room.do(commands.hurry, 99), lambda: room.do(commands.finish)]:
        step()
        before = [room.view(name) for name in [None, "A", "B"]]
        room.restart()
        assert [room.view(name) for name in [None, "A", "B"]] == before


def test_a_command_that_cannot_be_stored_whole_leaves_no_trace(classroom, monkeypatch):
    room = classroom("AB", seats=2)
    room.start()
    room.bid(A=7)
    add = Store.add

    def full_disk(store, code, version, event):
        if isinstance(event, TurnPlayed):
            raise sqlite3.OperationalError("database or disk is full")
        add(store, code, version, event)

    with monkeypatch.context() as patch, pytest.raises(StorageError, match="disk is full"):
        patch.setattr(Store, "add", full_disk)
        room.bid(B=5)
    assert [room.view(name)["table"]["bid"] for name in "AB"] == ["7", None]
    room.bid(B=6)
    assert room.scores() == {"A": 7, "B": 6}


def test_the_stored_sample_of_format_1_opens_whole(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "rooms.sqlite")
    with closing(Store(tmp_path)) as store:
        (opened,) = store.openings()
        assert {type(event).__name__ for event in store.events(opened.code)} == set(KINDS)
    with closing(House(tmp_path)) as house, house.visit(opened.host_key, Role.HOST) as visit:
        assert visit.room.finished and [player.name for player in visit.room.members] == ["Anna", "Chloé"]
        assert sorted(log_text(log_of(visit.room), header=False).splitlines()) == [
            "R1 T1,1,Anna,7,,,,",
            "R1 T1,1,Chloé,X,6,1,,",
            "R1 T1,2,Anna,5,,,Anna,",
            "R1 T1,2,Chloé,6,,,,",
        ]


def test_a_newer_format_is_refused_and_left_alone(classroom):
    room = classroom("A")
    alter(room, f"PRAGMA user_version = {FORMAT + 1}")
    before = (room.folder / "rooms.sqlite").read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        room.view()
    assert (room.folder / "rooms.sqlite").read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "rooms.sqlite").write_text("not a database" * 100)
    with pytest.raises(StorageError, match="not a database"):
        House(tmp_path).openings()


@pytest.mark.parametrize(
    "damage", ["body = '{}'", "kind = 'Other'", "kind = 'Removed', body = '{\"player\": 9}'"]
)
def test_a_damaged_room_can_still_be_deleted(classroom, damage):
    room = classroom("A")
    alter(room, f"UPDATE events SET {damage} WHERE version = 2")
    with pytest.raises(StorageError, match="damaged"):
        room.view()
    room.house.delete(room.host_key)
    assert room.house.openings() == []


def test_a_damaged_room_does_not_keep_others_from_opening(classroom):
    room = classroom("A")
    setup = room.room.setup
    alter(room, "UPDATE events SET body = '' WHERE version = 1")
    room.house.open(setup, new_key())
    assert len(room.house.openings()) == 1


def test_a_deleted_room_leaves_no_name_on_disk(classroom):
    room = classroom(["Bartholomew"])
    assert any(b"Bartholomew" in file.read_bytes() for file in room.folder.glob("*.sqlite*"))
    room.house.delete(room.host_key)
    assert not any(b"Bartholomew" in file.read_bytes() for file in room.folder.glob("*.sqlite*"))
    with pytest.raises(NoAccess):
        room.house.delete(room.host_key)


def test_one_server_at_a_time_has_the_rooms(classroom):
    room = classroom("A")
    with pytest.raises(StorageError, match="Another server"):
        House(room.folder).openings()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_other_users_cannot_read_the_keys(classroom):
    assert {file.stat().st_mode & 0o077 for file in classroom("A").folder.glob("*.sqlite*")} == {0}


def test_there_are_only_so_many_rooms(classroom, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS", 1)
    room = classroom("")
    room.house.open(room.room.setup, room.host_key)  # the same request again
    with pytest.raises(WurmelnError, match="at most 1 rooms"):
        room.house.open(room.room.setup, new_key())


def test_the_data_folder_can_be_moved(monkeypatch, tmp_path):
    monkeypatch.setenv("WURMELN_DATA", str(tmp_path))
    assert data_folder() == tmp_path
    monkeypatch.delenv("WURMELN_DATA")
    assert data_folder().name == "wurmeln-theory"
