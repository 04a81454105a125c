"""Bots with a history and a memory, and evenings of races."""

import numpy as np
import pytest
from scipy.stats import binomtest

import wurmeln_theory as wt

RULES = wt.Rules(players=2, length=12)


class SlowStarter:
    """It loses to a 5 in an evening's first two races, and wins the rest."""

    def bid(self, state, seat, rng, history, memory):
        if not history:
            memory["races"] = memory.get("races", 0) + 1
        return 3 if memory["races"] <= 2 else 6


class Moody:
    """It tosses a coin once an evening, and then wins or loses every race against a 5."""

    def bid(self, state, seat, rng, memory):
        return memory.setdefault("face", rng.choice([3, 6]))


@pytest.mark.parametrize("board", [False, True])
@pytest.mark.parametrize(("evening", "wins"), [(1, 0), (2, 0), (5, 12), (10, 16)])
def test_a_memory_lasts_an_evening_and_a_history_a_race(evening, wins, board):
    result = wt.tournament([SlowStarter, {5: 1}], RULES, 20, evening=evening, board=board)
    assert result.wins == (wins, 20 - wins)


def test_the_history_leads_up_to_the_state():
    lengths = []

    class Checker:
        def bid(self, state, seat, rng, history):
            states = [turn.state for turn in history] + [state]
            assert states[0] == wt.State.start(RULES)
            assert [wt.play_turn(RULES, turn.state, turn.bids) for turn in history] == states[1:]
            lengths.append(len(history))
            return {3: 0.5, 4: 0.5}

    wt.tournament([Checker, {3: 0.5, 4: 0.5}], RULES, 30)
    assert max(lengths) > 3


def test_each_seat_has_a_memory_of_its_own():
    class Seated:
        def bid(self, state, seat, rng, memory):
            assert memory.setdefault("seat", seat) == seat
            return 4 + seat

    assert wt.tournament([Seated, Seated], RULES, 12, evening=3).wins == (6, 6)


def test_the_interval_counts_evenings_where_their_races_go_together():
    result = wt.tournament([Moody, {5: 1}], RULES, 1000, evening=10)
    interval = binomtest(result.wins[0] // 10, 100).proportion_ci(method="wilson")
    assert (result.seats[0].low, result.seats[0].high) == pytest.approx(interval)


def test_the_interval_counts_races_where_nobody_remembers():
    seats = [wt.tournament(["uniform"] * 2, RULES, 5000, evening=evening).seats[0] for evening in (1, 5)]
    widths = np.array([seat.high - seat.low for seat in seats])
    assert widths[1] == pytest.approx(widths[0], rel=0.1)


def test_the_interval_at_mixed_tables_counts_races_too():
    """The tables differ, so the races of an evening go together a little. They are far from counting as one."""
    rows = [wt.cross_play(["uniform"], RULES, 3000, evening=evening).iloc[-1] for evening in (1, 5)]
    assert [(row.field, row.races) for row in rows] == [("mixed tables", 3000)] * 2
    assert 0.99 < (rows[1].high - rows[1].low) / (rows[0].high - rows[0].low) < 1.25


def test_the_command_plays_whole_evenings(ask, run):
    result = ask("tournament learner uniform --length 12 --races 11 --evening 5")
    assert (result["races"], result["evening"]) == (15, 5)
    status, _, errors = run("tournament learner uniform --evening 0")
    assert status == 2 and "evening" in errors


def test_there_is_no_exact_answer_about_a_bot_that_reads_the_history():
    with pytest.raises(wt.WurmelnError, match="remembers"):
        wt.best_reply(wt.bot(SlowStarter, RULES))
