"""The advice for one state."""

from itertools import product

import numpy as np
import plain
import pytest

import wurmeln_theory as wt
from wurmeln_theory import FACES, Rules, State, States
from wurmeln_theory.strategies.recommended.measured import Measured

SHORT = Rules(3, 12)


def test_advice_has_a_proper_mix_and_win_chances_that_add_up():
    advice = wt.advise(State((12, 9, 5), ("7", None, "X")), SHORT)
    assert advice.exact
    assert sum(seat.win for seat in advice.seats) == pytest.approx(1, abs=1e-12)
    for seat, locked in zip(advice.seats, (4, None, 5), strict=True):
        for mix in (seat.recommended, seat.equilibrium):
            assert sum(mix) == pytest.approx(1, abs=1e-6)
            assert locked is None or (mix[locked], seat.worth[locked]) == (0, None)
        mean = sum(
            chance * worth for chance, worth in zip(seat.recommended, seat.worth, strict=True) if chance
        )
        assert mean == pytest.approx(seat.against_ordinary, abs=1e-6)
    assert "one of many" in " ".join(advice.notes)


def plain_win(strategy, state, bids):
    """The first seat's chance after some bids. Its X steers by its prospects, and another's by an ordinary guess."""
    x, locks, plays = plain.ways(SHORT, bids)
    steering = strategy if x == 0 else wt.bot("population", SHORT)
    options = []
    for play in plays:
        result = plain.move(SHORT, state.line, state.distances, x, *play)
        if isinstance(result, int):
            options.append((float(result == x), float(result == 0)))
        elif result:
            after = States.of(State(result[1], locks, result[0]))
            options.append((steering.prospects(after)[0, x or 0], strategy.look_up("ordinary", after)[0, 0]))
    top = max(liking for liking, _ in options)
    return np.mean([win for liking, win in options if top - liking <= 1e-6])


def test_the_reasons_agree_with_a_plain_count_over_all_profiles():
    state = State((5, 6, 9), (None, None, "X"))
    adviser = wt.Adviser(SHORT)
    expected = wt.bot("population", SHORT).mixes(States.of(state))[0]
    own = adviser.advise(state, explain=True).seats[0]
    for face, why in enumerate(own.reasons):
        chance, gain = np.zeros((2, 2))
        for one, two in product(range(6), range(5)):
            cancelled = int(face in (one, two))
            likelihood = expected[1, one] * expected[2, two]
            chance[cancelled] += likelihood
            gain[cancelled] += likelihood * plain_win(
                adviser.strategy, state, (FACES[face], FACES[one], FACES[two])
            )
        assert (why.cancelled, why.if_stands, why.if_falls) == pytest.approx(
            (chance[1], *(gain / chance)), abs=1e-5
        )
        assert (own.cancelled[face], own.worth[face]) == pytest.approx((chance[1], gain.sum()), abs=1e-5)


def test_the_answer_leads_with_the_bid_and_the_forecast():
    advice = wt.advise(State((12, 1, 1)), SHORT)
    exact = wt.win_chances(wt.bot("population", SHORT))[advice.state]
    assert [seat.forecast for seat in advice.seats] == pytest.approx(exact, abs=1e-5)
    words = " ".join(str(advice).split())
    assert "With this advice you win" in words and "no strategy has a guarantee" in words
    assert "if all follow" not in words and "equilibrium mix" not in words
    assert "if all play one equilibrium of many" in " ".join(advice.in_detail().split())


def test_the_optimal_mix_comes_with_what_a_best_reply_wins():
    advice = wt.advise(State((9, 5, 7)), SHORT)
    exact = wt.best_reply(wt.bot("recommended", SHORT)).opening
    assert advice.best_reply_wins == pytest.approx(np.max(exact), abs=1e-5)
    words = " ".join(str(advice).split())
    assert f"exactly {advice.best_reply_wins:.1%}" in words and "local optimum" in words


