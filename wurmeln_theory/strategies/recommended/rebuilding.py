"""Making and measuring the strategies that ship with the package."""

from pathlib import Path

import numpy as np

from wurmeln_theory.rules import MAX_PLAYERS, Rules
from wurmeln_theory.strategies.recommended import packing
from wurmeln_theory.strategies.recommended.measured import Measured
from wurmeln_theory.strategies.recommended.network.ascent import Effort, climb_networks
from wurmeln_theory.strategies.recommended.network.book_ascent import write_book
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
from wurmeln_theory.tables.exact import WinChances
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.races import track_winners, win_shares
from wurmeln_theory.track.state import State
from wurmeln_theory.track.strategy import Lineup

TABLE_ROUNDS = 60
THOROUGH = {
    4: Effort(rounds=800, positions=200, steps=22, memory=12, rate=2e-3),
    5: Effort(rounds=550, positions=110, steps=14, memory=15, rate=1.5e-3),
}
BOOK_LENGTH = Rules.length  # the longest race with an opening book, and an exact best reply
SAMPLE = 400  # states in which the shown win chances are checked
SAMPLE_RACES = 4000  # from each of them
# The name that release 1.0 gave to its table.
FIRST_ADVICE = "{players}p-recommended-c1f86d70-step2-reach1-slot-separate-from3"


def first_advice(rules: Rules | None = None) -> Table | None:
    """The heuristic advice of release 1.0, if its table is in the cache. `make first-advice` puts it there."""
    rules = rules or Rules()
    name = FIRST_ADVICE.format(players=rules.players)
    return table_by_name(name, rules) if any(entry.name == name for entry in list_tables()) else None


def rebuild(players: int, threads: int | None = None, progress: bool = False) -> list[Path]:
    """Optimise the standard strategy for this many players, and write it into the package."""
    origin = shipped_origin(players)
    path = SHIPPED / origin.file_name
    if not isinstance(origin, NetworkOrigin):
        columns = climb_table(origin.rules, DEFAULTS.caution, TABLE_ROUNDS, None, threads, progress)
        packing.save(packing.pack_table(columns), path)
        return [path]
    rules = Rules(players, BOOK_LENGTH)
    weights = _trained(origin, threads, progress)
    book, replies = write_book(Networks(rules, weights), DEFAULTS.caution, threads, progress)
    packing.save(packing.pack_weights(weights) | packing.pack_book(book), path)
    return [path, _measure(Networks(rules, weights, book), replies).save(origin)]


def _trained(origin: NetworkOrigin, threads: int | None, progress: bool) -> Weights:
    """The networks for four players start untrained. Those for five start from the ones that ship for four."""
    players = origin.rules.players
    start = Weights.untrained(origin.rules)
    if players == MAX_PLAYERS:
        start = shipped_networks(players - 1).networks().weights.with_another_seat()
    effort = THOROUGH[players]
    return climb_networks(origin.rules, origin.opening, DEFAULTS.caution, start, effort, threads, progress)


def _measure(networks: Networks, replies: WinChances) -> Measured:
    openings = [State([length] * networks.rules.players) for length in range(1, networks.rules.length + 1)]
    errors = estimate_errors(networks, SAMPLE, SAMPLE_RACES)
    return Measured(
        best_replies=[round(float(replies[opening][0]), 5) for opening in openings],
        mean_error=round(float(errors.mean()), 5),
        rare_error=round(float(np.quantile(errors, 0.99)), 5),
        sample=SAMPLE,
    )


def estimate_errors(networks: Networks, count: int, races: int) -> np.ndarray:
    """How far the shown win chances are from those of whole simulated races, by [state, seat].

    The states are drawn evenly from all. The races' own noise is part of the result, so it errs on the high side.
    """
    rng = np.random.default_rng(1)
    index = index_of(networks.rules)
    states = index.states(rng.integers(len(index), size=count))
    lineup = Lineup([networks] * states.players)
    truth = [
        win_shares(track_winners(lineup, races, rng, state), states.players).mean(axis=0) for state in states
    ]
    return abs(simulated_chances(networks, states) - np.array(truth)).astype(float)
