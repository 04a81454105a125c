"""The analyses, against closed forms, exact sweeps and plain twins."""

import re
import subprocess
import sys
from itertools import product

import numpy as np
import pandas as pd
import pytest

import wurmeln_theory as wt
from wurmeln_theory.analysis import caution
from wurmeln_theory.analysis.bid_effects import weigh
from wurmeln_theory.analysis.catalogue import OF_ANY_GAME
from wurmeln_theory.analysis.caution import caution_curve
from wurmeln_theory.analysis.provenance import Provenance, source
from wurmeln_theory.analysis.races import Event
from wurmeln_theory.analysis.stages import stages
from wurmeln_theory.simulation.intervals import averaged, overall
from wurmeln_theory.strategies.mixed_tables import mixed_tables
from wurmeln_theory.text.figures import share

THREE = wt.Rules(3, 12)
LOW = [1 / 3, 1 / 3, 1 / 3, 0, 0, 0]  # never locked, so every turn is alike


@pytest.fixture(scope="module")
def study():
    return wt.Study(THREE, races=2000)


def test_collisions_of_a_habit_match_the_closed_form():
    frame = wt.analyse("collisions", wt.Study(THREE, LOW)).set_index("event")
    truths = {"3": 1 - (2 / 3) ** 2, "any bid": 1 - (2 / 3) ** 2, "collision": 1 - 6 / 27, "stall": 3 / 27}
    for event, truth in truths.items():
        assert frame.low[event] <= truth <= frame.high[event]
        assert frame.high[event] - frame.low[event] < 0.03


def test_a_race_that_any_move_wins_has_a_geometric_length():
    frame = wt.analyse("race-length", wt.Study(wt.Rules(2, 3), LOW))
    assert frame.chance.to_numpy() == pytest.approx(
        2 / 3 * (1 / 3) ** (frame.turns.to_numpy() - 1), abs=0.012
    )


def test_intervals_count_races_not_cases():
    rng = np.random.default_rng(0)
    once = pd.DataFrame({"all": 0, "race": range(200), "hit": rng.random(200) < 0.3, "size": rng.random(200)})
    for column in ("hit", "size"):
        plain, repeated = (averaged(pd.concat([once] * n), ["all"], column) for n in (1, 9))
        assert repeated.high[0] == pytest.approx(plain.high[0])
        assert plain.high[0] - plain.low[0] == pytest.approx(3.92 * once[column].std() / 200**0.5, rel=0.03)


def test_stages_go_by_the_leader():
    states = wt.States.from_arrays([[35, 35], [30, 28], [8, 30], [20, 7]])
    assert list(stages(wt.Rules(2), states)) == ["29 or more", "22 to 28", "8 to 14", "1 to 7"]


def test_two_player_positions_agree_with_the_tables():
    rules = wt.Rules(2, 12)
    frame = wt.analyse("win-chances", rules).set_index(["distance", "others"])
    state = wt.State((7, 9))
    assert len(frame) == 144
    assert frame.win[7, 9] == pytest.approx(wt.solve(rules)[state].values[0], abs=1e-5)
    assert frame.loc[(7, 9), "p3":"pX"].tolist() == pytest.approx(
        wt.recommended(rules).mixes(wt.States.of(state))[0, 0]
    )


def test_maps_and_leads_average_over_where_the_rivals_really_stand(study):
    exact = wt.win_chances(study.strategy)
    wins = []
    for state in study.ordinary_history.states:
        for seat, own in enumerate(state.distances):
            if own - 1 == min(np.delete(state.distances, seat)) <= 7:
                wins.append(exact[state][seat])
    frame = wt.analyse("win-chances", study)
    just_behind = frame[(frame.distance - 1 == frame.others) & (frame.others <= 7)]
    assert overall(just_behind, "win") == pytest.approx(np.mean(wins), abs=1e-5)
    lead = wt.analyse("lead-value", study).set_index(["stage", "lead"])
    assert lead.win["1 to 7", -1] == pytest.approx(np.mean(wins), abs=1e-5)
    assert lead.cases["1 to 7", -1] == len(wins)
    assert wt.analyse("bid-mix", study).groupby("distance").chance.sum().tolist() == pytest.approx([1] * 12)


