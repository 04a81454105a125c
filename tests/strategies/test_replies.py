"""The best reply to anyone, against simulated races and against the answers for a whole line-up."""

import random

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory import Rules, State, WurmelnError
from wurmeln_theory.advice.against import Against
from wurmeln_theory.tables.exact import one_against_the_field

RULES = Rules(3, 9)
TINY = Rules(3, 5, line_reach=0)
SEVENS = [0, 0, 0.1, 0.1, 0.7, 0.1]
OTHERS = [SEVENS, "finisher"]
RACES = 30_000
MARGIN = 4 * 0.5 / RACES**0.5


class BySeat(wt.Bot):
    def bid(self, state, seat, rng):
        return {3 + seat: 0.6, 6: 0.4} if state.distances[seat] > 3 else 5


def share(bots, place=0, races=RACES):
    return wt.tournament(bots, races=races, seed=3).seats[place].share


@pytest.mark.parametrize("field", ["finisher", SEVENS, OTHERS, ["recommended", "level-1"]])
def test_a_reply_wins_in_a_tournament_what_it_says(field):
    reply = wt.best_reply(field, rules=RULES)
    others = field if len(field) == 2 else [field] * 2
    assert share([reply, *others]) == pytest.approx(reply.opening[0], abs=MARGIN)
    assert wt.win_chances(reply, field).opening == pytest.approx(reply.opening, abs=1e-5)


def test_each_seat_of_a_lineup_keeps_its_opponents_as_the_seats_rotate():
    bots = ["level-1", *OTHERS]
    reply = wt.best_reply(bots, rules=RULES)
    assert np.ptp(reply.opening) > 3 * MARGIN
    for seat in range(3):
        entered = [*bots[:seat], reply, *bots[seat + 1 :]]
        assert share(entered, seat) == pytest.approx(reply.opening[seat], abs=MARGIN)


def test_one_seats_column_agrees_with_a_sweep_for_every_seat():
    sevens, finisher = (wt.bot(spec, RULES) for spec in OTHERS)
    reply = wt.best_reply([sevens, finisher])
    whole = one_against_the_field(None, wt.Lineup([finisher, sevens, sevens]))
    assert reply.table.parts[0].columns["prospects"].shape[1] == 1
    assert abs(reply.values[:, 1] - whole.values[:, 1]).max() < 1e-6
    assert abs(reply.values[:, 2] - whole.values[:, 2]).max() > 0.1


def test_a_class_that_minds_its_seat_gets_a_reply_in_each():
    reply = wt.best_reply([BySeat, "uniform"], rules=TINY)
    assert np.ptp(reply.opening) > 0.01
    assert share([reply, BySeat, "uniform"], races=6000) == pytest.approx(reply.opening.mean(), abs=0.025)


def test_a_class_counts_as_the_mix_that_it_returns():
    class Even(wt.Bot):
        def bid(self, state, seat, rng):
            return {5: 0.5, 6: 0.5}

    mix = {5: 0.5, 6: 0.5}
    assert wt.exploitability(Even, rules=TINY) == pytest.approx(wt.exploitability(mix, rules=TINY), abs=1e-6)


class Draws(wt.Bot):
    def bid(self, state, seat, rng):
        return rng.choice([5, 6]).item()


class DrawsElsewhere(wt.Bot):
    def bid(self, state, seat, rng):
        return random.choice([3, 4, 5, 6])


class Alternates(wt.Bot):
    calls = 0

    def bid(self, state, seat, rng):
        self.calls += 1
        return 5 + self.calls % 2


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        (Draws, "Draws draws from rng"),
        (["uniform", DrawsElsewhere], "remembers or draws"),
        (Alternates, "remembers or draws"),
        (["uniform"] * 4, "3 players, but there are 4 bots"),
        ([], "there are 0 bots"),
    ],
)
def test_a_field_without_an_exact_answer_is_refused(field, cause):
    with pytest.raises(WurmelnError, match=cause):
        wt.best_reply(field, rules=TINY)


def test_a_fitted_player_is_exact_only_without_a_memory():
    def fitted(repeats):
        shares = {"population": 0.3, "habit": 0.7 - repeats, "repeater": repeats}
        shares |= dict.fromkeys(["logit", "level_k", "recommended"], 0)
        return wt.Opponent("Ben", 100, shares, tuple(SEVENS), 1.0, 1, 0.5)

    reply = wt.best_reply([fitted(0), "uniform"], rules=RULES)
    assert reply.exact and not wt.best_reply(fitted(0.1), rules=TINY).exact
    assert share([reply, fitted(0), "uniform"]) == pytest.approx(reply.opening[0], abs=MARGIN)
    with pytest.raises(WurmelnError, match="Ben goes by its last bid in 60%"):
        wt.best_reply(fitted(0.6), rules=TINY)


def test_a_reply_is_probed_framed_and_charted():
    reply = wt.best_reply([{5: 1}, {6: 1}], rules=TINY)
    probe = reply.probe([[3, 5, 5]])  # the lowest number moves first, and X names one that is free
    assert probe.values[0, 0] == 1
    assert probe.mixes[0, 0] == pytest.approx([1 / 3, 1 / 3, 0, 0, 0, 1 / 3])
    assert reply.to_frame().win.to_numpy() == pytest.approx(reply.values.ravel())
    for name in ("opening-mix", "bid-map"):
        assert wt.chart(name, reply).has_data()
    with pytest.raises(WurmelnError, match="length 6"):
        reply[State((6, 1, 1))]


def test_the_advice_against_bots_sweeps_only_as_far_as_its_state():
    state = State((8, 6, 9), (None, "X", None))
    against = Against(state, OTHERS, Rules(3, 35))
    advice = against.advise()
    assert against.reply.rules.length == 9
    assert advice.win == pytest.approx(wt.best_reply(OTHERS, rules=RULES)[state][0], abs=1e-6)
    assert advice.worth[int(np.argmax(advice.mix))] == pytest.approx(advice.win)
    choices = against.x_choices(["X", 6, 7])
    assert set(choices.values()) != {0} and list(choices.values()) == sorted(choices.values(), reverse=True)
    assert choices[wt.Option(5, 0)] == 0  # the 6 then reaches the line
    with pytest.raises(WurmelnError, match="would take"):
        Against(State((35,) * 5), ["uniform", "finisher"] * 2, Rules(5, 35))
