"""The learner: its belief, its worths, and what it wins."""

from itertools import permutations
from math import prod

import numpy as np
import pytest
from scipy.stats import dirichlet_multinomial

import wurmeln_theory as wt
from wurmeln_theory.rules import Option
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.strategies.learner.belief import Belief
from wurmeln_theory.strategies.learner.guides import Cues, Guide, Kind
from wurmeln_theory.strategies.learner.models import NO_GUIDE, Model
from wurmeln_theory.strategies.learner.reading import read_table
from wurmeln_theory.strategies.learner.worths import LookAhead
from wurmeln_theory.strategies.mixed_tables import USUAL_HABIT
from wurmeln_theory.strategies.ordinary import quantal_thinker
from wurmeln_theory.track.memory import NO_BID

RULES = wt.Rules(players=3, length=10)
STATE = wt.State((9, 8, 10))
STUBBORN = ["mix:0,0,0,.1,.9,0", "mix:0,0,0,.1,0,.9"]
STUBBORN_SEEN = [(5, 7, "X"), (4, 6, 6), (3, 7, "X"), (7, 6, 6), (6, 7, "X"), (4, 6, 6)]


@pytest.fixture(scope="module")
def safe():
    return wt.recommended(RULES)


def watched(models, faces, lock=None):
    """A belief about the first seat after these bids, all under one lock, and its forecast with no lock."""
    belief = Belief(1, models=models, changes=0)

    def evidence(count, lock):
        states = wt.States.of(*[wt.State((20, 20, 20), (lock, None, None))] * count)
        return belief.evidence(
            np.tile([0, -1, -1], (count, 1)), Cues(RULES, states, np.full((count, 3), NO_BID))
        )

    belief.observe(evidence(len(faces), lock), np.repeat(faces, 3).reshape(-1, 3))
    return belief, belief.forecast(evidence(1, None))[0, 0]


def test_the_belief_is_the_textbook_posterior():
    faces = [4, 4, 3, 4, 0, 4, 5]
    counts = np.bincount(faces, minlength=6)
    models = [Model(NO_GUIDE, 0, 0.7, likeness=5), Model(NO_GUIDE, 0, 0.3, likeness=1)]
    weights = np.array(
        [
            one.prior * dirichlet_multinomial.pmf(counts, one.likeness * USUAL_HABIT, len(faces))
            for one in models
        ]
    )
    weights /= weights.sum()
    means = [(one.likeness * USUAL_HABIT + counts) / (one.likeness + len(faces)) for one in models]
    belief, forecast = watched(models, faces)
    assert belief.weights[0] == pytest.approx(weights, abs=1e-5)
    assert forecast == pytest.approx(weights @ means, abs=1e-5)


def test_bids_under_a_lock_say_nothing_of_the_locked_face():
    _, forecast = watched([Model(NO_GUIDE, 0, 1)], [3] * 10, lock="7")
    assert forecast[4] == pytest.approx(USUAL_HABIT[4], abs=1e-5) and forecast[3] > 0.5


def test_a_quantal_thinker_makes_a_logit_reply_to_even_play():
    segments = np.array([3, 4, 5, 6, 7]) * 5 / 6  # in a duel, a number stands unless the other bids it too
    mix = quantal_thinker(wt.Rules(players=2), 1, 0.5).mixes(wt.States.of(wt.State((20, 20))))[0, 0]
    assert np.log(mix[:5] / mix[0]) == pytest.approx(0.5 * (segments - segments[0]), abs=1e-5)


def test_every_guide_keeps_to_the_legal_faces(safe):
    states = wt.States.of(wt.State((7, 3, 9), ("7", "X", None)))
    cues = Cues(RULES, states, np.array([[4, 5, 2]]), safe.mixes(states))
    for kind in Kind:
        mixes = cues.mixes(Guide(kind, 1, 1))
        assert not mixes[~cues.legal].any()
        assert set(mixes.sum(axis=2).round(4).flat) <= {0, 1}


@pytest.mark.parametrize("rules", [wt.Rules(2, 10), RULES, wt.Rules(4, 8)])
def test_with_nothing_seen_it_is_exactly_the_recommended_strategy(rules):
    safe = wt.recommended(rules)
    state = wt.State((8, 5, 7, 6)[: rules.players], ("7", None, None, None)[: rules.players])
    mixes = safe.mixes(wt.States.of(state))
    assert np.array_equal(read_table(safe, state).mixes, mixes[0])
    assert np.array_equal(wt.bot("learner", rules).mixes(wt.States.of(state)), mixes)


def test_the_quick_worths_are_those_of_the_full_look_ahead(safe):
    orders = [wt.State(distances, (None, "7", "X"), -1) for distances in permutations((4, 7, 3))]
    states = wt.States.of(STATE, *orders, STATE)
    expected = np.random.default_rng(0).dirichlet(np.ones(6), (len(states), 3)).astype(np.float32)
    full = safe.outlook(states).games_among_ordinary.appraise(expected).worth[:, 0]
    assert LookAhead(safe).worth(states, expected) == pytest.approx(full, abs=1e-5)


def test_rough_worths_know_who_finishes_first():
    look_ahead = LookAhead(wt.recommended(wt.Rules(4, 8)))
    others_bid_5_6_6 = np.eye(6, dtype=np.float32)[[[0, 2, 3, 3]]]
    worth = look_ahead.worth(wt.States.of(wt.State((4, 5, 8, 8))), others_bid_5_6_6)[0]
    assert worth[[0, 1, 3, 4, 5]].tolist() == [0, 1, 0, 0, 1] and 0 < worth[2] < 1


