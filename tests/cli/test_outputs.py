"""No command writes over something that the user would miss."""

import os
from pathlib import Path

import pytest

import wurmeln_theory as wt

BOT = "class Mine:\n    def bid(self, state, seat, rng):\n        return 5\n"
RACES = "--length 6 --races 3"

# Each command with {out} to fill in, its input, and an ending that the output may have.
COMMANDS = [
    ("chart payoff-matrix --game game.nfg --csv {out}", "game.nfg", ".csv"),
    ("chart payoff-matrix --game game.nfg --out {out}", "game.nfg", ".png"),
    ("chart opening-mix --strategy my_bot.py:Mine --csv {out}", "my_bot.py", ".csv"),
    ("tournament uniform my_bot.py:Mine --force --log {out}", "my_bot.py", ".csv"),
    ("tournament uniform my_bot:Mine --force --log {out}", "my_bot.py", ".csv"),
    ("tournament uniform group --opponents friends.json --force --log {out}", "friends.json", ".csv"),
    ("race uniform my_bot.py:Mine --out {out}", "my_bot.py", ".html"),
    ("race uniform uniform --steering steer.py:Mine --out {out}", "steer.py", ".html"),
    ("review games.csv --bids {out}", "games.csv", ".csv"),
    ("review games.csv --html {out}", "games.csv", ".html"),
    ("review games.csv --save-opponents {out}", "games.csv", ".json"),
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.parametrize("alias", ["spelling", "symlink", "hard link"])
@pytest.mark.parametrize(("line", "source", "ending"), COMMANDS)
def test_no_command_writes_over_its_input(run, line, source, ending, alias):
    Path(source).write_text(BOT)
    out = Path(f"alias{ending}")
    if alias == "hard link":
        out.hardlink_to(source)
    elif alias == "symlink":
        if os.name == "nt":
            pytest.skip("Windows lets few users make links")
        out.symlink_to(source)
    else:
        out = Path("nowhere", "..", source)
    before = set(Path().iterdir())
    status, printed, errors = run(line.format(out=out))
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert "would replace the input" in errors or (alias, ending) == ("spelling", ".png")
    assert Path(source).read_text() == BOT
    assert set(Path().iterdir()) == before


def test_two_outputs_need_a_file_each(run):
    status, _, errors = run("compare --chart both.png --csv ./both.png")
    assert (status, "are one file" in errors) == (2, True)


def test_a_table_is_not_exported_over_itself(run, empty_cache):
    table = wt.solve(wt.Rules(2, 4))
    assert run(f"export --players 2 --length 4 --out {table.store.folder / 'mixes.f32'}")[0] == 2
    assert wt.verify(wt.open_table(table.rules)).holds


@pytest.mark.parametrize("name", ["games.csv", "nowhere/../games.csv"])
def test_a_log_is_replaced_only_by_force(run, name):
    Path("games.csv").write_text("typed by hand")
    line = f"tournament uniform uniform {RACES} --log {name}"
    status, _, errors = run(line)
    assert (status, "--force" in errors) == (2, True)
    assert Path("games.csv").read_text() == "typed by hand"
    assert run(f"{line} --force")[0] == 0
    assert Path("games.csv").read_text().startswith("game,turn,")


def test_a_new_log_needs_no_force(run):
    assert run(f"tournament uniform uniform {RACES} --log games.csv")[0] == 0
    assert Path("games.csv").exists()
