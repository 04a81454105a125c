"""The command line: what each command prints, and how it refuses bad input."""

import subprocess
import sys

import click
import pytest

from wurmeln_theory.cli import wurmeln


@pytest.mark.parametrize("name", wurmeln.list_commands(click.Context(wurmeln)))
def test_every_help_has_examples(run, name):
    status, out, _ = run(f"{name} --help")
    assert status == 0
    assert f"wurmeln {name}" in out.partition("Examples:")[2]


def test_help_loads_no_heavy_library():
    code = "from wurmeln_theory.cli import *; wurmeln(['-h'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8", errors="replace").split()
    assert not {"numpy", "numba", "pandas", "matplotlib", "nashpy", "flask"} & set(loaded)


def test_turn(ask, run):
    answer = ask("turn --players 2 --payoff lead")
    assert (answer["mix"], answer["value"]) == (pytest.approx([0, 0, 0, 0, 1, 0], abs=1e-6), pytest.approx(0))
    assert ask("turn --players 4 --edition worm-up")["mix"][0] == 0
    assert "29.26%" in run("turn --players 3")[1]


def test_solve_list_verify_and_delete(ask, run, empty_cache):
    assert ask("solve --players 5 --dry-run")["size"] < 8e9
    solved = ask("solve --players 3 --length 6 --threads 2")
    assert 0 < solved["regret"] <= 1e-6
    (listed,) = ask("tables list")
    assert (listed["length"], listed["states"]) == (6, solved["states"])
    assert ask("tables verify")[0]["certificate"]["deviation"] <= 1e-4
    (empty_cache / "tables" / listed["name"] / "values.f32").write_bytes(b"oops")
    status, _, errors = run("tables verify")
    assert (status, listed["name"] in errors) == (2, True)
    assert run(f"tables delete {listed['name']}")[0] == 0
    assert ask("tables list") == []


def test_advise(ask, run):
    answer = ask("advise 8:7 9 5:x --line -1 --length 12")
    assert answer["exact"]
    assert sum(seat["win"] for seat in answer["seats"]) == pytest.approx(1)
    assert [len(seat[key]) for seat in answer["seats"] for key in ("equilibrium", "recommended")] == [6] * 6
    assert "if it stands" in run("advise 8 9 5 --length 12 --explain")[1]
    assert "stand-off" in run("advise 35 35")[1]
    assert ask("advise 8 7 12 --length 12 --bids x,7,3")["options"][0] == {"number": 6, "shift": -1, "win": 1}
    assert ask("advise 13 9 5 --length 12")["exact"]  # a worm that has lost ground


@pytest.mark.parametrize("options", ["", "--strategy recommended", "--engine nashpy"])
def test_export(ask, tmp_path, options):
    written = ask(f"export --players 2 --length 4 {options} --out {tmp_path / 'table.csv'}")
    assert (
        len((tmp_path / "table.csv").read_text().splitlines())
        == 1 + written["rows"]
        == 1 + 2 * written["states"]
    )


def test_tournament(ask):
    result = ask("tournament recommended uniform uniform --length 12 --races 900 --seed 5")
    assert result["races"] == 900
    assert sum(seat["share"] for seat in result["seats"]) == pytest.approx(1)
    assert all(seat["low"] < seat["share"] < seat["high"] for seat in result["seats"])
    assert len(ask("tournament uniform finisher --cross-play 4 --races 100")["pairs"]) == 6


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve --players 1", "players"),
        ("turn --players 6", "players"),
        ("advise 12", "players"),
        ("advise 1 2 3 4 5 6", "players"),
        ("advise 0 3 4", "distance"),
        ("advise abc 3 4", "'abc'"),
        ("advise 3:7 4:7 5", "same lock"),
        ("advise 3:5 4 5", "not a lock"),
        ("advise 3 4 5 --line 26", "line"),
        ("advise 3 4 5000", "at most"),
        ("advise 3 4 5 --caution nan", "caution"),
        ("solve --repeat never", "never"),
        ("solve --caution 2", "--strategy recommended"),
        ("solve --threads 0", "threads"),
        ("solve --players 3 --engine nashpy", "two-player"),
        ("solve --players 5 --length 900", "disk"),
        ("export --players 5 --out {tmp}/table.csv", "wurmeln solve --players 5"),
        ("export --out {tmp}/file/table.csv", "cannot write"),
        ("export --out {tmp}", "folder"),
        ("tournament uniform", "players"),
        ("tournament uniform genius", "genius"),
        ("tournament uniform uniform --races 0", "races"),
        ("tables delete", "which"),
        ("tables delete ..", "no table"),
        ("dance", "dance"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, tmp_path, line, cause):
    (tmp_path / "file").touch()
    status, out, errors = run(line.format(tmp=tmp_path))
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_cache_that_cannot_be_written(run, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WURMELN_CACHE", str(tmp_path / "file"))
    status, _, errors = run("solve --players 2")
    assert (status, "cannot write" in errors) == (2, True)


def test_a_warm_advise_loads_no_library_that_it_does_not_need(run):
    line = "advise 8 9 5 --length 10"
    assert run(line)[0] == 0
    code = f"from wurmeln_theory.cli import *; wurmeln({line.split()}, standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8", errors="replace").split()
    assert not {"pydantic", "pandas", "matplotlib", "nashpy", "flask"} & set(loaded)