def test_it_notices_a_habit_and_expects_it(safe):
    reading = read_table(safe, STATE, STUBBORN_SEEN)
    notice = reading.notices[1]
    assert (notice.kind, notice.favourite, notice.times, notice.could, notice.bids) == (
        Kind.HABIT,
        "7",
        3,
        3,
        6,
    )
    assert reading.expected[1, 4] > 0.7 and reading.expected[2, 5] > 0.7
    assert (
        reading.mixes[0] @ reading.worth[0] > safe.mixes(wt.States.of(STATE))[0, 0] @ reading.worth[0] + 0.05
    )


def test_it_notices_a_repeater_and_expects_the_last_bid(safe):
    seen = [(face, 6, 6) for face in [3] * 4 + [5] * 5 + [4] * 4 + [3] * 3 + [5] * 3 + [4] * 2]
    reading = read_table(safe, STATE, seen)
    assert (reading.notices[0].kind, reading.notices[0].repeats) == (Kind.REPEATER, 15)
    anew = read_table(safe, STATE, seen, race_starts=[len(seen)])
    assert reading.expected[0, 1] > anew.expected[0, 1] + 0.2


def test_it_follows_a_player_who_changes_habit(safe):
    expected = read_table(safe, STATE, [(5, 3, 3)] * 30 + [(4, 3, 3)] * 6).expected[0]
    assert expected[1] > 0.5 > expected[2]


def test_the_bot_in_a_live_race_bids_as_the_advice_says():
    rules = wt.Rules(players=3, length=20)
    live = LiveRace([wt.bot("learner", rules), wt.bot("uniform", rules)], seed=0)
    states = []
    seen = [(4, 3, 4), (4, 4, 4), (4, 5, 4), (4, 4, 4)]
    for bids in seen:
        states.append(live.state)
        live.record(bids, Option())
    reading = read_table(wt.recommended(rules), live.state, seen, states)
    mixes = live.memories.mixes(np.zeros(1, int), wt.States.of(live.state), np.random.default_rng(0))
    assert mixes[0, 1] == pytest.approx(reading.mixes[1], abs=1e-3)
    assert abs(mixes[0, 1] - wt.recommended(rules).mixes(wt.States.of(live.state))[0, 1]).max() > 0.1


def test_turns_that_are_learnt_in_one_batch_teach_the_same_as_one_by_one(safe):
    learner = wt.bot("learner", RULES)
    in_batches = learner.memory([1, 2], evenings=1)
    one_by_one = learner.memory([1, 2], evenings=2)
    first = np.zeros(1, int)
    rng = np.random.default_rng(0)
    bids = np.zeros((1, 3), int)
    for _ in range(120):
        states = wt.States.of(wt.State(rng.integers(1, 11, 3)))
        bids = np.where(rng.random(3) < 0.7, bids, rng.integers(0, 6, 3))  # repeaters: the last bid matters
        for memory in (in_batches, one_by_one):
            memory.observe(first, states, bids)
        for step in rng.choice(["start", "bid", "wait"], 2):
            if step == "start":
                in_batches.start_race()
                one_by_one.start_race()
            elif step == "bid":
                expected = one_by_one.mixes(first, wt.States.of(STATE), rng)
                assert in_batches.mixes(first, wt.States.of(STATE), rng) == pytest.approx(expected, abs=1e-6)


def test_with_two_players_no_history_makes_it_give_up_the_guarantee():
    rules = wt.Rules(players=2, length=10)
    safe = wt.recommended(rules)
    rng = np.random.default_rng(0)
    moved = []
    for _ in range(40):
        state = wt.State(rng.integers(1, 11, 2), [rng.choice(["7", ""]), rng.choice(["X", ""])])
        reading = read_table(safe, state, [(3, rng.choice(wt.FACES[:4]))] * 8)
        outlook = safe.outlook(wt.States.of(state))
        replies = outlook.games_among_peers.appraise(reading.mixes[None]).best(outlook.states.legal(rules))
        assert replies[0, 1] <= outlook.wins[0, 1] + 1e-4
        moved.append(abs(reading.mixes[0] - outlook.mixes[0, 0]).max())
    assert max(moved) > 0.5


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        ([(7, 5)], "each of 3 seats"),
        (["75X"], "each of 3 seats"),
        ([(7, 5, 9)], "not a face"),
        ([(3, 3, 3)] * 1001, "at most"),
    ],
)
def test_bad_turns_are_refused(safe, seen, cause):
    with pytest.raises(wt.WurmelnError, match=cause):
        read_table(safe, STATE, seen)


def test_a_bid_that_a_lock_would_forbid_is_taken_as_seen(safe):
    reading = read_table(safe, STATE, [(7, 5, "X")] * 4)
    assert reading.notices[0].could == 4 and prod(reading.mixes.sum(axis=1)) == pytest.approx(1)


def test_an_evening_teaches_it_more_than_a_race():
    rules = wt.Rules(players=3, length=20)
    learner = wt.bot("learner", rules)
    fixed, race, evening = (
        wt.tournament([bot, *STUBBORN], rules, 3000, evening=length).seats[0]
        for bot, length in [("recommended", 1), (learner, 1), (learner, 5)]
    )
    assert max(fixed.high, race.high) < evening.low


def test_there_is_no_exact_answer_about_a_bot_that_learns():
    with pytest.raises(wt.WurmelnError, match="tournament"):
        wt.best_reply(wt.bot("learner", RULES))
