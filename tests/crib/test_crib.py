"""A crib sheet plays exactly as it reads, and is drawn from the strategy that it is given."""

import re

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory.analysis.contests import Field, crib_shares
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.crib.search import draw_crib
from wurmeln_theory.crib.sheet import Crib, LineTip, Tip
from wurmeln_theory.crib.vocabulary import Glance, bids, situations
from wurmeln_theory.text import crib as text
from wurmeln_theory.track.drawing import weigh_options
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.plan import plan_of

RULES = wt.Rules(3, length=12)


def written(rules, *tips, line=None):
    """A crib sheet from the words of its tips: their situations, and then their bid."""
    known = {text.situation(seen, rules.players): seen for seen in sum(situations(rules), [])}
    known |= {text.bid_words(bid): bid for bid in bids(rules)}
    tips = [Tip(tuple(known[words] for words in when), known[bid]) for *when, bid in tips]
    return Crib(rules, tips, line or LineTip())


def some_states(rules, count=200):
    index = index_of(rules)
    return index.states(np.random.default_rng(0).choice(len(index), count))


def as_a_person_reads(words, rules, state, seat):
    rivals = [other for other in range(state.players) if other != seat]
    own, best = state.distances[seat], min(state.distances[other] for other in rivals)
    if locked := re.fullmatch(r"(.*) (.) is locked", words):
        front = [other for other in rivals if state.distances[other] == best]
        held = [
            state.locks[one] for one in {"your": [seat], "the front rival's": front}.get(locked[1], rivals)
        ]
        return any(held) if rules.repeat == "joint" else locked[2] in held
    number = int(re.search(r"\d+|$", words)[0] or 1)
    meanings = {
        "you need": own <= number,
        "needs": best <= number,
        "lead": best - own >= number,
        "trail": own - best >= number,
    }
    return next(holds for key, holds in meanings.items() if key in words)


@pytest.mark.parametrize(
    "rules", [RULES, wt.Rules(2, 16, repeat="joint"), wt.Rules(4, 10, repeat="all", lowest=4)]
)
def test_every_situation_means_what_it_says(rules):
    states = some_states(rules)
    for situation in sum(situations(rules), []):
        words = text.situation(situation, rules.players)
        read = [
            [as_a_person_reads(words, rules, state, seat) for seat in range(rules.players)]
            for state in states
        ]
        assert situation.holds(Glance(states, rules)).tolist() == read, words


def test_the_first_tip_that_leaves_a_legal_face_is_followed():
    crib = written(
        RULES,
        ("you need 7 or less", "the lowest number that finishes"),
        ("you trail by 5 or more", "a rival's 7 is locked", "X"),
        ("one of 6 7 7 X X",),
    )
    mixes = crib.mixes(wt.States.of(wt.State((7, 12, 12), ("7", None, "X")), wt.State((4, 12, 2))))
    assert mixes[0] == pytest.approx(
        np.array([[0, 0, 0, 1, 0, 2], [0, 0, 0, 0, 0, 3], [0, 0, 0, 1, 2, 0]]) / 3
    )
    assert mixes[1] == pytest.approx(
        np.array([[0, 5, 0, 0, 0, 0], [0, 0, 0, 1, 2, 2], [5, 0, 0, 0, 0, 0]]) / 5
    )
    assert "2. If you trail by 5 or more and a rival's 7 is locked, bid X." in str(crib)


@pytest.mark.parametrize(
    ("state", "others", "choices"),
    [
        (wt.State((12, 12, 12)), "34", [(7, -1)]),  # it takes the lead
        (wt.State((12, 12, 12)), "73", [(6, 1)]),  # it does not
        (wt.State((12, 12, 12), line=1), "73", [(6, 0)]),  # the line can go no further
        (wt.State((8, 12, 12)), "75", [(6, -1)]),  # a pull wins
        (wt.State((12, 6, 12)), "73", [(6, 1)]),
        (wt.State((12, 5, 12)), "63", [(5, 1)]),  # only a lower number gets in before the rival finishes
    ],
)
def test_x_does_as_the_sheet_says(state, others, choices):
    plan = plan_of(RULES)
    outcome = plan.outcome.reshape(6, 6, 6)[tuple(map(wt.FACES.index, "X" + others))]
    best = weigh_options(plan, written(RULES).prospects, wt.States.of(state), np.array([outcome])).best[0]
    assert list(map(tuple, plan.options[plan.first[outcome] + np.flatnonzero(best)].tolist())) == choices


def test_a_planted_sheet_is_found_again():
    planted = written(RULES, ("you trail by 3 or more", "one of 3 4"), ("one of 5 6",), line=LineTip(1, -1))
    found = draw_crib(planted)
    states = some_states(RULES)
    assert len(found.tips) == 2
    assert found.mixes(states) == pytest.approx(planted.mixes(states))
    assert found.line == planted.line


def test_the_drawn_sheet_keeps_most_of_the_edge_and_its_measured_share_is_right():
    advice, ordinary = wt.recommended(RULES), wt.bot("population", RULES)
    crib = draw_crib(advice, tips=4)
    short, full = (wt.win_chances(one, ordinary).opening[0] for one in (crib, advice))
    assert len(crib.tips) <= 4
    assert short - 1 / 3 > 0.7 * (full - 1 / 3)
    shares = crib_shares(crib, Study(RULES, races=8000))
    assert list(shares.share[shares.field == Field.POPULATION]) == pytest.approx([short, full], abs=0.02)


def test_bots_may_be_named_in_any_way():
    crib = draw_crib({5: 0.5, 6: 0.5}, rules=RULES)
    assert crib.sentences == ["Always, bid one of 5 6."]
    shares = crib_shares(crib, "uniform")
    assert shares.length[0] == RULES.length
    assert set(shares.bot) == {"crib sheet", "uniform"}


def test_a_sheet_is_not_drawn_from_single_draws():
    class Dice(wt.Bot):
        def bid(self, state, seat, rng):
            return rng.integers(3, 7)

    with pytest.raises(wt.WurmelnError, match="Dice may draw its own bids"):
        draw_crib(Dice, rules=RULES)


def test_the_glossary_explains_the_front_rival_only_where_a_tip_speaks_of_one():
    for words, explained in [("the front rival's 7 is locked", True), ("a rival's 7 is locked", False)]:
        assert ("front rival" in text.glossary(written(RULES, (words, "7"), ("one of 5 6",)))) == explained


def test_a_sheet_needs_a_tip():
    with pytest.raises(wt.WurmelnError, match="tips"):
        draw_crib(wt.recommended(RULES), tips=0)
