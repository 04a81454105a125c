"""A file is written whole or not at all, on any system."""

import errno
import os
import stat
import tempfile
from pathlib import Path
from unittest.mock import Mock

import pytest

import wurmeln_theory as wt
from wurmeln_theory._support import files

DENIED = PermissionError(errno.EACCES, "Access is denied")
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs modes and links")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "file.txt").write_text("old")
    return tmp_path / "file.txt"


def write(path, text):
    with files.replacing(path) as draft:
        draft.write_text(text)


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_permissions_and_its_draft_is_private(old, mode):
    old.chmod(mode)
    with files.replacing(old) as draft:
        draft.write_text("new")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert old.read_text() == "new"
    assert stat.S_IMODE(old.stat().st_mode) == mode


def test_a_new_file_has_the_usual_permissions(old):
    write(old.with_name("new.txt"), "new")
    assert old.with_name("new.txt").stat().st_mode == old.stat().st_mode


def test_a_read_only_file_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to anything
    with pytest.raises(wt.WurmelnError, match="read-only"):
        write(old, "new")
    assert old.read_text() == "old"


@posix_only
def test_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(wt.WurmelnError, match="cannot write"):
        write(tmp_path / "loop", "new")


def test_a_forbidden_folder_is_tried_only_once(tmp_path, monkeypatch):
    """On Windows `os.access` calls every folder writable, so `tempfile` tries name after name."""
    denied = Mock(side_effect=DENIED)
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", denied)
        patch.setattr(tempfile, "_os", Mock(wraps=os))
        tempfile._os.name = "nt"
        with pytest.raises(wt.WurmelnError, match="Access is denied"):
            files.writable_folder(tmp_path)
    assert denied.call_count == 1


def test_a_file_is_replaced_once_its_reader_lets_go(old, monkeypatch):
    """Python opens files on Windows without FILE_SHARE_DELETE, so a reader makes `os.replace` fail."""
    denials = [DENIED] * 3

    def replace(source, target):
        if denials:
            raise denials.pop()
        os.replace(source, target)  # noqa: PTH105

    monkeypatch.setattr(Path, "replace", replace)
    write(old, "new")
    assert old.read_text() == "new"


def test_a_file_that_stays_open_is_left_whole(old, monkeypatch):
    monkeypatch.setattr(Path, "replace", Mock(side_effect=DENIED))
    monkeypatch.setattr(files, "PAUSES", (0, 0))
    with pytest.raises(wt.WurmelnError, match="open in another program"):
        write(old, "new")
    assert [file.read_text() for file in old.parent.iterdir()] == ["old"]


def test_the_cache_may_be_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WURMELN_CACHE", "cache")
    table = wt.solve(wt.Rules(2, 5))
    monkeypatch.chdir(tmp_path / "cache")
    assert wt.verify(table).holds
    assert len(list(tmp_path.glob("cache/tables/*/table.json"))) == 1
