"""The equilibrium table, held against the plain checker and against known answers."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import plain
import pytest
from drawn import any_rules
from hypothesis import given, settings
from hypothesis import strategies as st

import wurmeln_theory as wt
from wurmeln_theory import Rules, State, States
from wurmeln_theory.games.homotopy import tracing
from wurmeln_theory.tables import compiled_engine
from wurmeln_theory.tables.nashpy_engine import nashpy_equilibria
from wurmeln_theory.track.state_games import StateGames

QUICK_TO_CHECK = {2: 2000, 3: 2000, 4: 800, 5: 150}  # states, by the number of players


def assert_certified(table):
    answers = plain.Table(table.to_frame())
    assert set(answers.states()) == set(plain.states_of(table.rules))
    regret, error = plain.worst_errors(table.rules, answers)
    assert regret <= 1e-6
    assert error <= 1e-6
    return regret


@pytest.mark.parametrize("players", [3, 2])
def test_every_state_of_the_default_race_is_certified(players):
    table = wt.solve(Rules(players))
    regret, certificate = assert_certified(table), wt.verify(table)
    assert certificate.holds
    assert certificate.regret == pytest.approx(regret, abs=1e-12)
    assert regret - 1e-12 <= table.store.header.worst_regret <= 1e-6  # the store may hold a longer race
    assert players == 2 or certificate.decided < 0.25


@settings(max_examples=25)
@given(any_rules(length=st.just(12)))
def test_any_rule_options_give_a_certified_table(rules):
    most = QUICK_TO_CHECK[rules.players]
    while wt.count_states(rules) > most and rules.length > 1:
        rules = replace(rules, length=rules.length - 1)
    if wt.count_states(rules) > most:
        rules = replace(rules, line_step=min(rules.line_step, 1), line_reach=1)
    assert_certified(wt.solve(rules))


def test_five_players_far_enough_from_the_line_to_need_several_turns():
    assert_certified(wt.solve(Rules(5, length=5, line_reach=0, lowest=4)))


@pytest.mark.parametrize("column", [0, 1])
def test_the_plain_checker_catches_a_corrupted_table(column):
    rules = Rules(3, 6)
    answers = plain.Table(wt.solve(rules).to_frame())
    row = list(answers.states()).index((0, ((4, ""), (5, ""), (6, ""))))
    wins, mixes = answers.wins[row], answers.mixes[row]
    if column:
        mixes[0] = 0.999 * mixes[0] + 0.001 / 6
    else:
        wins[0] -= 1e-5
    assert max(plain.worst_errors(rules, answers)) > 5e-6


@given(any_rules(length=st.just(9)), st.data())
def test_the_plain_checker_moves_many_positions_as_it_moves_one(rules, data):
    bids = tuple(data.draw(st.sampled_from(plain.legal(rules, ""))) for _ in range(rules.players - 1))
    x, _, plays = plain.ways(rules, (*bids, "X"))
    line = data.draw(st.integers(-rules.line_reach, rules.line_reach))
    positions = np.random.default_rng(0).integers(1, 12, (50, rules.players))
    for shift, order in plays:
        moved = plain.move_all(rules, line, positions, x, shift, order)
        for before, allowed, winner, after in zip(positions.tolist(), *moved, strict=True):
            result = winner if winner >= 0 else (line + shift, after.tolist())
            assert plain.move(rules, line, before, x, shift, order) == (result if allowed else None)


def test_verify_catches_a_table_that_is_whole_but_wrong(empty_cache):
    table = wt.solve(Rules(3, 6))
    np.memmap(table.store.folder / "mixes.f32", "<f4", "r+", shape=(len(table), 3, 6))[-500:] = 1 / 6
    table.store.commit(len(table))
    certificate = wt.verify(wt.solve(Rules(3, 6)))
    assert not certificate.holds
    assert (
        min(certificate.regret, certificate.value_error, certificate.mix_error, certificate.deviation) > 0.01
    )


def test_a_state_that_cannot_be_certified_is_an_error_and_is_not_stored(empty_cache, monkeypatch):
    monkeypatch.setattr(
        compiled_engine,
        "Tracer",
        type("Stuck", (), {"empty": lambda arena, *_: tracing.Tracer.empty(arena, 1e6)}),
    )
    with pytest.raises(wt.SolverError, match="could be certified"):
        wt.solve(Rules(3, 5))
    assert all(entry.rules is None for entry in wt.list_tables())


@pytest.mark.parametrize(
    ("players", "mix"), [(3, [1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32, 1 / 32]), (4, [1 / 2, 1 / 2, 0, 0, 0, 0])]
)
def test_at_the_line_the_game_is_the_lowest_unique_bid(players, mix):
    rules = Rules(players, length=1, line_reach=0, x_order="last")
    assert wt.solve(rules)[State.start(rules)].mixes[0] == pytest.approx(mix, abs=2e-3)


def test_two_players_open_with_a_stand_off():
    answer = wt.solve(Rules(2))[State((35, 35))]
    assert answer.values == pytest.approx([0.5, 0.5], abs=1e-6)
    assert answer.mixes[0] @ answer.mixes[1] == pytest.approx(1)  # the bids always collide


def test_nashpy_and_the_compiled_engine_agree():
    """In a whole short race; and in the full race's stand-offs, which are hardest, and a sample of its other states."""
    short = Rules(2, 9)
    theirs = wt.solve(short, engine="nashpy")
    assert_certified(theirs)
    assert abs(theirs.column("prospects") - wt.solve(short).column("prospects")).max() < 1e-5

    table = wt.solve(Rules(2))
    wins = table.column("prospects")
    stand_offs = np.flatnonzero(abs(wins[:, 0] - 0.5) < 1e-4)
    rows = np.union1d(stand_offs, np.arange(0, len(table), 41))
    assert len(stand_offs) > 35
    assert abs(nashpy_equilibria(table.games(table.index.states(rows))).values - wins[rows]).max() < 1e-5


