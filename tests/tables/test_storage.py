"""Nothing is lost or silently wrong, whatever happens to a solve or to its files."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory import Rules, State, WurmelnError
from wurmeln_theory.tables import solving, store

RULES = Rules(3, 18)
OPENING = State.start(RULES)

# `wurmeln solve`, saving far more often than it normally would.
SOLVE = [
    sys.executable,
    "-c",
    "from wurmeln_theory.tables import solving; solving.BATCH_SECONDS = 0.02\n"
    "from wurmeln_theory.cli import main; main()",
    *f"solve --threads 2 {RULES.flags}".split(),
]


def contents(table):
    return table.column("prospects").tobytes() + table.column("mixes").tobytes()


@pytest.fixture(scope="module")
def reference():
    return contents(wt.solve(RULES))


def stored_rows():
    return sum(entry.header.rows for entry in wt.list_tables() if entry.header)


def start_and_wait_for_a_save():
    before, process = (
        stored_rows(),
        subprocess.Popen(SOLVE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True),
    )
    while stored_rows() == before and process.poll() is None:
        time.sleep(0.002)
    return process


@pytest.mark.parametrize("threads", [1, 5])
def test_the_table_is_the_same_on_any_number_of_threads(reference, empty_cache, threads):
    assert contents(wt.solve(RULES, threads=threads)) == reference


def test_a_longer_table_extends_a_shorter_one_and_answers_for_it(reference, empty_cache, monkeypatch):
    short = contents(wt.solve(Rules(3, 9)))
    assert contents(wt.solve(RULES)) == reference
    monkeypatch.delattr(solving, "sweep")
    assert contents(wt.solve(Rules(3, 9))) == short
    assert [entry.rules for entry in wt.list_tables()] == [RULES]


def test_kill_at_any_moment_loses_nothing_that_was_saved(reference, empty_cache):
    saved = [0]
    for delay in (0, 0.003, 0.011, 0.029):
        process = start_and_wait_for_a_save()
        time.sleep(delay)
        process.kill()
        process.communicate()
        saved.append(stored_rows())
    assert saved == sorted(saved)
    assert 0 < saved[1] < wt.count_states(RULES)
    assert contents(wt.solve(RULES)) == reference


@pytest.mark.skipif(os.name == "nt", reason="Windows sends no SIGINT to one process")
def test_ctrl_c_stops_cleanly_and_the_solve_resumes(reference, empty_cache):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a child inherits an ignored SIGINT
    try:
        process = start_and_wait_for_a_save()
    finally:
        signal.signal(signal.SIGINT, handler)
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert 0 < stored_rows() < wt.count_states(RULES)
    assert contents(wt.solve(RULES)) == reference


def test_two_solves_at_once_share_one_table(reference, empty_cache):
    process = start_and_wait_for_a_save()
    assert contents(wt.solve(RULES)) == reference
    process.communicate()
    assert process.returncode == 0
    assert contents(wt.open_table(RULES)) == reference


def test_a_table_that_is_being_solved_is_not_deleted(empty_cache):
    folder = wt.solve(Rules(2, 5)).store.folder
    with store.locked(folder), pytest.raises(WurmelnError, match="being solved"):
        wt.delete_table(folder.name)
    wt.delete_table(folder.name)
    assert wt.list_tables() == []


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_disk_that_fills_up_during_a_solve(reference, empty_cache):
    import resource

    limit = (resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
    done = subprocess.run(
        SOLVE, capture_output=True, text=True, preexec_fn=lambda: resource.setrlimit(*limit)
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert os.strerror(errno.EFBIG) in done.stderr
    assert 0 < stored_rows() < wt.count_states(RULES)
    assert contents(wt.solve(RULES)) == reference


def test_a_table_too_large_for_the_disk_or_memory_is_refused_at_once(empty_cache, monkeypatch):
    with pytest.raises(WurmelnError, match="GB of disk"):
        wt.solve(Rules(5, 1000))
    monkeypatch.setattr(store.Store, "require_room", lambda *_: None)
    with pytest.raises(WurmelnError, match="GB of memory"):
        wt.solve(Rules(5, 1000))
    assert wt.list_tables() == []


def cut_short(path):
    os.truncate(path, path.stat().st_size * 2 // 3)


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[-40] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("name", ["values.f32", "mixes.f32", "table.json"])
@pytest.mark.parametrize("damage", [cut_short, flip_a_bit])
def test_damage_is_an_error_to_a_reader_and_is_mended_by_solving(reference, empty_cache, name, damage):
    folder = store.Store("equilibrium", RULES, []).folder
    wt.solve(RULES)
    damage(folder / name)
    with pytest.raises(WurmelnError, match="damaged"):
        wt.open_table(RULES)[OPENING]
    assert contents(wt.solve(RULES)) == reference


def test_a_missing_column_is_damage(empty_cache):
    (wt.solve(Rules(2, 9)).store.folder / "mixes.f32").unlink()
    with pytest.raises(WurmelnError, match="damaged"):
        wt.open_table(Rules(2, 9))[State((9, 9))]
    assert wt.verify(wt.solve(Rules(2, 9))).holds


def test_a_table_is_not_taken_for_that_of_other_rules(empty_cache):
    folder = wt.solve(Rules(2, 9)).store.folder
    folder.rename(folder.with_name(folder.name.replace("slot", "last")))
    with pytest.raises(WurmelnError, match="other rules"):
        wt.open_table(Rules(2, 9, x_order="last"))


def test_a_table_of_a_later_format_is_refused_and_left_alone(empty_cache):
    folder = wt.solve(Rules(2, 5)).store.folder
    store.Header(**vars(store.Header.read(folder)) | {"format": 99}).write(folder)
    with pytest.raises(WurmelnError, match="upgrade"):
        wt.solve(Rules(2, 9))
    assert json.loads((folder / "table.json").read_text())["format"] == 99


def test_a_table_of_format_1_still_opens_and_extends(empty_cache):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-1", empty_cache / "tables")
    (entry,) = wt.list_tables()
    assert (entry.header.format, entry.header.releases, entry.rules) == (1, ["1.0.0"], Rules(3, 3))
    stored = np.array(wt.open_table(entry.rules).column("mixes"))
    longer = wt.solve(Rules(3, 7))
    assert np.array_equal(longer.column("mixes")[: len(stored)], stored)
    assert wt.verify(longer).holds