def test_without_exact_chances_the_results_of_races_give_the_same_map():
    rules = wt.Rules(4, 8)
    exact, raced = (
        wt.analyse("win-chances", wt.Study(bot=wt.recommended(rules, estimate=estimate), races=4000))
        for estimate in (False, True)
    )
    both = raced[raced.enough].merge(exact, on=["distance", "others"])
    assert len(both) > 3
    assert (both.win_x - both.win_y).abs().mean() < 0.02


def test_level_leaders_agree_with_an_exact_sweep():
    """In a race of 4, only a leader with 1 to go leaves room for a worm that is 3 behind."""
    rules = wt.Rules(3, 4)
    study = wt.Study(rules, LOW, races=8000)
    states = wt.States.from_arrays([[1, 4, 4]])
    study.ordinary_history = study.ordinary_history._replace(states=states)
    frame = wt.analyse("level-leaders", study)
    own = frame[frame.company == "strategy"]
    exact = wt.win_chances(study.strategy)
    truths = [exact[wt.State((1, 1 + gap, 4))][2] for gap in own.gap]
    assert own.win.tolist() == pytest.approx(truths, abs=0.025)
    assert own.collide.tolist() == pytest.approx([1 / 3] * 4, abs=0.025)
    assert wt.analyse("level-leaders", wt.Study(wt.Rules(2, 12), LOW, races=100)).empty


@pytest.mark.parametrize("name", ["win-chances", "lead-value", "bid-costs", "lock-value", "kingmakers"])
def test_no_title_rests_on_a_dozen_cases(name, study):
    frame = wt.analyse(name, study)
    assert re.search(r"\d(%| point)", wt.ANALYSES[name].finding(frame))
    assert not re.search(r"\d(%| point)", wt.ANALYSES[name].finding(frame.assign(cases=1)))


def test_races_that_nobody_wins_are_not_shown_as_won():
    study = wt.Study(wt.Rules(2, 12), {6: 1}, races=400)
    cells = [text.get_text().split() for text in wt.chart("cross-play", study).texts]
    assert cells[0] == ["no", "race", "ends"]
    assert wt.crib_shares({6: 1}, study).set_index("field").stand_offs["peers"] == 400


def test_comebacks_agree_with_the_exact_chances_at_half_way(study):
    expected = {}
    for race, state in zip(study.history.race, study.history.states, strict=True):
        if race not in expected and min(state.distances) <= 6:
            chances = study.chances(wt.States.of(state))[0]
            expected[race] = chances[np.array(state.distances) > min(state.distances)].sum()
    assert wt.analyse("comebacks", study).leader_loses[0] == pytest.approx(
        np.mean([*expected.values()]), abs=0.03
    )


def test_the_worth_of_a_lock_matches_a_plain_twin():
    study = wt.Study(THREE, "equilibrium", races=200)
    table, changes = wt.solve(THREE), []
    for state in study.history.states:
        if "X" in state.locks:
            freed = wt.State(
                state.distances, [None if lock == "X" else lock for lock in state.locks], state.line
            )
            changes.append((table[state].values - table[freed].values)[state.locks.index("X")])
    frame = wt.analyse("lock-value", study)
    assert overall(frame[frame.lock == "X"], "change") == pytest.approx(np.mean(changes), abs=1e-6)
    assert frame.ban.max() <= 0 and frame.ban.min() < 0


