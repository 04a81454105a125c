"""What bids cost, what is fitted to them, and the reply to the fitted players."""

import json
import re
from base64 import b64decode
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from scipy.stats import binomtest, chisquare

import wurmeln_theory as wt
from wurmeln_theory.logs.logit_path import PRECISIONS, logit_log_chances
from wurmeln_theory.strategies.ordinary import quantal_thinker
from wurmeln_theory.strategies.population import population
from wurmeln_theory.track.strategy import Blend

RULES = wt.Rules(length=14)
HABIT = [0.05, 0.05, 0.5, 0.3, 0.05, 0.05]
NAMES = ["Anna", "Bruno", "Chloé"]


def one_turn(bids, distances=None):
    return pd.DataFrame({"turn": 1, "player": NAMES[: len(bids)], "bid": bids, "distance": distances})


def rounds(bids):
    """A game of one turn for each three bids."""
    games = np.arange(len(bids)) // 3
    return pd.DataFrame({"game": games, "turn": 1, "player": NAMES * (len(bids) // 3), "bid": list(bids)})


def simulate(bots, games, seed=0):
    return wt.logged_tournament(bots, RULES, games, seed, NAMES).log


@pytest.fixture(scope="module")
def known():
    thinker = Blend([(0.7, wt.bot("level-2", RULES)), (0.3, wt.bot("uniform", RULES))], "thinker")
    return wt.review(simulate(["logit:1.5", thinker, HABIT], 400), RULES)


def test_costs_equal_a_plain_sum_over_the_others_bids():
    state, advice = wt.State((5, 9, 4)), wt.recommended(RULES)
    states = wt.States.of(state)
    expected = population(RULES).mixes(states)[0].astype(float)

    def figures(look_up, ends):
        return np.array(
            [look_up(wt.States.of(end))[0] if isinstance(end, wt.State) else np.eye(3)[end] for end in ends]
        )

    def worth(own):
        total = moved = 0
        for others in product(range(6), repeat=2):
            bids = [wt.FACES[face] for face in (own, *others)]
            if len(set(bids)) > 1:
                ends = wt.turn_options(RULES, state, bids).values()
                chooser = bids.index("X") if "X" in bids else 0
                liked = figures((population(RULES) if chooser else advice).prospects, ends)[:, chooser]
                wins = figures(partial(advice.look_up, "ordinary"), ends)[:, 0]
                chance = prod(expected[[1, 2], others])
                total += chance * wins[liked >= liked.max() - 1e-6].mean()
                moved += chance
        return total / moved

    worths = [worth(face) for face in range(6)]
    for face, own in zip(wt.FACES, worths, strict=True):
        judged = wt.review(one_turn([face, 3, 3], state.distances), RULES).bids.iloc[0]
        assert judged.cost == pytest.approx(max(worths) - own, abs=1e-5)
        assert judged.best == wt.FACES[np.argmax(worths)]


def test_a_cost_does_not_depend_on_how_the_turn_fell_out():
    lucky, unlucky = (wt.review(one_turn(bids, [5, 9, 9]), RULES).bids for bids in ([6, 3, 4], [6, 6, 4]))
    assert lucky.won[0] and unlucky.cancelled[0] and lucky.cost[0] == unlucky.cost[0] > 0


def test_an_x_that_passes_up_the_win_is_charged_for_it():
    log = one_turn(["X", 3, 3], [7, 9, 9])
    best, timid = (wt.review(log.assign(number=[n, None, None]), RULES).bids.x_cost for n in (7, 4))
    after = wt.advise(wt.State((3, 9, 9), ("X", None, None)), RULES).seats[0]
    assert best[0] == 0 and timid[1:].isna().all()
    assert timid[0] == pytest.approx(1 - after.against_ordinary, abs=1e-6)


def test_games_of_two_and_five_players_share_a_log_and_the_estimate_is_declared():
    logs = [wt.logged_tournament(["uniform"] * n, races=2).log for n in (2, 5)]
    review = wt.review(pd.concat([logs[0], logs[1].assign(game=logs[1].game + 2)]))
    assert review.games.players.tolist() == [2, 2, 5, 5] and review.players.games.tolist() == [4, 4, 2, 2, 2]
    assert review.bids.groupby("game").exact.all().tolist() == [True, True, False, False]
    assert np.allclose(review.bids.groupby(["game", "turn"], observed=True).win.sum(), 1)
    assert review.bids.cost[: len(logs[0])].equals(wt.review(logs[0]).bids.cost)
    assert "estimates" in str(review)


def test_a_measured_distance_may_pass_the_length():
    assert wt.review(one_turn([3, 4], [20, 9]), RULES).bids.win.tolist() == pytest.approx([0, 1], abs=1e-3)


def test_a_far_worm_starts_no_longer_solve_and_is_marked(monkeypatch):
    wt.recommended(RULES)
    monkeypatch.setattr("wurmeln_theory.tables.budget.solve_into_cache", None)
    logs = [one_turn([3, 4, 5], [far, 9, 9]).assign(game=far) for far in (14, 30)]
    review = wt.review(pd.concat(logs), RULES)
    assert review.bids.exact.tolist() == [True] * 3 + [False] * 3
    assert "estimates" in str(review)


def test_known_players_are_recovered(known):
    anna, bruno, chloe = (known.models.loc[name] for name in NAMES)
    assert [anna.best, bruno.best, chloe.best] == ["logit", "level_k", "habit"]
    assert 1.2 < anna.precision_low < 1.5 < anna.precision_high < 2.2
    assert bruno.levels == "2" and 0.25 < bruno.noise_low < 0.3 < bruno.noise_high < 0.35
    assert known.frequencies.habit["Chloé"].tolist() == pytest.approx(HABIT, abs=0.03)


def test_a_repeater_is_named_and_the_random_players_beside_it_are_not():
    review = wt.review(Path(__file__).parent / "files" / "repeater.csv")
    models = review.models.loc[["Sticky", "B", "C"]]
    assert (models.best == "repeater").tolist() == [True, False, False]
    assert models.repeats["Sticky"] == 108 and "repeats the last bid" in str(review)
    sticky = review.opponents["Sticky"].strategy(RULES)
    after_a_4 = sticky.after(wt.States.of(wt.State((9, 9, 9))), np.array([[1, 1, 1]]))[0, 0]
    assert after_a_4[1] == pytest.approx(108 / models.could_repeat["Sticky"], abs=0.1)


def test_a_quantal_thinker_is_recovered():
    review = wt.review(simulate([quantal_thinker(RULES, 2, 2), "uniform", "uniform"], 300), RULES)
    anna = review.models.loc["Anna"]
    assert (anna.best, anna.quantal_level, anna.quantal_precision) == ("quantal_level_k", 2, 2)


def test_the_precision_and_its_interval_match_a_plain_likelihood():
    counts = np.array([4, 9, 15, 20, 27, 24])
    model = wt.review(rounds(np.repeat(wt.FACES, counts)), RULES).models.iloc[-1]

    def loss(precision):
        return -counts @ np.log(wt.quantal_response(wt.one_turn_game(RULES), precision)[0])

    best = minimize_scalar(loss, bounds=(0, 8))
    assert model.precision == pytest.approx(best.x, rel=0.05)
    assert [loss(model.precision_low), loss(model.precision_high)] == pytest.approx(
        [best.fun + 1.92] * 2, abs=0.15
    )


@pytest.mark.parametrize("locks", [(None, None, None), (None, "7", None), ("X", None, "7")])
def test_the_interpolated_logit_path_is_the_logit_equilibrium(locks):
    game = wt.one_turn_game(RULES, locks=locks)
    for place, seat in product(range(0, 801, 100), range(3)):
        found = softmax(logit_log_chances(RULES, wt.State((9, 9, 9), locks), seat)[place])
        legal = [wt.FACES.index(bid) for bid in game.actions[seat]]
        assert found[legal] == pytest.approx(wt.quantal_response(game, PRECISIONS[place])[seat], abs=0.004)


def test_frequencies_have_wilson_intervals(known):
    row = known.frequencies.loc["Anna", "7"]
    interval = binomtest(int(row["count"]), int(known.players.bids["Anna"])).proportion_ci(method="wilson")
    assert (row.low, row.high) == pytest.approx(interval)


def test_few_bids_shrink_to_the_population_and_say_so(known):
    review = wt.review(simulate([HABIT] * 3, 1), RULES)
    assert review.models.shrinkage[:3].min() > 0.8 and known.models.shrinkage["Chloé"] < 0.1
    assert "too few bids" in str(review)


@pytest.mark.parametrize(
    "counts", [(0, 20, 49, 71, 88, 72), (0, 12, 40, 75, 105, 68), (0, 60, 60, 60, 60, 60)]
)
def test_the_class_test_agrees_with_the_textbook_one(counts):
    mix = np.array([0.0642, 0.1630, 0.2359, 0.2926, 0.2443])
    test = wt.review(rounds(np.repeat(wt.FACES, counts)), RULES).class_test
    textbook = chisquare(counts[1:], sum(counts) * mix)
    assert test.statistic == pytest.approx(textbook.statistic, rel=0.01, abs=0.01)
    assert test.p_value == pytest.approx(textbook.pvalue, abs=0.015)


def test_one_bid_that_the_equilibrium_never_makes_refutes_it():
    test = wt.review(rounds("356677"), RULES).class_test
    assert (test.strays, test.p_value) == (1, 0) and test.p_value_rest > 0.05


def test_the_reply_beats_the_recommended_strategy_against_a_habit():
    fitted = wt.review(simulate(["uniform", HABIT, "level-1"], 40), RULES).opponents
    reply, usual, confused = (
        wt.tournament([bot, HABIT, "level-1"], RULES, 3000).seats[0]
        for bot in (
            wt.Reply(RULES, [fitted["Bruno"], fitted["Chloé"]]),
            "recommended",
            wt.Reply(RULES, [fitted["Anna"]] * 2),
        )
    )
    assert reply.low > max(usual.high, confused.high)


def test_the_reply_to_ordinary_players_is_the_recommended_strategy(known):
    shares = dict.fromkeys(known.opponents.group.shares, 0) | {"population": 1}
    reply = wt.Reply(RULES, [replace(known.opponents.group, shares=shares), None])
    states = wt.States.of(wt.State((5, 9, 4)), wt.State((12, 7, 3), ("7", None, "X"), -1))
    assert reply.mixes(states) == pytest.approx(wt.recommended(RULES).mixes(states), abs=1e-4)


def test_the_reply_knows_who_sits_where_in_every_rotation(known):
    bruno, chloe, state = known.opponents["bruno"], known.opponents["CHLOÉ"], wt.State((5, 9, 12))
    mixes = wt.Reply(RULES, [bruno, chloe]).mixes(wt.States.of(state))[0]
    for seat, seating in enumerate([(None, bruno, chloe), (chloe, None, bruno), (bruno, chloe, None)]):
        assert mixes[seat] == pytest.approx(
            wt.advise(state, RULES, opponents=seating).seats[seat].recommended, abs=1e-5
        )
    assert abs(mixes - wt.Reply(RULES, [chloe, bruno]).mixes(wt.States.of(state))[0]).max() > 0.05


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file.update(version=3), "version 3"),
        (lambda file: file.pop("format"), "not a file of opponents"),
        (lambda file: file.pop("group"), "group is missing"),
        (lambda file: file["players"].append(file["players"][0]), "twice"),
        (lambda file: file["players"][0].update(noise=float("nan")), "'Anna': noise must be"),
        (lambda file: file["players"][0].update(habit=[1, 1]), "six numbers"),
        (lambda file: file["players"][0]["shares"].update(recommended=0.5), "add up to 1.5"),
    ],
)
def test_opponents_read_back_unless_damaged(known, damage, message, tmp_path):
    known.opponents.save(path := tmp_path / "opponents.json")
    assert wt.read_opponents(path).players == known.opponents.players
    damage(content := json.loads(path.read_bytes()))
    path.write_text(json.dumps(content))
    with pytest.raises(wt.WurmelnError, match=message):
        wt.read_opponents(path)


