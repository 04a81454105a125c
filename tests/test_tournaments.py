"""Bots, simulated races, and the exact values that they must agree with."""

import numpy as np
import pytest
from scipy.stats import binomtest

import wurmeln_theory as wt
from wurmeln_theory import Rules, State, States, WurmelnError
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.simulation.mixed import at_mixed_tables

SHORT = Rules(3, 12)


@pytest.mark.parametrize(
    ("rules", "bots"),
    [
        (SHORT, ["recommended", "equilibrium", "maximin"]),
        (SHORT, ["level-2", "logit:2", "finisher"]),
        (Rules(2, 20), ["recommended", "one-turn"]),
        (Rules.edition("worm-up", players=3, length=9), ["recommended", "uniform", "mix:0,.1,.2,.3,.2,.2"]),
        (Rules(5, 5, line_reach=0), ["equilibrium", "uniform", "uniform", "population", "level-1"]),
    ],
)
def test_simulated_shares_agree_with_exact_values(rules, bots):
    exact = wt.win_chances(wt.Lineup([wt.bot(name, rules) for name in bots])).opening
    shares = [seat.share for seat in wt.tournament(bots, rules, races=100_000, seed=1).seats]
    assert shares == pytest.approx(exact, abs=4 * 0.5 / 100_000**0.5)


def test_exact_values_by_hand():
    """At the line, with X last, an always-4 loses to a 3, is replayed against a 4, and beats the other four faces."""
    rules = Rules(2, 1, line_reach=0, x_order="last")
    always_4, uniform = wt.bot({4: 1}, rules), wt.bot("uniform", rules)
    assert wt.win_chances(always_4, uniform).opening == pytest.approx([0.8, 0.8], abs=1e-6)
    assert wt.best_reply(always_4).opening == pytest.approx([1, 1])
    assert wt.exploitability(always_4) == pytest.approx([0.5, 0.5])


def test_the_result_depends_on_the_seed_and_not_on_the_threads():
    bots = ["recommended", "uniform", "finisher"]
    results = [
        wt.tournament(bots, SHORT, 60_000, seed, threads) for seed, threads in ((3, 1), (3, 4), (4, 1))
    ]
    assert results[0] == results[1] != results[2]


def test_a_stand_off_is_shared():
    result = wt.tournament(["equilibrium", "equilibrium"], races=1000)
    assert (result.stand_offs, [seat.share for seat in result.seats]) == (1000, [0.5, 0.5])


def test_a_long_run_of_stalls_is_not_mistaken_for_a_stand_off():
    rules = Rules(2, 1, line_reach=0)
    result = wt.tournament([{4: 0.9999, 3: 0.0001}, {4: 1}], rules, races=20_000)
    assert result.seats[0].share == pytest.approx((1e-4 + 0.5e-6) / (1e-4 + 1e-6), abs=0.002)


def test_intervals_are_wilsons():
    theirs = binomtest(37, 120).proportion_ci(method="wilson")
    assert wilson_interval(37 / 120, 120) == pytest.approx(tuple(theirs), abs=1e-6)


def test_the_maximin_bot_secures_what_nashpy_does():
    table, bot = wt.solve(SHORT), wt.bot("maximin", SHORT)
    for state in table.index.states(np.arange(1, len(table), 307)):
        if any(state.locks):
            game = table.game(state)
            mix = [bot.mixes(States.of(state))[0, 1, wt.FACES.index(bid)] for bid in game.actions[1]]
            assert (mix @ game.against_the_rest(1)).min() == pytest.approx(
                wt.maximin(game, 1).value, abs=1e-6
            )


def test_habits_and_finishers_by_hand():
    states = States.of(State((6, 20, 7), (None, "7", "X")))
    habit, finisher = wt.bot((0, 0, 0, 0.25, 0.5, 0.25), Rules()), wt.bot("finisher", Rules())
    assert habit.mixes(states)[0, 1].tolist() == [0, 0, 0, 0.5, 0, 0.5]
    assert wt.bot({7: 1}, Rules()).mixes(states)[0, 1] == pytest.approx([0.2, 0.2, 0.2, 0.2, 0, 0.2])
    assert finisher.mixes(states)[0, 0] == pytest.approx([0, 0, 0, 1 / 3, 1 / 3, 1 / 3])
    assert finisher.mixes(states)[0, 2].tolist() == [0, 0, 0, 0, 1, 0]


def test_cross_play_has_every_pair():
    frame = wt.cross_play(["recommended", "uniform"], SHORT, races=3000).set_index(["bot", "field"])
    assert len(frame) == 6
    mixed = at_mixed_tables(wt.bot("uniform", SHORT), 3000)
    assert frame.share["uniform", "mixed tables"] == mixed.share < frame.low["recommended", "mixed tables"]
    assert frame.low["recommended", "uniform"] > 1 / 3 > frame.high["uniform", "recommended"]


class Coin(wt.Bot):
    def bid(self, state, seat, rng):
        return 5 if rng.random() < 0.5 else 6


class Sevens(wt.Bot):
    def bid(self, state, seat, rng):
        return 7


def test_a_users_bot_plays_like_the_mix_that_it_draws_from():
    exact = wt.win_chances(wt.bot({5: 0.5, 6: 0.5}, SHORT), wt.bot("uniform", SHORT)).opening[0]
    assert wt.tournament([Coin, "uniform", "uniform"], SHORT, 3000).seats[0].share == pytest.approx(
        exact, abs=0.035
    )
    assert wt.tournament([Coin(), Coin()], Rules(2, 9), 200).stand_offs == 0
    assert wt.tournament([Sevens, Sevens], Rules(2, 9), 4).stand_offs == 4


def test_a_users_bot_is_loaded_from_a_file(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Six:\n    def bid(self, state, seat, rng):\n        return {6: 1}\n"
    )
    assert (
        wt.tournament([f"{tmp_path / 'mine.py'}:Six", "mix:0,0,1,0,0,0"], Rules(2, 12), 10).seats[0].share
        == 1
    )


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("genius", "unknown bot 'genius'"),
        ("mix:.5,.5,.5,0,0,0", "adds up to 1.5"),
        ("mix:1,0", "six numbers"),
        ("mix:2,-1,0,0,0,0", "negative"),
        ("logit:sharp", "not a number"),
        ("nowhere.py:Bot", "cannot load"),
        (Sevens, "Sevens bid 7, which is locked"),
        (type("Broken", (), {"bid": lambda *_: 1 / 0}), "Broken failed: ZeroDivisionError"),
        (type("Eight", (), {"bid": lambda *_: 8}), "Eight failed.*not a face"),
    ],
)
def test_a_bad_bot_is_named(bot, cause):
    with pytest.raises(WurmelnError, match=cause):
        wt.tournament([bot, "uniform", "uniform"], SHORT, races=50)
