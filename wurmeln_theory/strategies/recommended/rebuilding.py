"""Making and measuring the strategies that ship with the package."""

from pathlib import Path

import numpy as np

from wurmeln_theory.rules import MAX_PLAYERS, Rules
from wurmeln_theory.strategies.recommended import packing
from wurmeln_theory.strategies.recommended.measured import Measured
from wurmeln_theory.strategies.recommended.network.ascent import Effort, climb_networks
from wurmeln_theory.strategies.recommended.network.model import Networks, Weights
from wurmeln_theory.strategies.recommended.network.rollouts import simulated_chances
from wurmeln_theory.strategies.recommended.origins import (
    SHIPPED,
    NetworkOrigin,
    shipped_networks,
    shipped_origin,
)
from wurmeln_theory.strategies.recommended.settings import DEFAULTS
from wurmeln_theory.strategies.recommended.table_ascent import climb_table
from wurmeln_theory.tables.catalogue import list_tables, table_by_name
from wurmeln_theory.tables.exact import one_against_the_field
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.races import SHARED, track_winners
from wurmeln_theory.track.state import State
from wurmeln_theory.track.strategy import Lineup

TABLE_ROUNDS = 60
THOROUGH = {
    4: Effort(rounds=800, positions=200, steps=22, memory=12, rate=2e-3),
    5: Effort(rounds=550, positions=110, steps=14, memory=15, rate=1.5e-3),
}
MEASURED_LENGTH = Rules.length
SAMPLE = 400  # states in which the shown win chances are checked
SAMPLE_RACES = 4000  # from each of them
FIRST_ADVICE = (
    "{players}p-recommended-c1f86d70-step2-reach1-slot-separate-from3"  # as release 1.0 named its table
)


def first_advice(rules: Rules | None = None) -> Table | None:
    """The heuristic advice of release 1.0, if its table is in the cache. `make first-advice` puts it there."""
    rules = rules or Rules()
    name = FIRST_ADVICE.format(players=rules.players)
    return table_by_name(name, rules) if any(entry.name == name for entry in list_tables()) else None


def rebuild(players: int, threads: int | None = None, progress: bool = False) -> list[Path]:
    """Optimise the standard strategy for this many players, and write it into the package. Five start from four."""
    origin = shipped_origin(players)
    path = SHIPPED / origin.file_name
    if not isinstance(origin, NetworkOrigin):
        columns = climb_table(origin.rules, DEFAULTS.caution, TABLE_ROUNDS, None, threads, progress)
        packing.save(packing.pack_table(columns), path)
        return [path]
    start = Weights.untrained(origin.rules)
    if players == MAX_PLAYERS:
        start = shipped_networks(players - 1).networks().weights.with_another_seat()
    effort = THOROUGH[players]
    weights = climb_networks(origin.rules, origin.opening, DEFAULTS.caution, start, effort, threads, progress)
    packing.save(packing.pack_weights(weights), path)
    return [path, measure(players, MEASURED_LENGTH, threads, progress)]


def measure(players: int, length: int, threads: int | None = None, progress: bool = False) -> Path:
    """Work out the exact best reply to the shipped networks up to this `length`, and the error of their estimates."""
    origin = shipped_networks(players)
    networks = origin.networks()
    replies = one_against_the_field(
        None, Networks(Rules(players, length), networks.weights), threads, progress
    )
    best_replies = [round(float(replies[State([start] * players)][0]), 5) for start in range(1, length + 1)]
    errors = estimate_errors(
        Networks(Rules(players, MEASURED_LENGTH), networks.weights), SAMPLE, SAMPLE_RACES
    )
    found = Measured(
        best_replies, round(float(errors.mean()), 5), round(float(np.quantile(errors, 0.99)), 5), SAMPLE
    )
    return found.save(origin)


def estimate_errors(networks: Networks, count: int, races: int) -> np.ndarray:
    """How far the shown win chances are from those of whole simulated races, by [state, seat].

    The states are drawn evenly from all. The races' own noise is part of the result, so it errs on the high side.
    """
    rng = np.random.default_rng(1)
    index = index_of(networks.rules)
    states = index.states(rng.integers(len(index), size=count))
    lineup = Lineup([networks] * states.players)
    truth = []
    for state in states:
        winners = track_winners(lineup, races, rng, state)
        wins = np.bincount(winners[winners != SHARED], minlength=states.players)
        truth.append((wins + np.sum(winners == SHARED) / states.players) / races)
    return abs(simulated_chances(networks, states) - np.array(truth)).astype(float)
