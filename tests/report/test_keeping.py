"""A report that is kept in the cache is used again, but never a stale or a damaged one."""

import os
from dataclasses import replace
from itertools import count

import matplotlib as mpl
import pytest

import wurmeln_theory as wt
from wurmeln_theory.report import keeping, making, theory
from wurmeln_theory.tables.equilibrium import EquilibriumMethod

RULES = wt.Rules(2, 5)


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A stand-in for the package's files, written long ago."""
    code = tmp_path / "package" / "code.py"
    code.parent.mkdir()
    code.write_text("first")
    os.utime(code, (0, 0))
    monkeypatch.setattr(keeping, "PACKAGE", code.parent)
    return code


@pytest.fixture
def report(empty_cache, package, monkeypatch):
    """Ask for a report, of which each that is really made has other bytes."""
    numbers = count()
    monkeypatch.setattr(making, "compose", lambda *_: None)
    monkeypatch.setattr(making, "files_of", lambda *_: {"page": bytes([next(numbers), *range(256)])})

    def report(rules=RULES, format="html", races=None, seed=0):
        return making.report_files(rules, format, races, seed, False)["page"]

    return report


def test_only_the_same_request_gets_the_same_report(report):
    first = report()
    others = [report(seed=1), report(races=100), report(format="markdown"), report(replace(RULES, length=4))]
    with mpl.rc_context({"font.size": 20}):
        others.append(report())
    assert len({first, *others}) == 6
    assert report() == first


def test_other_code_or_libraries_make_it_again(report, package, monkeypatch):
    first = report()
    package.write_text("second")
    assert first != report() != report()  # this process may still run the first code, so nothing is kept
    os.utime(package, (0, 0))
    second = report()
    assert report() == second != first
    monkeypatch.setattr(keeping, "version", lambda library: "99")
    assert report() != second


def test_a_table_that_is_solved_later_or_meanwhile_makes_it_again(report, empty_cache, monkeypatch):
    rules = wt.Rules(3, 3)
    monkeypatch.setattr(theory, "QUICK_SECONDS", EquilibriumMethod(replace(rules, length=1)).seconds)
    first = report(rules)
    assert report(rules) == first
    wt.solve(rules)
    assert report(rules) != first

    def make():
        wt.solve(replace(rules, length=4))
        return {}

    kept = set((empty_cache / "reports").iterdir())
    keeping.kept_or_made(rules, "another", make)
    assert set((empty_cache / "reports").iterdir()) == kept


def test_no_certificate_is_given_for_a_table_that_has_since_been_damaged(report):
    report()
    mixes = wt.open_table(RULES).store.folder / "mixes.f32"
    with mixes.open("rb+") as file:
        file.write(b"damage")
    with pytest.raises(wt.WurmelnError, match="damaged"):
        report()


@pytest.mark.parametrize(
    "damage", [lambda kept: b"", lambda kept: kept[:-9], lambda kept: kept[:30] + kept[31:]]
)
def test_a_damaged_copy_is_made_again(report, empty_cache, damage):
    first = report()
    (kept,) = (empty_cache / "reports").iterdir()
    kept.write_bytes(damage(kept.read_bytes()))
    assert first != report() == report()


def test_a_cache_that_takes_no_report_costs_only_time(report, empty_cache):
    empty_cache.mkdir()
    (empty_cache / "reports").write_text("mine")
    assert report() != report()


def test_only_a_few_are_kept_and_no_other_file_is_deleted(report, empty_cache, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_KEPT", 2)
    mine = empty_cache / "reports" / "mine.json.gz"
    mine.parent.mkdir(parents=True)
    mine.touch()
    for seed in range(4):
        report(seed=seed)
    assert mine.exists()
    assert len(list(mine.parent.iterdir())) == 3