def test_the_worth_of_the_line_matches_a_plain_twin():
    study, gains = wt.Study(THREE, races=150), []

    def prospect(after, seat):
        return (
            after == seat
            if isinstance(after, int)
            else study.strategy.prospects(wt.States.of(after))[0, seat]
        )

    for state, bids in zip(study.history.states, np.take(wt.FACES, study.history.bids).tolist(), strict=True):
        if bids.count("X") == 1:
            options = wt.turn_options(THREE, state, bids)
            wins = {option: float(prospect(after, bids.index("X"))) for option, after in options.items()}
            gains.append(max(wins.values()) - max(win for option, win in wins.items() if not option.shift))
    assert overall(wt.analyse("line-value", study), "gain") == pytest.approx(np.mean(gains), abs=1e-6)
    assert not wt.analyse("line-value", wt.Study(wt.Rules(3, 12, line_reach=0), races=200)).gain.any()


def test_bid_costs_match_the_advice():
    study, adviser = wt.Study(THREE, races=100), wt.Adviser(THREE, solve=False)
    worths = [
        seat.worth for state in study.history.states[study.sample] for seat in adviser.advise(state).seats
    ]
    costs = [max(w for w in worth if w is not None) - worth[4] for worth in worths if worth[4] is not None]
    frame = wt.analyse("bid-costs", study)
    assert overall(frame[frame.face == "7"], "cost") == pytest.approx(np.mean(costs), abs=1e-6)


def test_a_hopeless_seat_picks_the_winner_by_cancelling_one_rival():
    rules = wt.Rules(3, 14, line_reach=0)
    lineup = wt.Lineup([wt.bot({face: 1}, rules) for face in (3, 4, 5)])
    chances = weigh(
        lineup, lambda states: np.zeros((len(states), 3)), wt.States.of(wt.State((1, 1, 14)))
    ).chances
    assert chances[0, 2, :2].tolist() == [[0, 1, 0], [1, 0, 0]]


def test_kingmakers_need_a_third_player(study):
    two, three = (wt.analyse("kingmakers", s).groupby("event").chance.max() for s in (wt.Rules(2, 12), study))
    assert two[Event.KINGMAKER] == 0 < two[Event.HOPELESS]
    assert 0 < three[Event.KINGMAKER] <= three[Event.HOPELESS]


def test_a_stand_off_is_named_and_ordinary_players_race_instead():
    study = wt.Study(wt.Rules(2, 14), "equilibrium", races=500)
    assert "stand-off" in wt.ANALYSES["opening-mix"].finding(wt.analyse("opening-mix", study))
    frame = wt.analyse("race-length", study)
    assert wt.ANALYSES["race-length"].finding(frame).startswith("Between ordinary players")
    assert "stands off" in source(frame)


def test_caution_curve_is_exact_and_stores_no_table(empty_cache):
    rules = wt.Rules(3, 9)
    frame = caution_curve(rules, (0.0, 1.0))
    assert not wt.list_tables()
    wary = wt.recommended(rules, wt.Settings(1.0))
    assert frame.exploitability[1] == pytest.approx(wt.exploitability(wary)[0], abs=1e-5)
    assert frame.exploitability[0] > frame.exploitability[1] > 1e-4 > frame.exploitability[2]
    shares = [wt.tournament([wary, *table], races=500).seats[0].share for table in mixed_tables(rules)]
    assert frame.edge[1] == pytest.approx(np.mean(shares) - 1 / 3, abs=0.015)


def test_the_caution_curve_that_ships_is_that_of_the_advice_that_ships():
    frame = caution_curve().set_index("caution")
    shipped = frame.loc[wt.Settings().caution]
    assert shipped.exploitability == pytest.approx(
        wt.recommended(wt.Rules(3)).best_reply_wins - 1 / 3, abs=1e-4
    )
    assert frame.exploitability[0] > 0.5 > frame.exploitability[0.2] > shipped.exploitability


