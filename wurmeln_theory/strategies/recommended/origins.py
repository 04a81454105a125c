"""Where the optimised strategy for some rules comes from.

Those for the standard rules ship with the package. Any other is optimised when it is first needed, starting from the
one that ships, and is kept in the cache. It is a table if that fits into the time allowed, and otherwise networks.
The choice depends on the rules and the settings alone, so every machine makes the same one.
"""

import sys
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path

import numpy as np

from wurmeln_theory._support.files import cache_folder
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import NO_LOCK, Rules
from wurmeln_theory.strategies.recommended import packing
from wurmeln_theory.strategies.recommended.network.ascent import Effort, climb_networks
from wurmeln_theory.strategies.recommended.network.model import Networks, Weights
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.table_ascent import climb_table, round_seconds
from wurmeln_theory.tables.budget import OPTIMISING_SECONDS
from wurmeln_theory.tables.store import Store, locked
from wurmeln_theory.tables.table import Table
from wurmeln_theory.text import tables as text
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy

SHIPPED = Path(__file__).parent / "data"
REACHES = (50, 70, 100)  # networks are trained for one of these lengths. Far beyond, they play badly
LONGEST_SHIFT = 200  # segments by which the line may be pushed away
FEWEST_ROUNDS = 12  # with fewer, a table is no better than networks
MOST_ROUNDS = 24
FIRST_USE = {  # each about a minute of one core
    3: Effort(rounds=60, positions=300, steps=25, memory=15, rate=2e-3),
    4: Effort(rounds=40, positions=100, steps=20, memory=15, rate=1e-3),
    5: Effort(rounds=25, positions=50, steps=15, memory=15, rate=5e-4),
}


class Origin(ABC):
    """One optimised strategy, for races up to the length of `rules`."""

    form: str

    def __init__(self, rules: Rules, settings: Settings):
        self.rules = rules
        self.settings = settings
        self.kind = f"recommended-{settings.fingerprint}-{self.form}{rules.length}"
        self.file_name = f"{Store(self.kind, rules, []).header.name}.npz"
        self.is_shipped = (SHIPPED / self.file_name).exists()

    @property
    def seconds(self) -> float:
        """Roughly what one core takes to make it."""
        return 0.0 if self.is_shipped else min(OPTIMISING_SECONDS, MOST_ROUNDS * round_seconds(self.rules))

    @abstractmethod
    def optimise(self, threads: int | None, progress: bool) -> packing.Arrays:
        """Make the strategy, within the time that may be spent unasked."""

    @abstractmethod
    def unpack(self, arrays: packing.Arrays, length: int) -> Table | Networks:
        """The strategy that a file's `arrays` hold."""

    @property
    def path(self) -> Path:
        return (SHIPPED if self.is_shipped else cache_folder() / "strategies") / self.file_name

    def strategy(self, length: int, threads: int | None = None, progress: bool = False) -> Table | Networks:
        """The strategy for races up to this `length`."""
        return self.unpack(self.arrays(threads, progress), length)

    def arrays(self, threads: int | None = None, progress: bool = False) -> packing.Arrays:
        """Its file's contents. If that is missing or damaged, the strategy is optimised first."""
        arrays = packing.load(self.path)
        if arrays is None:
            if self.is_shipped:
                raise WurmelnError(f"{self.path} is damaged: install wurmeln-theory again")
            with locked(self.path):  # another process may be making it
                arrays = packing.load(self.path) or self._optimise_and_save(threads, progress)
        return arrays

    def _optimise_and_save(self, threads: int | None, progress: bool) -> packing.Arrays:
        if progress:
            print(text.optimising(self.rules), file=sys.stderr)
        arrays = self.optimise(threads, progress)
        packing.save(arrays, self.path)
        return arrays


class TableOrigin(Origin):
    form = "table"

    @property
    def rounds(self) -> int:
        return min(MOST_ROUNDS, int(OPTIMISING_SECONDS / round_seconds(self.rules)))

    def optimise(self, threads: int | None, progress: bool) -> packing.Arrays:
        start = _HeadStart(self.rules)
        return packing.pack_table(
            climb_table(self.rules, self.settings.caution, self.rounds, start, threads, progress)
        )

    def unpack(self, arrays: packing.Arrays, length: int) -> Table:
        return packing.unpack_table(replace(self.rules, length=length), arrays)


class NetworkOrigin(Origin):
    form = "networks"

    @property
    def opening(self) -> int:
        """The length at which most of its races are expected to start."""
        return Rules.length if self.rules.length == REACHES[0] else self.rules.length

    def optimise(self, threads: int | None, progress: bool) -> packing.Arrays:
        known = packing.load(shipped_networks(self.rules.players).path)
        start = packing.unpack_weights(known) if known else Weights.untrained(self.rules)
        effort = FIRST_USE[self.rules.players]
        weights = climb_networks(
            self.rules, self.opening, self.settings.caution, start, effort, threads, progress
        )
        return packing.pack_weights(weights)

    def unpack(self, arrays: packing.Arrays, length: int) -> Networks:
        return Networks(
            replace(self.rules, length=length), packing.unpack_weights(arrays), packing.unpack_book(arrays)
        )

    def networks(self, progress: bool = False) -> Networks:
        """The networks, as far as they reach."""
        return self.unpack(self.arrays(progress=progress), self.rules.length)


def shipped_networks(players: int) -> NetworkOrigin:
    return NetworkOrigin(Rules(players, REACHES[0]), DEFAULTS)


def shipped_origin(players: int) -> Origin:
    """The strategy for the standard race, and for any shorter one."""
    return TableOrigin(Rules(players), DEFAULTS) if players == 3 else shipped_networks(players)


def origin_of(rules: Rules, settings: Settings) -> Origin:
    """The strategy for three or more players under these rules."""
    shipped = shipped_origin(rules.players)
    standard = settings == DEFAULTS and rules == Rules(rules.players, rules.length)
    if standard and rules.length <= shipped.rules.length:
        return shipped
    table = TableOrigin(rules, settings)
    return table if table.rounds >= FEWEST_ROUNDS else network_origin(rules, settings)


def network_origin(rules: Rules, settings: Settings) -> NetworkOrigin:
    if rules.line_reach * rules.line_step > LONGEST_SHIFT:
        raise WurmelnError(f"the advice needs line_reach times line_step to be at most {LONGEST_SHIFT}")
    if rules.length > REACHES[-1]:
        raise WurmelnError(
            f"with {rules.players} players the advice reaches a length of {REACHES[-1]}, not {rules.length}"
        )
    reach = min(length for length in REACHES if length >= rules.length)
    return NetworkOrigin(replace(rules, length=reach), settings)


class _HeadStart(Strategy):
    """The shipped strategy, asked about the standard state that is most like each state of some other rules."""

    def __init__(self, rules: Rules):
        super().__init__(rules, "head start")
        origin = shipped_origin(rules.players)
        self.known = origin.strategy(origin.rules.length)

    def mixes(self, states: States) -> np.ndarray:
        locks = np.where(np.isin(states.locks, self.known.rules.locking_faces), states.locks, NO_LOCK)
        alike = States(np.column_stack([states.distances, locks, states.line]))
        return self.known.mixes(alike.nearest_within(self.known.rules))
