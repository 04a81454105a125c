"""How the recommended strategy is made: the objective's slope, the two ascents, and their files."""

from dataclasses import replace

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory import Rules, Settings, State, States
from wurmeln_theory.strategies.recommended import origins, packing, rebuilding
from wurmeln_theory.strategies.recommended.companies import company_payoffs
from wurmeln_theory.strategies.recommended.network.ascent import Effort, climb_networks
from wurmeln_theory.strategies.recommended.network.book import Book, keys_of
from wurmeln_theory.strategies.recommended.network.features import embed, embedding, inputs
from wurmeln_theory.strategies.recommended.network.model import JUDGED, Networks, Weights
from wurmeln_theory.strategies.recommended.network.perceptron import activations, gradients
from wurmeln_theory.strategies.recommended.network.positions import any_locks, any_positions
from wurmeln_theory.strategies.recommended.objective import WEIGHED, judge
from wurmeln_theory.strategies.recommended.table_ascent import climb_table
from wurmeln_theory.track.moves import follow
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state_games import StateGames

TINY = Rules(3, 8)
TOKEN = Effort(rounds=2, positions=4, steps=2, memory=2, rate=1e-3)


def some_states(rules, count=300):
    rng = np.random.default_rng(1)
    states = any_positions(rules, count, rng)
    states.locks[::2] = any_locks(rules, count // 2, rng)
    return states


@pytest.fixture
def climbs(monkeypatch, empty_cache):
    """Make training a token effort, and list the rules that it is done for."""
    done = []

    def counted(rules, opening, caution, start, effort, *rest):
        done.append(rules)
        return climb_networks(rules, opening, caution, start, TOKEN, *rest)

    monkeypatch.setattr(origins, "climb_networks", counted)
    monkeypatch.setattr(rebuilding, "climb_networks", counted)
    return done


def test_the_scores_are_the_slope_of_the_objective():
    """Against finite differences, in a state with a lock, where no stall makes the win chances a ratio."""
    states = States.of(State((7, 8, 6), (None, "7", None)))
    advice = wt.recommended(TINY)

    def look_up(name, sequels):
        return advice.look_up("wins" if name == "sharp" else name, sequels)

    payoffs = company_payoffs(TINY, follow(plan_of(TINY), states), look_up, WEIGHED)
    games = {name: StateGames(TINY, states, np.zeros(1, int), own) for name, own in payoffs.items()}
    rng = np.random.default_rng(0)
    mixes = rng.random((1, 3, 6)) * states.legal(TINY)
    mixes /= mixes.sum(axis=2, keepdims=True)
    visits = rng.random((3, 1, 3))
    caution = 0.6

    def objective(mixes):
        wins = judge(games, mixes, visits, caution, 1e-6).wins
        own = 0.93 * visits[0] * wins["ordinary"] + 0.07 * visits[1] * wins["sharp"]
        return np.sum(own - caution * visits[2] * wins["exploited"])

    verdict = judge(games, mixes, visits, caution, 1e-6)
    for seat, face in np.argwhere(states.legal(TINY)[0]):
        nudged = mixes.copy()
        nudged[0, seat] += 1e-6 * (np.eye(6)[face] - mixes[0, seat])
        slope = (objective(nudged) - objective(mixes)) / 1e-6
        assert verdict.scores[0, seat, face] * verdict.stakes[0, seat] == pytest.approx(slope, abs=1e-4)


def test_caution_trades_wins_for_safety():
    bold, wary = (wt.recommended(TINY, Settings(caution)) for caution in (0, 2))
    assert wt.exploitability(wary)[0] < 0.02 < 0.1 < wt.exploitability(bold)[0]
    assert wt.win_chances(wary, "population").opening[0] < wt.win_chances(bold, "population").opening[0]


def test_other_rules_get_the_same_method_and_their_own_exact_figure():
    rules = Rules.edition("worm-up", players=3, length=7, line_reach=0)
    advice = wt.recommended(rules)
    assert advice.exact
    assert advice.best_reply_wins == pytest.approx(wt.best_reply(advice).opening[0], abs=1e-5)
    assert advice.best_reply_wins < 0.37
    assert (
        wt.win_chances(advice, "population").opening[0]
        > wt.win_chances("one-turn", "population", rules=rules).opening[0]
    )


def test_a_table_is_climbed_alike_on_any_number_of_threads_and_survives_packing():
    one, three = (climb_table(TINY, 0.5, 3, threads=threads) for threads in (1, 3))
    assert all(np.array_equal(one[name], three[name]) for name in one)
    table = packing.unpack_table(TINY, packing.pack_table(one))
    assert abs(table.column("mixes") - one["mixes"]).max() < 0.01
    assert np.array_equal(table.column("prospects"), one["prospects"])


def test_networks_learn_from_nothing():
    blank = Weights.untrained(TINY)
    trained = climb_networks(TINY, TINY.length, 0.75, blank, Effort(10, 100, 15, 3, 8e-3))
    before, after = (Networks(TINY, weights) for weights in (blank, trained))
    assert wt.best_reply(after).opening[0] < wt.best_reply(before).opening[0]
    assert (
        wt.win_chances(after, "population").opening[0] > wt.win_chances(before, "population").opening[0] + 0.1
    )


def test_networks_are_trained_alike_on_any_number_of_threads():
    origin = origins.shipped_networks(4)
    effort = TOKEN._replace(positions=40)
    one, three = (
        climb_networks(origin.rules, 35, 1, origin.networks().weights, effort, threads) for threads in (1, 3)
    )
    assert all(
        np.array_equal(*pair) for nets in zip(one, three, strict=True) for pair in zip(*nets, strict=True)
    )


def test_back_propagation_matches_finite_differences():
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=shape) for shape in [(4, 5), (6, 4), (5, 2)]]
    shown = rng.normal(size=(7, 3))
    slope = rng.normal(size=(7, 2))
    found = activations(layers, shown)
    for layer, slopes in zip(layers, gradients(layers, found, slope), strict=True):
        for weight in np.ndindex(layer.shape):
            layer[weight] += 1e-7
            change = ((activations(layers, shown)[-1] - found[-1]) * slope).sum()
            layer[weight] -= 1e-7
            assert slopes[weight] == pytest.approx(change / 1e-7, abs=1e-4)