def test_rebuilding_the_curve_labels_the_first_advice_and_leaves_its_name(tmp_path, monkeypatch):
    rules = wt.Rules(3, 4)
    monkeypatch.setattr(caution, "Rules", lambda: rules)
    monkeypatch.setattr(caution, "CAUTIONS", [wt.Settings().caution])
    monkeypatch.setattr(caution, "STANDARD_RACES", 100)
    monkeypatch.setattr(caution, "STANDARD_CURVE", tmp_path / "caution.csv")
    first = wt.bot("uniform", rules)
    curve = pd.read_csv(caution.rebuild_standard_curve(first))
    assert list(curve.bot) == ["recommended", "equilibrium", caution.FIRST_ADVICE_LABEL]
    assert first.name == "uniform"


def test_best_replies_in_a_prisoners_dilemma():
    game = wt.NormalFormGame([[[3, 0], [5, 1]], [[3, 5], [0, 1]]], [["quiet", "talk"]] * 2)
    frame = wt.analyse("payoff-matrix", game)
    assert frame.row_best.tolist() == [False, False, True, True]
    assert frame.column_best.tolist() == [False, True, False, True]
    assert wt.ANALYSES["payoff-matrix"].finding(frame).endswith("only at (talk, talk)")


def test_other_seats_are_averaged_out_of_the_matrix():
    game = wt.one_turn_game(THREE)
    mix, frame = wt.symmetric_equilibrium(game).mixes[2], wt.analyse("payoff-matrix", THREE)
    assert frame.row_payoff.tolist() == pytest.approx(
        [game.payoffs[0, a, b] @ mix for a, b in product(range(6), repeat=2)]
    )


def test_evolution_reaches_the_known_mix_of_the_one_turn_game():
    frame = wt.analyse("learning-paths", wt.Rules(2))
    end = frame[frame.path == "from even mixes"].tail(6)
    assert end.chance.tolist() == pytest.approx([0, 0, 0.0958, 0.2465, 0.3541, 0.3036], abs=0.005)


def test_three_players_all_learn_at_once():
    """The third seat's first action always pays more, and the first seat wants to match the third."""
    payoffs = np.zeros((3, 3, 3, 3))
    payoffs[0] = np.eye(3)[:, None, :]
    payoffs[2, :, :, 0] = 1
    frame = wt.analyse("learning-paths", wt.NormalFormGame(payoffs))
    assert frame[frame.rule == "fictitious play"].path.nunique() == 3
    evolution = frame[frame.rule == "replicator dynamics"]
    paths = evolution[evolution.action == frame.action[0]].groupby("path").chance
    assert paths.last().min() > 0.99
    assert (paths.min() < paths.first() - 0.01).any()  # it first follows the third seat's wrong start


def test_the_best_replies_in_chicken_cross_three_times():
    chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]], [["swerve", "dare"]] * 2)
    frame = wt.analyse("best-replies", chicken)
    crossings = frame.loc[frame.mark == "equilibrium", ["x", "y"]].round(6).to_numpy().tolist()
    assert sorted(crossings) == [[0, 1], [0.9, 0.9], [1, 0]]
    assert "cross 3 times" in wt.ANALYSES["best-replies"].finding(frame)


def test_frames_say_what_they_rest_on(study):
    estimate = wt.Study(bot=wt.recommended(wt.Rules(4, 12), estimate=True), races=200)
    names = ("bid-mix", "collisions", "win-chances", "bid-costs")
    assert [wt.analyse(name, study).basis[0] for name in names] == ["exact"] + ["simulated"] * 3
    assert [wt.analyse(name, estimate).basis[0] for name in names] == [
        "exact",  # the mixes are the strategy's own
        "simulated",
        "simulated",
        "simulated from estimates",
    ]
    assert "one of many" in source(wt.analyse("bid-mix", wt.Study(THREE, "equilibrium")))