def test_a_game_whose_path_has_a_very_narrow_bend():
    payoffs = np.load(Path(__file__).parents[1] / "stored" / "narrow-bend.npy")[None]
    turns = StateGames(Rules(3), States.of(State((18, 25, 32), ("7", None, "X"))), np.zeros(1, int), payoffs)
    mixes, game = compiled_engine.compiled_equilibria(turns).mixes[0], turns.game(0)
    assert (
        game.regret([mix[legal] for mix, legal in zip(mixes, turns.states.legal(Rules(3))[0], strict=True)])
        <= 1e-6
    )


def test_a_path_that_is_lost_in_single_precision_is_followed_in_double(monkeypatch):
    table = wt.solve(Rules(3, 8))
    turns = table.games(table.index.states(np.arange(0, len(table), 17)))
    traced = compiled_engine._traced

    def losing_every_third(games, pace, prior, precision):
        solved = traced(games, pace, prior, precision)
        if precision is np.float32:
            solved.mixes[::3] = 0
            solved.regrets[::3] = np.inf
        return solved

    monkeypatch.setattr(compiled_engine, "_traced", losing_every_third)
    mixes = compiled_engine.compiled_equilibria(turns).mixes
    appraisal = turns.appraise(mixes)
    assert (appraisal.best(turns.states.legal(table.rules)) - appraisal.win_chances(mixes)).max() <= 1e-6


def test_long_steps_end_where_short_steps_do():
    table = wt.solve(Rules(3, 16))
    turns = table.games(table.index.states(np.arange(0, len(table), 29)))
    fast, careful = (
        compiled_engine.compiled_equilibria(turns),
        compiled_engine.compiled_equilibria(turns, pace=0.1),
    )
    assert (abs(fast.values - careful.values).max(axis=1) < 0.01).mean() > 0.97


def test_the_answer_does_not_depend_on_seat_order():
    table, seats = wt.solve(Rules(3, 12)), [(9, "7"), (9, None), (5, "X")]
    first = table[State(*zip(*seats, strict=True), line=-1)]
    for order in permutations(range(3)):
        answer = table[State(*zip(*[seats[seat] for seat in order], strict=True), line=-1)]
        assert np.array_equal(answer.mixes, np.take(first.mixes, order, axis=0))
        assert np.array_equal(answer.values, first.values[list(order)])
        assert answer.regret <= 1e-6


@pytest.mark.parametrize("state", [State((8, 9, 11)), State((8, 9, 11), ("X", None, "7"), line=1)])
def test_a_state_is_a_normal_form_game_of_which_the_table_holds_an_equilibrium(state):
    table = wt.solve(Rules(3, 12))
    game, answer = table.game(state), table[state]
    mixes = [
        [mix[wt.FACES.index(bid)] for bid in bids]
        for mix, bids in zip(answer.mixes, game.actions, strict=True)
    ]
    assert game.regret(mixes) <= 1e-6
    assert game.values(mixes) == pytest.approx(answer.values, abs=1e-6)
    assert wt.maximin(game, 0).value <= answer.values[0] + 1e-6


def test_a_batch_probe_gives_what_single_probes_give():
    table = wt.solve(Rules(3, 12))
    distances, locks, lines = [[9, 3, 12], [14, 14, 2]], [["", "X", 7], [None, None, "7"]], [0, 1]
    mixes, values = table.probe(distances, locks, lines)
    for k, state in enumerate(map(State, distances, locks, lines)):
        assert np.array_equal(mixes[k], table[state].mixes)
        assert np.array_equal(values[k], table[state].values)
    assert table.probe(np.empty((0, 3), int)).values.shape == (0, 3)


@pytest.mark.parametrize(
    ("probe", "cause"),
    [
        (lambda table: table.probe([[13, 1, 1]]), "length 13"),
        (lambda table: table.probe([[11, 1, 1]], line=-1), "length 13"),
        (lambda table: table.probe([[0, 1, 1]]), "at least 1"),
        (lambda table: table.probe([[1, 1]]), "players"),
        (lambda table: table.probe([[1, 1, 1]], line=2), "line"),
        (lambda table: table.probe([[1, 1, 1]], [["7", "7", ""]]), "same lock"),
        (lambda table: table[(1, 2, 3)], "State"),
    ],
)
def test_a_probe_outside_the_table_is_refused(probe, cause):
    with pytest.raises(wt.WurmelnError, match=cause):
        probe(wt.solve(Rules(3, 12)))


def test_an_export_reads_back_as_the_stored_numbers(tmp_path):
    table = wt.solve(Rules(3, 7))
    table.export(tmp_path / "table.csv")
    exactly = dict.fromkeys(["win", *(f"p{face}" for face in wt.FACES)], float) | {"lock": str}
    frame = pd.read_csv(tmp_path / "table.csv", converters=exactly)
    assert ",".join(frame) == "state,line,seat,distance,lock,win,p3,p4,p5,p6,p7,pX"
    states = States.from_arrays(
        frame.distance.to_numpy().reshape(-1, 3), frame.lock.to_numpy().reshape(-1, 3), frame.line[::3]
    )
    assert np.array_equal(table.look_up("prospects", states).ravel(), frame.win)
    assert np.array_equal(table.look_up("mixes", states).reshape(-1, 6), frame.iloc[:, 6:])
