"""Comparing rules, and the spread between equilibria that a finding must beat."""

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory.analysis import measures
from wurmeln_theory.analysis.compare_table import CompareTable
from wurmeln_theory.analysis.variants import usual_variants, varied
from wurmeln_theory.text.compare import changes

RULES = wt.Rules(3, 10)


def test_variants_change_the_rules_that_they_name():
    assert varied(RULES, "Worm-Up, line-step=3") == wt.Rules(3, 10, line_step=3, lowest=4, repeat="all")
    assert varied(RULES, "longer,x-last,players=2") == wt.Rules(2, 14, x_order="last")
    assert "fixed-line" not in usual_variants(wt.Rules(line_reach=0))
    for bad in ("fast", "length=", "length=abc", "players=6", "colour=red", ""):
        with pytest.raises(wt.WurmelnError):
            wt.compare(RULES, [bad])


def test_other_priors_reach_other_true_equilibria():
    usual, other = measures.equilibria(RULES, 2)
    assert np.array_equal(usual.column("prospects"), wt.solve(RULES).column("prospects"))
    assert abs(usual.column("prospects") - other.column("prospects")).max() > 0.05
    assert wt.exploitability(other).max() < 1e-4


def test_only_a_difference_beyond_the_spread_is_a_finding(empty_cache):
    frame = wt.compare(RULES, ["length=10", "length=20", "x-last"], races=2000)
    rows = frame.set_index(["variant", "measure"])
    assert not rows.finding["length=10"].any() and rows.finding["length=20", "turns"]
    assert (frame.difference.abs() > frame.spread)[frame.finding].all()
    assert rows.spread["x-last", "sevens"] > 0
    assert changes(CompareTable.of(frame))["length=10"].startswith("no difference")
    assert not empty_cache.exists()


def test_a_wide_spread_silences_a_sure_difference(monkeypatch):
    monkeypatch.setattr("wurmeln_theory.analysis.compare.spread", lambda *_, **__: {"turns": 99})
    turns = wt.compare(RULES, ["length=20"], races=500).iloc[0]
    assert turns.difference > turns.margin and not turns.finding


def test_slow_variants_are_shortened_or_left_out(empty_cache):
    frame = (
        wt.compare(wt.Rules(3, 14), ["x-last", "length=500"], races=200, seconds=0.1)
        .groupby("variant")
        .first()
    )
    assert 7 < frame.length["x-last"] == frame.baseline_length["x-last"] < 14
    assert frame.basis["length=500"] == "too large"
    with pytest.raises(wt.WurmelnError, match="too long"):
        wt.compare(RULES, ["length=500"])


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
    line = "compare longer length=900 --length 10 --races 300"
    status, table, _ = run(*line.split(), "--chart", tmp_path / "rules.svg")
    turns = ask(line)["rows"][0]["value"]
    assert status == 0
    assert any(row.startswith("longer (14)") and f"{turns:.1f}*" in row for row in table.splitlines())
    assert (tmp_path / "rules.svg").stat().st_size
