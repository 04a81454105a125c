"""Only what a solve wrote is listed or deleted."""

import errno
import os
import shutil
from pathlib import Path

import pytest

import wurmeln_theory as wt
from wurmeln_theory._support import files

RULES = wt.Rules(2, 5)
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links")


@pytest.fixture
def folder(empty_cache):
    """That of a small table, alone in its cache."""
    return wt.solve(RULES).store.folder


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_a_users_folders_are_not_listed_verified_or_deleted(folder, run, ask):
    chapter = folder.with_name("chapter-3")
    copy = folder.with_name(f"{folder.name} copy")
    namesake = folder.with_name(folder.name.replace("2p", "4p"))
    for own in (chapter, namesake):
        own.mkdir()
        (own / "notes.txt").write_text("mine")
    (chapter / "table.json").write_text("{}")
    shutil.copytree(folder, copy)
    before = [contents(own) for own in (chapter, copy, namesake)]
    assert [row["name"] for row in ask("tables list")] == [folder.name]
    assert [row["name"] for row in ask("tables verify")] == [folder.name]
    assert run("tables delete chapter-3")[0] == 2
    assert run("tables delete --all")[0] == 0
    assert not folder.exists()
    assert [contents(own) for own in (chapter, copy, namesake)] == before


@pytest.mark.parametrize("header", ["whole", "damaged", "missing"])
def test_a_users_files_inside_a_table_stay(folder, header):
    (folder / "notes.f32").write_text("mine")
    (folder / "old").mkdir()
    (folder / "old" / "values.f32").write_text("mine too")
    (folder / ".draft-0123abcd.json").write_text("left by a killed solve")
    if header == "damaged":
        (folder / "table.json").write_text("{")
    elif header == "missing":
        (folder / "table.json").unlink()
    wt.delete_table(folder.name)
    assert contents(folder) == {"notes.f32": b"mine", "old/values.f32": b"mine too"}
    assert wt.list_tables() == []


@needs_links
def test_nothing_is_deleted_through_a_link(folder, run, tmp_path):
    elsewhere = folder.rename(tmp_path / "elsewhere")
    folder.symlink_to(elsewhere)
    before = contents(elsewhere)
    assert run("tables verify")[0] == 0
    assert run(f"tables delete {folder.name}")[0] == 2
    status, _, errors = run("tables delete --all")
    assert (status, "Kept" in errors) == (0, True)
    assert contents(folder) == contents(elsewhere) == before


@needs_links
def test_a_linked_column_stays(folder, tmp_path):
    elsewhere = (folder / "mixes.f32").rename(tmp_path / "mixes.f32")
    (folder / "mixes.f32").symlink_to(elsewhere)
    wt.delete_table(folder.name)
    assert contents(folder) == {"mixes.f32": elsewhere.read_bytes()}


@pytest.mark.parametrize("mapped", ["mixes.f32", "values.f32"])
def test_a_table_that_windows_has_mapped_is_left_whole(folder, monkeypatch, mapped):
    """`mmap` keeps a handle that lacks FILE_SHARE_DELETE, so its file can be neither renamed nor deleted."""

    def as_on_windows(method):
        def guarded(path, *args, **options):
            if path.name == mapped:
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return method(path, *args, **options)

        return guarded

    before = contents(folder)
    monkeypatch.setattr(files, "PAUSES", ())
    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(Path, name, as_on_windows(getattr(Path, name)))
    with pytest.raises(wt.WurmelnError, match="has it open"):
        wt.delete_table(folder.name)
    assert contents(folder) == before


def test_a_deletion_that_was_cut_off_is_finished_by_the_next(folder):
    for name in ("table.json", "mixes.f32"):
        (folder / name).rename(folder / f"{name}.deleting")
    assert wt.verify(wt.solve(RULES)).holds
    wt.delete_table(folder.name)
    assert not folder.exists()


def test_a_header_is_read_once_windows_has_replaced_it(folder, monkeypatch):
    denials = [PermissionError(errno.EACCES, "Access is denied")] * 2
    read_bytes = Path.read_bytes

    def being_replaced(path):
        if path.name == "table.json" and denials:
            raise denials.pop()
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", being_replaced)
    assert [entry.rules for entry in wt.list_tables()] == [RULES]
    assert denials == []
