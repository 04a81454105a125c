"""Comparing rules, and the uncertainty that a finding must beat."""

import numpy as np
import pandas as pd
import pytest

import wurmeln_theory as wt
from wurmeln_theory.analysis import measures
from wurmeln_theory.analysis.compare_table import CompareTable
from wurmeln_theory.analysis.kingmaking import has_kingmaker
from wurmeln_theory.analysis.variants import usual_variants, varied
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.text.compare import changes

RULES = wt.Rules(3, 10)


def test_variants_change_the_rules_that_they_name():
    assert varied(RULES, "Worm-Up, line-step=3") == wt.Rules(3, 10, line_step=3, lowest=4, repeat="all")
    assert varied(RULES, "longer,x-last,players=2") == wt.Rules(2, 14, x_order="last")
    assert "fixed-line" not in usual_variants(wt.Rules(line_reach=0))
    for bad in (
        "fast",
        "length=",
        "length=abc",
        "players=6",
        "colour=red",
        "",
        "start=1,2",
        "start=a",
        "start=9,9,11",
    ):
        with pytest.raises(wt.WurmelnError):
            wt.compare(RULES, [bad])


def test_other_priors_reach_other_true_equilibria():
    usual, other = measures.equilibria(RULES, 2)
    assert np.array_equal(usual.column("prospects"), wt.solve(RULES).column("prospects"))
    assert abs(usual.column("prospects") - other.column("prospects")).max() > 0.05
    assert wt.exploitability(other).max() < 1e-4


def test_ordinary_players_are_the_default_and_need_no_solve(empty_cache, monkeypatch):
    monkeypatch.setattr("wurmeln_theory.analysis.compare.equilibria", None)
    frame = wt.compare(RULES, ["length=10", "length=30"], races=2000)
    rows = frame.set_index(["variant", "measure"])
    assert set(frame.strategy) == {"population"}
    assert frame.spread.isna().all()
    assert frame.finding.equals(frame.difference.abs() > frame.margin)
    assert not rows.finding["length=10"].any()
    assert rows.finding["length=30", "turns"]
    assert not empty_cache.exists()


def test_a_handicap_and_skill_agree_with_exact_sweeps():
    rows = wt.compare(RULES, ["start=4, 7,10,fixed-line"], races=4000).set_index("measure")
    exact = wt.win_chances("population", rules=wt.Rules(3, 10, line_reach=0))[wt.State((4, 7, 10))][0]
    assert rows.value["first seat"] == pytest.approx(exact - 1 / 3, abs=0.025)
    assert rows.finding["first seat"]
    thinker = wt.win_chances("level-1", "uniform", rules=RULES).opening[0]
    assert rows.baseline["skill"] == pytest.approx((thinker - 1 / 3) / (2 / 3), abs=0.035)


@pytest.mark.parametrize(
    ("distances", "bids", "found"),
    [
        ((3, 4, 10), "345", True),  # the third seat can cancel either finisher
        ((3, 10, 10), "345", False),  # it can stop the one finisher, but crown nobody else
        ((3, 3, 3), "456", False),  # each loser could have won with a 3
        ((3, 7, 10), "3X4", True),  # if it cancels the 3, the X names 7 and wins
    ],
)
def test_kingmaking_by_hand(distances, bids, found):
    profile = np.array([[wt.FACES.index(bid) for bid in bids]])
    rules = wt.Rules(3, 10, line_reach=0)
    assert has_kingmaker(rules, wt.States.of(wt.State(distances)), profile).tolist() == [found]


def test_only_a_difference_beyond_the_spread_is_a_finding(empty_cache):
    frame = wt.compare(RULES, ["length=10", "length=15", "x-last"], "equilibrium", races=600)
    rows = frame.set_index(["variant", "measure"])
    assert not rows.finding["length=10"].any() and rows.finding["length=15", "turns"]
    assert (frame.difference.abs() > frame.spread)[frame.finding].all()
    assert rows.spread["x-last", "sevens"] > 0
    assert changes(CompareTable.of(frame))["length=10"].startswith("no difference")
    assert not empty_cache.exists()


def test_a_wide_spread_silences_a_sure_difference(monkeypatch):
    monkeypatch.setattr("wurmeln_theory.analysis.compare.spread", lambda *_: pd.Series({"turns": 99}))
    monkeypatch.setattr("wurmeln_theory.analysis.compare.equilibria", lambda *_, **__: [])
    turns = wt.compare(RULES, ["length=15"], "equilibrium", races=500).iloc[0]
    assert turns.difference > turns.margin and not turns.finding


def test_slow_variants_are_shortened_or_left_out(empty_cache):
    seconds = EquilibriumMethod(wt.Rules(3, 8)).seconds
    frame = (
        wt.compare(wt.Rules(3, 14), ["x-last", "length=500"], "equilibrium", races=200, seconds=seconds)
        .groupby("variant")
        .first()
    )
    assert 7 < frame.length["x-last"] == frame.baseline_length["x-last"] < 14
    assert frame.basis["length=500"] == "too large"
    with pytest.raises(wt.WurmelnError, match="too long"):
        wt.compare(RULES, ["length=500"], "recommended")


def test_a_stand_off_is_not_compared_with_a_race():
    rows = wt.compare(RULES, ["players=2"], "equilibrium", races=300).set_index("measure")
    assert np.isnan(rows.value["turns"]) and rows.value["stand-offs"] == 1 and rows.finding["stand-offs"]


def test_any_way_of_naming_a_bot_plays_each_variant():
    by_name, by_mix = (
        wt.compare(RULES, ["x-last"], bot, races=200) for bot in ("mix:0,0,0.5,0.5,0,0", {5: 0.5, 6: 0.5})
    )
    assert by_name.value.equals(by_mix.value)
    assert by_name.set_index("measure").value["sevens"] == 0
    with pytest.raises(wt.WurmelnError, match="only its own rules"):
        wt.compare(RULES, ["x-last"], wt.bot("uniform", RULES))


def test_the_command_prints_a_table_or_json(tmp_path, run, ask):
    line = "compare longer --length 10 --races 300"
    status, table, _ = run(*line.split(), "--chart", tmp_path / "rules.svg")
    turns = ask(line)["rows"][0]["value"]
    assert status == 0
    assert any(row.startswith("longer (14)") and f"{turns:.1f}*" in row for row in table.splitlines())
    assert (tmp_path / "rules.svg").stat().st_size