def test_a_bots_name_decides_nothing():
    for name in ("ordinary players", "equilibrium"):
        strategy = wt.bot(LOW, THREE)
        strategy.name = name
        frame = wt.analyse("race-length", wt.Study(bot=strategy, races=100))
        about = Provenance.of(frame)
        assert not about.stand_in and not about.one_of_many
        assert wt.ANALYSES["race-length"].finding(frame).startswith("A race takes")


def test_a_saved_frame_still_says_where_it_is_from(study, tmp_path):
    frame = wt.analyse("bid-costs", study)
    frame.to_csv(tmp_path / "costs.csv", index=False)
    assert source(pd.read_csv(tmp_path / "costs.csv")) == source(frame)
    assert "2,000 races, seed 0, 95% intervals. A sample of 1,000 of their turns" in source(frame)
    assert f"rests on {frame.cases.min():,} to {frame.cases.max():,} cases" in source(frame)
    assert source(frame).endswith("against ordinary players.")


class Coin(wt.Bot):
    """Draws its own bid: 3 one time in four, and otherwise 6."""

    def bid(self, state, seat, rng):
        return 3 if rng.random() < 0.25 else 6


@pytest.mark.parametrize("name", ["opening-mix", "bid-mix"])
def test_the_mix_of_a_bot_that_draws_is_an_average_with_its_sample(name):
    frame, again, other = (wt.analyse(name, wt.Study(wt.Rules(3, 4), Coin, 2000, seed)) for seed in (1, 1, 2))
    threes = frame[frame.face == "3"]
    assert threes.chance.to_numpy() == pytest.approx(0.25, abs=0.05)
    width = 3.92 * np.sqrt(0.25 * 0.75 / frame.draws[0])
    assert (threes.high - threes.low).to_numpy() == pytest.approx(width, rel=0.1)
    assert frame.basis[0] == "simulated"
    assert f"{frame.draws[0]:,} draws, seed 1" in source(frame)
    assert frame.equals(again) and not frame.chance.equals(other.chance)


@pytest.mark.parametrize("name", sorted(set(wt.ANALYSES) - {"caution", *OF_ANY_GAME}))
def test_no_analysis_of_a_bot_that_draws_is_exact(name):
    study = wt.Study(wt.Rules(3, 10), Coin, races=100)
    try:
        assert set(wt.analyse(name, study).basis) == {"simulated"}
    except wt.WurmelnError as error:
        assert "Coin may draw its own bids" in str(error)


def test_frames_need_no_matplotlib():
    script = (
        "import sys, wurmeln_theory as wt; wt.analyse('opening-mix', 'uniform'); wt.compare, wt.crib_shares;"
        " sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_seed_decides_the_races():
    same, again, other = (
        wt.analyse("comebacks", wt.Study(THREE, races=300, seed=seed)) for seed in (1, 1, 2)
    )
    assert same.equals(again) and not same.win.equals(other.win)


def test_rounding_never_claims_certainty():
    assert [share(p) for p in (0, 0.0004, 0.994, 0.9996, 1)] == [
        "0%",
        "under 0.1%",
        "99.4%",
        "over 99.9%",
        "100%",
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: wt.analyse("luck"), "must be one of opening-mix"),
        (lambda: wt.analyse("bid-mix", "nobody"), "unknown bot"),
        (lambda: wt.analyse("bid-mix", wt.one_turn_game(THREE)), "not a normal-form game"),
        (lambda: wt.Study(3), "needs Rules"),
        (lambda: wt.Study(races=10**9), "races must be"),
        (lambda: wt.analyse("lock-value", wt.Study(wt.Rules(5, 200), "uniform", 100)), "shorter length"),
        (lambda: wt.analyse("learning-paths", wt.NormalFormGame(np.zeros((2, 2, 2)))), "at least 3 actions"),
        (lambda: wt.analyse("payoff-matrix", wt.NormalFormGame(np.zeros((2, 13, 2)))), "up to 12 actions"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(wt.WurmelnError, match=cause):
        call()