def test_names_stay_text_in_the_page_and_its_charts(tmp_path):
    log = wt.logged_tournament(["uniform"] * 3, RULES, 1, names=["<b>A</b>", r"$\bad{$", "_李"]).log
    review = wt.review(log.assign(game="<i>$^$"), RULES)
    wt.write_review(review, tmp_path / "review.html", "<script>")
    page = (tmp_path / "review.html").read_text("utf-8")
    assert "&lt;b&gt;A" in page and not re.search("<b>A|<i>[$]|<script", page)
    assert not any(b"<b>" in b64decode(chart) for chart in re.findall('base64,([^"]+)', page))
    chart = wt.game_chart(review)
    assert len(chart.get_legend().get_texts()) == 3
    for line, (_, own) in zip(chart.lines, review.bids.groupby("player"), strict=True):
        assert list(line.get_ydata()) == [*(own.worth + own.cost), own.won.any()]


def test_the_commands_close_the_loop(tmp_path, monkeypatch, run, ask):
    def refusal(line):
        status, _, errors = run(f"{line} --length 14")
        assert status == 2
        return errors

    def answer(line):
        return ask(f"{line} --length 14")

    monkeypatch.chdir(tmp_path)
    played = answer("tournament level-1 uniform uniform --races 30 --log log.xlsx")
    players = answer("review log.xlsx --save-opponents fit.json --bids bids.csv")["players"]
    assert [player["wins"] / 30 for player in players.values()] == [seat["share"] for seat in played["seats"]]
    costs = pd.read_csv("bids.csv").groupby("player").total_cost
    assert [player["mean_cost"] for player in players.values()] == pytest.approx(costs.mean().tolist())

    wt.review(simulate(["level-1"] * 3, 30), RULES).opponents.save("fit.json")
    assert answer("advise 12 anna=12 12 --opponents fit.json")["seats"][0]["recommended"][4] < 0.05
    assert answer("advise 12 12 12")["seats"][0]["recommended"][4] > 0.2
    seats = answer("tournament reply Anna group --opponents fit.json --races 200")["seats"]
    assert seats[0]["share"] > 0.7 and seats[1]["bot"] == "Anna"
    assert "not among the fitted opponents: Anna, Bruno" in refusal("advise 9 Dev=9 --opponents fit.json")
    assert "needs a fitted opponent" in refusal("tournament reply uniform")
    assert "different" in refusal("review log.xlsx --bids log.xlsx")
    run("review new.csv --blank A,B --games 1 --turns 2")
    assert (tmp_path / "new.csv").read_text("utf-8").endswith("1,2,A,,,,\n1,2,B,,,,\n")