def test_adding_rows_gives_the_product_with_the_first_layer():
    networks = origins.shipped_networks(4).networks()
    states = some_states(networks.rules)
    layer = networks.weights.judge[0]
    product = inputs(networks.rules, states)[0] @ layer[:-1] + layer[-1]
    assert abs(embed(networks.rules, states, embedding(layer))[0] - product).max() < 1e-4


def test_another_seat_starts_out_ignored():
    four = origins.shipped_networks(4).networks()
    five = Networks(replace(four.rules, players=5), four.weights.with_another_seat())
    mixes = five.mixes(States.of(State((9, 12, 7, 15, 20))))[0]
    assert mixes[:4] == pytest.approx(four.mixes(States.of(State((9, 12, 7, 15))))[0], abs=1e-5)
    assert mixes[4] == pytest.approx(mixes[3])


@pytest.mark.parametrize("players", [4, 5])
@pytest.mark.parametrize("name", ["mixes", "prospects", *JUDGED])
def test_the_networks_give_chances_whatever_the_seat_order(players, name):
    networks = origins.shipped_networks(players).networks()
    states = some_states(networks.rules)
    order = np.random.default_rng(2).permutation(players)
    moved = States(np.column_stack([states.distances[:, order], states.locks[:, order], states.line]))
    answers = networks.look_up(name, states)
    assert 0 <= answers.min() <= answers.max() <= 1
    assert networks.look_up(name, moved) == pytest.approx(answers[:, order], abs=1e-6)
    assert networks.look_up(name, states[:0]).shape == (0, *answers.shape[1:])
    if name == "mixes":
        assert (answers * states.legal(networks.rules)).sum(axis=2) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (Rules(4), Settings(caution=0.5)),
        (Rules(4, 51), Settings()),
        (Rules(4, line_step=100, line_reach=2), Settings()),
        (Rules.edition("worm-up", players=5), Settings()),
        (Rules(3, 100, repeat="all", line_reach=9), Settings()),
    ],
)
def test_a_large_race_of_another_kind_is_trained_once_and_has_no_exact_figure(climbs, rules, settings):
    states = some_states(rules, 50).check(rules)
    first, second = (wt.recommended(rules, settings) for _ in range(2))
    assert len(climbs) == 1
    assert np.array_equal(first.mixes(states), second.mixes(states))
    assert (first.exact, first.best_reply_wins) == (False, None)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-99],
        lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
    ],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_file_is_made_again(climbs, empty_cache, damage):
    wt.recommended(Rules(4), Settings(caution=1))
    (path,) = empty_cache.glob("strategies/*.npz")
    sound = packing.load(path)
    path.write_bytes(damage(path.read_bytes()))
    wt.recommended(Rules(4), Settings(caution=1))
    assert len(climbs) == 2
    assert all(np.array_equal(array, sound[name]) for name, array in packing.load(path).items())


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Rules(2), "two players"),
        (Rules(4, line_step=100, line_reach=50), "at most 200"),
        (Rules(4, 101), "of 100"),
    ],
)
def test_refusals_come_before_any_work(climbs, rules, cause):
    with pytest.raises(wt.WurmelnError, match=cause):
        wt.recommended(rules, estimate=True)
    assert not climbs


def test_the_command_writes_networks_and_their_figures(climbs, run, tmp_path, monkeypatch):
    for module in ("origins", "rebuilding", "measured"):
        monkeypatch.setattr(f"wurmeln_theory.strategies.recommended.{module}.SHIPPED", tmp_path)
    monkeypatch.setattr(rebuilding, "BOOK_LENGTH", 4)
    monkeypatch.setattr(rebuilding, "SAMPLE", 3)
    status, out, _ = run("estimates --players 4")
    assert (status, out.count("Wrote"), len(climbs)) == (0, 2, 1)
    advice = wt.recommended(Rules(4, 4), estimate=True)
    assert advice.best_reply_wins == pytest.approx(wt.best_reply(advice).opening[0], abs=1e-4)
    without_book = Networks(advice.rules, advice.source.weights)
    assert advice.best_reply_wins < wt.best_reply(without_book).opening[0]


def test_the_book_answers_in_any_seat_order_and_only_for_its_own_states():
    written = States.of(State((9, 5, 7), ("7", None, None), line=1))
    mixes = np.eye(6, dtype=np.float32)[None, :3]  # the nearest worm bids 3, the next 4, and the last 5
    book = Book(keys_of(written)[0], mixes)
    asked = States.of(
        State((7, 9, 5), (None, "7", None), line=1),
        State((7, 9, 5), ("7", None, None), line=1),
        State((7, 9, 5), (None, "7", None)),
    )
    answers = np.zeros((3, 3, 6), np.float32)
    book.amend(asked, answers)
    assert answers[0].argmax(axis=1).tolist() == [1, 2, 0]
    assert not answers[1:].any()
