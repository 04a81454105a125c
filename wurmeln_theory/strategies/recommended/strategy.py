"""The recommended strategy: from its solved table where there is one, and otherwise from an estimate."""

from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.population import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.methods import Advising, advising
from wurmeln_theory.tables.budget import UNASKED_SECONDS, is_quick, passing_table, require_table, table_within
from wurmeln_theory.tables.solving import solve_into_cache
from wurmeln_theory.tables.sweep import Columns, Games, LookUp
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Strategy


class Outlook(NamedTuple):
    """All that the recommended strategy knows of some states. Arrays go by [state, seat], and then by face.

    The *expected* opponents are ordinary players or, with two players, a perfect one.
    """

    mixes: np.ndarray
    worth: np.ndarray  # of each bid, even a locked one, against the expected opponents
    expected: np.ndarray  # how each seat bids as an expected opponent
    games: StateGames  # paid in win chances against the expected opponents
    games_among_peers: StateGames  # paid in `wins`
    wins: np.ndarray  # if all follow the advice. These add up to 1
    ordinary: np.ndarray  # if this seat follows it among ordinary players
    exploited: np.ndarray  # if this seat makes the best reply, and the others follow it


class Recommended(Strategy):
    """What a person should bid. `exact` says whether its win chances are from a solved table, or estimates."""

    knows_chances = True

    def __init__(self, method: Advising, look_up: LookUp, exact: bool):
        super().__init__(method.rules, "recommended")
        self.method = method
        self.look_up = look_up
        self.exact = exact

    def mixes(self, states: States) -> np.ndarray:
        return self.look_up("mixes", states)

    def prospects(self, states: States) -> np.ndarray:
        """Each seat's win chance if it follows the advice against the opponents that the advice expects."""
        return self.look_up("prospects", states)

    def chances(self, states: States) -> np.ndarray:
        return self.look_up("wins", states)

    def outlook(self, states: States) -> Outlook:
        """Look one turn ahead. Memory grows with the states, so pass many of them through `in_batches`."""
        games = self.method.look_ahead(states, self.look_up)
        row = self._row(games)
        expected = self.method.expected_bids(games, row["mixes"])
        return Outlook(
            mixes=row["mixes"],
            worth=games["prospects"].appraise(expected).worth.clip(0, 1),
            expected=expected,
            games=games["prospects"],
            games_among_peers=games["wins"],
            wins=row["wins"] / row["wins"].sum(axis=1, keepdims=True, dtype=float),
            ordinary=row.get("ordinary", row["prospects"]),
            exploited=row.get("exploited", row["wins"]),
        )

    def _row(self, games: Games) -> Columns:
        if self.exact:
            return {name: self.look_up(name, games["wins"].states) for name in self.method.columns}
        return self.method.answer(games)


def solve_recommended(
    rules: Rules, settings: Settings = DEFAULTS, threads: int | None = None, progress: bool = False
) -> Table:
    """Solve the recommended strategy's table, however long it takes, and keep it in the cache."""
    return solve_into_cache(advising(rules, settings), threads, progress)


def open_recommended(rules: Rules, settings: Settings = DEFAULTS, progress: bool = False) -> Table:
    """The stored table. A small one is solved now; one that would take over a minute is an error."""
    return require_table(advising(rules, settings), progress)


def recommended_seconds(rules: Rules, settings: Settings = DEFAULTS) -> float:
    """Roughly what one core takes to make the strategy's exact table."""
    return advising(rules, settings).seconds


def passing_recommended(rules: Rules, settings: Settings = DEFAULTS, progress: bool = False) -> Recommended:
    """The exact strategy, for an analysis that needs it only for a moment. It stays out of the cache."""
    method = advising(rules, settings)
    return Recommended(method, passing_table(method, progress).look_up, exact=True)


def recommended(
    rules: Rules, settings: Settings = DEFAULTS, progress: bool = False, estimate: bool | None = None
) -> Recommended:
    """The recommended strategy for all states up to the length of `rules`.

    By default it is exact if its table is solved or quick to solve. `estimate` forces one kind or the other.
    """
    method = advising(rules, settings)
    if estimate is None and rules.players > 2:
        patience = UNASKED_SECONDS if rules.players == 3 or is_quick(method) else 0
        estimate = table_within(method, patience, progress) is None
    if estimate:
        from wurmeln_theory.strategies.recommended.estimate import estimate_of

        return Recommended(method, estimate_of(method, progress).look_up, exact=False)
    return Recommended(method, open_recommended(rules, settings, progress).look_up, exact=True)