def test_an_estimate_gives_its_sampled_error():
    adviser = wt.Adviser(Rules(5), solve=False)
    adviser.strategy.measured = Measured([0.25] * 12, mean_error=0.012, rare_error=0.07, sample=2000)
    notes = " ".join(adviser.advise(State((9, 5, 7, 30, 30))).notes)
    assert "2,000 positions they were off by 1.2 points on average, and by over 7 points" in notes
    assert "has not been worked out exactly" in notes


def test_the_reasons_of_a_duel_never_contradict_each_other():
    adviser = wt.Adviser(Rules(2, 12))
    for distances, locks in product(product(range(1, 13, 2), repeat=2), [None, ("7", None), (None, "X")]):
        seat = adviser.advise(State(distances, locks), explain=True).seats[0]
        for why in seat.reasons:
            cases = [win for win in (why.if_stands, why.if_falls) if win is not None]
            assert (
                why.if_stands is None
                or min(cases) - 1e-3 <= seat.worth[FACES.index(why.bid)] <= max(cases) + 1e-3
            )
            assert not (why.blocks and why.blocks.saves) or why.blocks.saves <= why.if_falls + 1e-6


def test_a_lost_duel_is_judged_against_a_fallible_opponent():
    adviser = wt.Adviser(Rules(2, 12))
    advice = adviser.advise(State((12, 9)), explain=True)
    behind, ahead = advice.seats
    assert (behind.lost, ahead.lost) == (True, False)
    assert max(behind.worth) > 0.5 and max(why.if_stands for why in behind.reasons) > 0.5
    assert "who may slip" in " ".join(str(advice).split())
    choice = adviser.x_choice(State((12, 4)), ["X", 3])
    assert choice.lost and not choice.against_perfect and max(choice.worths.values()) > 0.001


def test_an_option_of_x_is_worth_what_the_advice_then_wins():
    adviser = wt.Adviser(SHORT)
    state = State((12, 10, 11))
    for option, after in wt.turn_options(SHORT, state, ["X", 5, 5]).items():
        worth = adviser.x_choices(state, ["X", 5, 5])[option]
        assert worth == pytest.approx(adviser.advise(after).seats[0].against_ordinary, abs=1e-5)


def test_the_threat_is_the_rival_who_is_about_to_finish():
    reasons = wt.advise(State((12, 7, 12)), SHORT, explain=True).seats[0].reasons
    assert reasons[4].threat.startswith("seat 2's 7, enough to finish")
    blocked = reasons[4].blocks
    assert (blocked.seat, blocked.bid, blocked.finishes) == (1, "7", True)


def test_a_players_name_is_only_text():
    shares = {"population": 0, "habit": 1, "logit": 0, "level_k": 0, "recommended": 0}
    player = wt.Opponent("<b>stand-off {0}", 1, shares, (0, 0, 1, 0, 0, 0), 1, 1, 0)
    advice = wt.advise(State((3, 12)), Rules(2, 12), opponents=[None, player])
    assert not advice.is_stand_off
    assert "<b>stand-off {0} in seat 2 (1 bid seen)" in " ".join(advice.notes)
    assert "&lt;b&gt;stand-off" in advice._repr_html_()


def test_x_takes_the_win_when_it_can():
    (best, win), *rest = wt.Adviser(SHORT).x_choices(State((8, 7, 12)), ("X", 7, 3)).items()
    assert (best, win) == (wt.Option(6, -1), 1)
    assert all(other < 1 for _, other in rest)


def test_a_large_race_gets_a_marked_estimate_until_a_table_covers_the_state(empty_cache):
    state = State((5, 6, 4, 7))
    guess = wt.advise(state)
    assert (guess.exact, guess.seats[0].equilibrium) == (False, None)
    assert "wurmeln solve --players 4 --strategy recommended" in " ".join(guess.notes)
    assert guess.exact_solve.command in " ".join(guess.notes)
    assert wt.list_tables() == []
    wt.solve(Rules(4, 7))
    exact = wt.advise(state)
    assert exact.exact
    assert exact.seats[0].equilibrium is not None
    assert [seat.win for seat in guess.seats] == pytest.approx([seat.win for seat in exact.seats], abs=0.1)
