from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from threadpoolctl import threadpool_limits

from wurmeln_theory.cli.estimates import estimates
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.ordinary import uniform
from wurmeln_theory.strategies.population import Settings
from wurmeln_theory.strategies.recommended import estimate as package
from wurmeln_theory.strategies.recommended.estimate import SHIPPED, estimate_of, file_name
from wurmeln_theory.strategies.recommended.estimate.examples import draw_locks, draw_positions
from wurmeln_theory.strategies.recommended.estimate.fitting import Effort, fit
from wurmeln_theory.strategies.recommended.estimate.model import Estimate
from wurmeln_theory.strategies.recommended.estimate.network import activations, gradients
from wurmeln_theory.strategies.recommended.methods import advising
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.strategies.replies import win_chances
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.state import State, States

COLUMNS = ["prospects", "wins", "exploited", "mixes"]
TOKEN = Effort(positions=8, bands=2, judge_steps=2, bidder_steps=2, rate=1e-3)


def some_states(rules, count=500, seed=1):
    rng = np.random.default_rng(seed)
    states = draw_positions(rules, count, rng)
    states.locks[::2] = draw_locks(rules, count, rng)[::2, 0]
    return states


def every_state(rules):
    index = index_of(rules)
    return index.states(np.arange(len(index)))


def misplaced(mixes, others):
    return abs(mixes - others).sum(axis=2).mean() / 2


@pytest.fixture
def fits(monkeypatch, empty_cache):
    """Make fitting a token effort, and list the rules that it is done for."""
    done = []

    def counted(method, start, effort, *rest, **options):
        done.append(method.rules)
        return fit(method, start, TOKEN, *rest, **options)

    monkeypatch.setattr(package, "fit", counted)
    return done


@pytest.fixture(params=[4, 5])
def shipped(request):
    method = advising(Rules(request.param))
    estimate = Estimate.load(method.rules, SHIPPED / file_name(method))
    assert estimate, "the shipped estimates do not match the default settings: run `wurmeln estimates`"
    return estimate


def test_only_the_two_default_estimates_ship_and_they_are_small():
    assert {path.name for path in SHIPPED.iterdir()} == {file_name(advising(Rules(n))) for n in (4, 5)}
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 2e6


def test_shipped_estimates_agree_with_a_small_table(shipped, fits):
    rules = replace(shipped.rules, length={4: 8, 5: 4}[shipped.rules.players])
    table, estimate = (recommended(rules, estimate=wanted) for wanted in (False, True))
    states = every_state(rules)
    for name, limit in {"prospects": 0.02, "wins": 0.04, "exploited": 0.04}.items():
        assert abs(estimate.look_up(name, states) - table.look_up(name, states)).mean() < limit
    assert misplaced(estimate.mixes(states), table.mixes(states)) < 0.13
    few = states[:: len(states) // 100]
    assert misplaced(estimate.outlook(few).mixes, table.mixes(few)) < 0.1
    won, full = (win_chances(hero, uniform(rules))(states).mean() for hero in (estimate, table))
    assert won > full - 0.01
    assert not fits


def test_answers_are_chances_over_legal_faces(shipped):
    states = some_states(shipped.rules)
    values, chances, exploited, mixes = columns = [shipped.look_up(name, states) for name in COLUMNS]
    assert all(column.dtype == np.float32 and column.min() >= 0 and column.max() <= 1 for column in columns)
    assert values.shape == exploited.shape == states.distances.shape
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-6)
    np.testing.assert_allclose(mixes.sum(axis=2), 1, atol=1e-6)
    assert not mixes[~states.legal(shipped.rules)].any()


@pytest.mark.parametrize("name", COLUMNS)
def test_seat_order_changes_nothing(shipped, name):
    states = some_states(shipped.rules)
    order = np.random.default_rng(2).permutation(states.players)
    moved = States(np.column_stack([states.distances[:, order], states.locks[:, order], states.line]))
    answers = shipped.look_up(name, states)
    np.testing.assert_array_equal(shipped.look_up(name, moved), answers[:, order])
    level = (states.distances[:, 1] == states.distances[:, 2]) & (states.locks[:, 1] == states.locks[:, 2])
    assert level.any()
    np.testing.assert_array_equal(answers[level, 1], answers[level, 2])
    np.testing.assert_allclose(shipped.look_up(name, states[7:8]), answers[7:8], atol=1e-5)
    assert shipped.look_up(name, states[:0]).shape == (0, *answers.shape[1:])


def test_the_memory_of_the_last_batch_is_never_stale(shipped):
    states = some_states(shipped.rules, 20)
    before = shipped.look_up("prospects", states)
    kept, before[:] = before.copy(), 0
    np.testing.assert_array_equal(shipped.look_up("prospects", states), kept)
    states.cells[:] = states.cells[::-1].copy()
    np.testing.assert_allclose(shipped.look_up("prospects", states), kept[::-1], atol=1e-5)


