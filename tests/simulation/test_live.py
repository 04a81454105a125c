"""A person's race against bots, below the page."""

from collections import Counter

import pytest

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Option, Rules
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.simulation.played_turn import played_turn
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.track.state import State

ONLY_7, ONLY_X, ONLY_3 = {7: 1}, {"X": 1}, {3: 1}


def race_against(*specs, seed=0, length=12):
    rules = Rules(len(specs) + 1, length)
    return LiveRace([bot(spec, rules) for spec in specs], seed)


def test_a_turn_is_told_as_worked_by_hand():
    turn = played_turn(Rules(4), State((12, 9, 15, 20)), ["x", 4, 4, 7], Option(6, 1))
    assert (turn.bids, turn.cancelled) == (("X", "4", "4", "7"), (False, True, True, False))
    assert (turn.moved, turn.distances, turn.line) == ((6, 0, 0, 7), (8, 11, 17, 15), 1)
    assert turn.after == State((8, 11, 17, 15), ("X", None, None, "7"), 1)


def test_worms_after_the_winner_do_not_move():
    turn = played_turn(Rules(3), State((6, 4, 9)), [7, 5, 3], Option())
    assert (turn.winner, turn.after, turn.moved, turn.distances) == (1, None, (0, 5, 3), (6, -1, 6))


def test_the_bots_bid_the_same_whatever_the_person_bids():
    seen = set()
    for seed in range(30):
        race = race_against("uniform", "population", seed=seed)
        (theirs,) = {race.reveal(face)[1:] for face in "34567X"}
        seen.add(theirs)
    assert len(seen) > 10


def test_a_bot_draws_from_its_mix_afresh_each_turn():
    race = race_against({4: 0.25, 5: 0.75}, length=1000)
    for _ in range(180):
        race.play(3)
    counts = Counter(turn.bids[1] for turn in race.turns)
    assert set(counts) == {"4", "5"} and 28 <= counts["4"] <= 62  # three standard deviations about 45


def test_a_bot_chooses_for_its_x():
    race = race_against(ONLY_X, length=6)
    race.play(7)
    assert race.winner == 1 and race.turns[0].number < 7


def test_the_person_chooses_for_their_own_x():
    race = race_against(ONLY_7)
    assert {option.number for option in race.choices(race.reveal("X"))} == {3, 4, 5, 6}
    for bid, option in (("X", None), (5, Option(4, 0))):
        with pytest.raises(WurmelnError, match="your own X"):
            race.play(bid, option)
    race.play("X", Option(5, -1))
    assert race.state == State((5, 3), ("X", "7"), -1)


def test_no_choice_is_asked_for_once_the_race_is_lost():
    race = race_against(ONLY_3, length=3)
    race.play("X")
    assert race.winner == 1
    with pytest.raises(WurmelnError, match="race is over"):
        race.play(5)


def test_a_stand_off_is_not_played_out():
    race = race_against(ONLY_7)
    race.play(7)
    assert race.stand_off() == "7"
    with pytest.raises(WurmelnError, match="for ever"):
        race.play(7)
    race.play(6)
    assert race.stand_off() is None


def test_a_stall_that_the_bot_will_break_is_no_stand_off():
    race = race_against({6: 0.1, 7: 0.9})
    race.record((7, 7), Option())
    assert race.stand_off() is None
