"""Rounds of the one-turn game: a class's list, its scores in segments, and the verdict."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import wurmeln_theory as wt

BIDS = list("4" * 3 + "5" * 6 + "6" * 10 + "7" * 12 + "X" * 9)
CLASS = pd.DataFrame({"name": [f"Student {number}" for number in range(40)], "bid": BIDS})


@pytest.fixture(autouse=True)
def no_race_table(monkeypatch):
    monkeypatch.setattr("wurmeln_theory.logs.costs.recommended", None)


def at_tables(*tables):
    """Each table is a list of rounds, such as "567"."""
    rows = [
        (number, table, f"P{table}{seat}", bid)
        for table, rounds in enumerate(tables, 1)
        for number, bids in enumerate(rounds, 1)
        for seat, bid in enumerate(bids)
    ]
    return pd.DataFrame(rows, columns=["round", "table", "name", "bid"])


def test_a_class_of_forty_is_scored_in_segments_against_the_others():
    found = wt.review(CLASS)
    others = BIDS[1:]

    def moved(own, *theirs):
        if own in theirs:
            return 0
        return max(n for n in range(3, 8) if str(n) not in theirs) if own == "X" else int(own)

    worths = {own: np.mean([moved(own, *pair) for pair in product(others, repeat=2)]) for own in wt.FACES}
    first = found.players.loc["Student 0"]
    assert [first.mean_worth, first.mean_cost] == pytest.approx(
        [worths["4"], max(worths.values()) - worths["4"]]
    )
    assert first.best == max(worths, key=worths.get)
    assert found.class_test.observed == (0, 3, 6, 10, 12, 9)
    assert "symmetric equilibrium for 3 players (4 at 6%, 5 at 16%, 6 at 24%, 7 at 29%," in str(
        found.class_test
    )


@pytest.mark.parametrize(
    "source",
    [
        CLASS.to_csv(index=False, header=False).encode(),
        CLASS.to_csv(index=False, header=False, sep=";").encode(),
        b"Lesson 3\n\n" + CLASS.to_csv(index=False).encode() + b"Absent,\n",
        CLASS.assign(round=1),
        CLASS.assign(game=1),
        CLASS.assign(Tisch=np.arange(40) // 4),
        CLASS.assign(game=np.arange(40) // 4, turn=1),
    ],
)
def test_a_list_may_come_in_many_forms(source):
    found = wt.review(source)
    assert found.bids.set_index("player").bid.to_dict() == dict(zip(CLASS.name, BIDS, strict=True))
    assert found.to_dict()["unit"] == "segments"


def test_rounds_need_no_tables_and_lock_nobody():
    found = wt.review(pd.concat([CLASS.assign(round=1), CLASS.assign(round=2)]), wt.Rules(players=4))
    assert set(found.players.bids) == {2} and found.class_test.players == (4,)
    assert found.bids.moved.isna().all()


def test_a_student_left_over_by_tables_of_three_is_noted():
    found = wt.review(CLASS.assign(table=np.arange(40) // 3))
    assert len(found.players) == 39 and "row 41, a bid alone at its table" in found.log.notes[0]


def test_a_race_without_its_turns_is_not_taken_for_a_list():
    with pytest.raises(wt.WurmelnError, match="row 4: Anna bids twice.*--columns turn=NAME"):
        wt.review(b"step,name,bid\n1,Anna,7\n1,Bruno,5\n2,Anna,4\n2,Bruno,4")


def test_tables_that_settled_on_a_pure_equilibrium_are_recognised():
    found = wt.review(
        at_tables(["777", *["567"] * 3], ["657"] * 4, ["456"] * 4, ["567", "675", "756", "567"])
    )
    pure = found.class_test.pure
    assert (pure.games, pure.pure, pure.tables, pure.settled) == (16, 11, 4, 2)
    by_chance = 6 * 0.2359 * 0.2926 * (0.1630 + 0.2443)  # 6 and 7, with 5 or X
    assert pure.expected == pytest.approx(16 * by_chance, abs=0.01)
    assert str(found.class_test).startswith(
        "2 of 4 tables have settled on a pure equilibrium, such as (5, 6, 7)"
    )
    assert found.players.loc["P21", ["mean_moved", "mean_cost"]].tolist() == [5, 0]
    assert found.players.mean_cost["P30"] == 3  # a 7 for the 4


def test_the_command_reviews_a_class(tmp_path, monkeypatch, run, ask):
    monkeypatch.chdir(tmp_path)
    CLASS.to_csv("class.csv", index=False)
    answer = ask("review class.csv --html class.html --bids bids.csv --save-opponents class.json")
    assert len(answer["players"]) == len(pd.read_csv("bids.csv")) == 40
    assert "(seat" not in (tmp_path / "class.html").read_text("utf-8") + run("review class.csv")[1]
    assert "no column for turn" in run("review class.csv --races")[2]
    (tmp_path / "one.csv").write_text("round,Anna,Bruno,Dev\n1,7,6,5\n2,7,6,5\n3,7,6,5\n")
    assert "1 of 1 tables has settled" in run("review one.csv --one-turn")[1]