def test_threads_get_the_same_answers(shipped):
    batches = [some_states(shipped.rules, 300, seed) for seed in range(12)]

    def ask(states):
        return np.concatenate([shipped.look_up(name, states).ravel() for name in COLUMNS])

    with threadpool_limits(1, "blas"):
        alone = list(map(ask, batches))
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(ask, batches)), alone)


def test_no_answer_beyond_the_fitted_length(shipped):
    furthest = [37] * shipped.rules.players
    assert shipped.look_up("prospects", States.of(State(furthest, line=1))).all()
    with pytest.raises(WurmelnError, match="reaches length 35, but a state needs 37"):
        shipped.look_up("mixes", States.of(State(furthest)))


def test_back_propagation_matches_finite_differences():
    rng = np.random.default_rng(0)
    network = [rng.normal(size=shape) for shape in [(4, 5), (6, 4), (5, 2)]]
    inputs, slope = rng.normal(size=(7, 3)), rng.normal(size=(7, 2))
    found = activations(network, inputs)
    for layer, slopes in zip(network, gradients(network, found, slope), strict=True):
        for weight in np.ndindex(layer.shape):
            layer[weight] += 1e-7
            change = ((activations(network, inputs)[-1] - found[-1]) * slope).sum()
            layer[weight] -= 1e-7
            assert slopes[weight] == pytest.approx(change / 1e-7, abs=1e-4)


def test_a_fit_from_nothing_learns_other_rules():
    rules = Rules(3, 14, x_order="last", repeat="joint", lowest=4)
    table, states = recommended(rules, estimate=False), every_state(rules)
    blank = Estimate.blank(rules)
    fitted = fit(table.method, blank, Effort(1500, 20, 300, 300, 8e-3))
    for name in COLUMNS:
        before, after = (abs(e.look_up(name, states) - table.look_up(name, states)) for e in (blank, fitted))
        assert after.mean() < before.mean() / 2


def test_a_fit_is_the_same_on_any_number_of_threads():
    method = advising(Rules(4))
    one, two = (fit(method, estimate_of(method), TOKEN, threads) for threads in (1, 3))
    assert all(map(np.array_equal, one.judge + one.bidder, two.judge + two.bidder))


@pytest.mark.parametrize(
    "rules, settings",
    [
        (Rules(4), Settings(caution=0.5)),
        (Rules(4, 36), Settings()),
        (Rules(4, line_reach=0, x_order="last", repeat="joint"), Settings()),
        (Rules(4, line_step=100, line_reach=2), Settings()),
        (Rules.edition("worm-up", players=5), Settings()),
        (Rules(3, 100, repeat="all", line_reach=9), Settings()),
    ],
)
def test_anything_else_is_fitted_once(fits, rules, settings):
    states = some_states(rules, 50).check(rules)
    first, second = (recommended(rules, settings).mixes(states) for _ in range(2))
    assert len(fits) == 1 and fits[0].length >= rules.length
    np.testing.assert_array_equal(first, second)
    np.testing.assert_allclose((first * states.legal(rules)).sum(axis=2), 1, atol=1e-6)


def test_a_track_too_long_for_a_sound_estimate_is_refused():
    with pytest.raises(WurmelnError, match="wurmeln solve --players 4 --length 101"):
        recommended(Rules(4, 101))


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-9],
        lambda content: content[:99] + bytes([content[99] ^ 1]) + content[100:],
        lambda content: (SHIPPED / file_name(advising(Rules(4)))).read_bytes(),
    ],
    ids=["empty", "cut short", "one bit", "of other settings"],
)
def test_a_damaged_file_is_fitted_again(fits, empty_cache, damage):
    method = advising(Rules(4), Settings(caution=1))
    estimate_of(method)
    (path,) = empty_cache.glob("estimates/*.f32")
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    estimate_of(method)
    assert len(fits) == 2 and path.read_bytes() == sound


@pytest.mark.parametrize(
    "rules, cause", [(Rules(2), "two players"), (Rules(4, line_step=100, line_reach=50), "at most 200")]
)
def test_refusals_come_before_any_work(fits, rules, cause):
    with pytest.raises(WurmelnError, match=cause):
        estimate_of(advising(rules))
    assert not fits


def test_the_command_replaces_stale_estimates(fits, tmp_path, monkeypatch):
    monkeypatch.setattr(package, "SHIPPED", tmp_path)
    (tmp_path / "4p-stale.f32").touch()
    result, method = CliRunner().invoke(estimates, ["--players", "4"]), advising(Rules(4))
    (path,) = tmp_path.glob("*.f32")
    assert result.exit_code == 0 and file_name(method) in result.stdout
    assert Estimate.load(method.rules, path)
