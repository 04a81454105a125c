"""Does a group bid as the one-turn game's symmetric equilibrium says, or have its tables found pure ones?"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wurmeln_theory.games.arithmetic import is_pure_equilibrium
from wurmeln_theory.logs.log import Log
from wurmeln_theory.logs.replay import LoggedTurns
from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.ordinary import one_turn_equilibrium
from wurmeln_theory.text.experiment import class_test_verdict
from wurmeln_theory.track.drawing import profile_chances
from wurmeln_theory.track.one_turn import one_turn_game
from wurmeln_theory.track.state import State, States

DRAWS = 9999
NEVER = 1e-7  # the equilibrium's chances are known about this closely
SIGNIFICANCE = 0.05
SETTLED_AFTER = 3  # rounds with the same bids


@dataclass(frozen=True)
class PurePlay:
    """How often the bids at a table were a pure equilibrium of the one-turn game, such as 5, 6 and 7."""

    games: int
    pure: int
    expected: float  # if all mixed as in the symmetric equilibrium
    p_value: float  # the chance of at least so many, in that case
    tables: int  # the sets of players who met often enough to settle
    settled: int  # those whose last rounds all have the same pure equilibrium
    commonest: tuple[str, ...]

    @property
    def beyond_chance(self) -> bool:
        return self.p_value < SIGNIFICANCE


@dataclass(frozen=True)
class ClassTest:
    """Pearson's chi-squared test of the counts of the faces, with the locks taken into account.

    It is a Monte Carlo test: the p-values come from simulated groups, so they hold for small counts too.
    One stray bid, which the equilibrium never makes, refutes it: `p_value` is then 0, and
    `p_value_rest` is about the other bids.
    """

    observed: tuple[int, ...]
    expected: tuple[float, ...]
    strays: int
    statistic: float
    p_value: float
    p_value_rest: float
    players: tuple[int, ...]  # at a table: each number has its own equilibrium
    one_turn: bool = False  # whether the bids are an experiment's, with no locks
    pure: PurePlay | None = None  # only for an experiment with tables

    @property
    def rest_fits(self) -> bool:
        """Whether the bids other than the strays pass the test, at the 5% level."""
        return self.p_value_rest > SIGNIFICANCE

    def to_frame(self) -> pd.DataFrame:
        """The observed and the expected count of each face."""
        counts = {"observed": self.observed, "expected": self.expected}
        return pd.DataFrame(counts, pd.Index(FACES, name="face"))

    def __str__(self) -> str:
        return class_test_verdict(self)


def class_test(log: Log, situations: Situations) -> ClassTest:
    counts = np.bincount(situations.cells, minlength=situations.count * len(FACES)).reshape(-1, len(FACES))
    mixes = situations.mixes(one_turn_equilibrium)
    mixes[mixes < NEVER] = 0
    mixes /= mixes.sum(axis=1, keepdims=True)
    possible = counts * (mixes > 0)
    bids = possible.sum(axis=1)
    expected = bids @ mixes

    def pearson(totals: np.ndarray) -> np.ndarray:
        return ((totals - expected) ** 2 / np.maximum(expected, NEVER)).sum(axis=-1)

    statistic = pearson(possible.sum(axis=0))
    rng = np.random.default_rng(0)
    draws = [rng.multinomial(count, mix, DRAWS) for count, mix in zip(bids, mixes, strict=True)]
    as_extreme = int((pearson(np.sum(draws, axis=0)) >= statistic - 1e-9).sum())
    p_value = (1 + as_extreme) / (1 + DRAWS)
    strays = int(counts.sum() - bids.sum())
    return ClassTest(
        observed=tuple(counts.sum(axis=0).tolist()),
        expected=tuple((counts.sum(axis=1) @ mixes).tolist()),
        strays=strays,
        statistic=float(statistic),
        p_value=0.0 if strays else p_value,
        p_value_rest=p_value,
        players=tuple(record.rules.players for record in log.records),
    )


def table_numbers(log: Log, record: LoggedTurns) -> np.ndarray:
    """A number for each turn of the record. It is the same wherever the same players meet."""
    seated = log.entries.player.cat.codes.to_numpy()[record.entries]
    return np.unique(seated, axis=0, return_inverse=True)[1].ravel()


def _pure_profiles(rules: Rules) -> np.ndarray:
    """Whether each profile is an equilibrium of the one-turn game, by [face of 0, face of 1, ...]."""
    return np.pad(is_pure_equilibrium(one_turn_game(rules).payoffs), (rules.faces[0], 0))


def pure_play(log: Log) -> PurePlay:
    """Look for pure equilibria in the games of an experiment. Games in which a bot bid are left out."""
    found: Counter[tuple[str, ...]] = Counter()
    by_chance = np.zeros(DRAWS)
    expected = 0.0
    histories: dict[tuple[int, int], list[tuple[int, ...] | None]] = {}
    rng = np.random.default_rng(0)
    for record in log.records:
        rules = record.rules
        is_pure = _pure_profiles(rules)
        mixes = one_turn_equilibrium(rules).mixes(States.of(State.start(rules)))
        chance = float(profile_chances(mixes)[0] @ is_pure.ravel())
        people = ~log.entries.bot.to_numpy()[record.entries].any(axis=1)
        by_chance += rng.binomial(people.sum(), min(chance, 1), DRAWS)
        expected += chance * int(people.sum())
        for table, bids in zip(table_numbers(log, record)[people], record.bids[people].tolist(), strict=True):
            profile = tuple(bids) if is_pure[*bids] else None
            histories.setdefault((rules.players, table), []).append(profile)
            if profile:
                found[tuple(FACES[face] for face in sorted(bids))] += 1
    endings = [set(own[-SETTLED_AFTER:]) for own in histories.values() if len(own) >= SETTLED_AFTER]
    return PurePlay(
        games=sum(map(len, histories.values())),
        pure=found.total(),
        expected=expected,
        p_value=(1 + int((by_chance >= found.total()).sum())) / (1 + DRAWS),
        tables=len(endings),
        settled=sum(len(ending) == 1 and None not in ending for ending in endings),
        commonest=max(found, key=found.__getitem__, default=()),
    )
