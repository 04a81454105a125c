"""The recommended strategy: with exact win chances where its table is solved, and otherwise with estimates."""

from dataclasses import replace
from functools import partial

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.recommended.duel import SafeInDuel
from wurmeln_theory.strategies.recommended.evaluation import Evaluation
from wurmeln_theory.strategies.recommended.measured import Measured, measured
from wurmeln_theory.strategies.recommended.network.model import Networks
from wurmeln_theory.strategies.recommended.network.rollouts import simulated_chances
from wurmeln_theory.strategies.recommended.origins import TableOrigin, network_origin, origin_of
from wurmeln_theory.strategies.recommended.outlook import Outlook
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.tables.budget import UNASKED_SECONDS, is_quick, passing_table, require_table, table_within
from wurmeln_theory.tables.solving import solve_into_cache
from wurmeln_theory.tables.sweep import Method
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Prospects, Strategy


class Recommended(Strategy):
    """What a person should bid. `exact` says whether its win chances are from a solved table, or estimates.

    It answers for any state. One beyond the length of its rules gets the answer of the nearest state within it.
    """

    knows_chances = True

    def __init__(self, method: Method, source: Table | Networks, measured: Measured | None = None):
        super().__init__(method.rules, "recommended")
        self.method = method
        self.source = source
        self.exact = source.exact
        self.measured = measured  # known only of the networks that ship

    def look_up(self, name: str, states: States) -> np.ndarray:
        """The "mixes", the "prospects", or the win chances in one of the `companies`."""
        return self.source.look_up(name, states.nearest_within(self.source.rules))

    def mixes(self, states: States) -> np.ndarray:
        return self.look_up("mixes", states)

    def prospects(self, states: States) -> np.ndarray:
        """Each seat's win chance against the opponents that the advice expects, as it stood while optimising."""
        return self.look_up("prospects", states)

    def chances(self, states: States) -> np.ndarray:
        if isinstance(self.source, Networks):
            return simulated_chances(self.source, states.nearest_within(self.source.rules))
        return self.look_up("wins", states)

    def rough_chances(self, states: States) -> np.ndarray:
        return self.look_up("wins", states)

    def prospects_in(self, company: str) -> Prospects:
        """For an X that goes by its win chances in one of the `companies`. The usual prospects only come close."""
        return partial(self.look_up, company)

    def outlook(self, states: States) -> Outlook:
        """Look one turn ahead. Memory grows with the states, so pass many of them through `in_batches`."""
        return Outlook(self, states)

    @property
    def best_reply_wins(self) -> float | None:
        """What a perfect player wins from the opening, if the others follow this strategy. Exact, or else None."""
        if not isinstance(self.method, Evaluation):
            return 1 / self.rules.players
        if self.exact:
            return float(self.look_up("exploited", States.of(State.start(self.rules)))[0, 0])
        return self.measured.best_reply_wins(self.rules.length) if self.measured else None


def recommended_method(rules: Rules, settings: Settings = DEFAULTS) -> Method:
    """What fills in the strategy's table."""
    return SafeInDuel(rules) if rules.players == 2 else Evaluation(rules, settings)


def recommended(
    rules: Rules, settings: Settings = DEFAULTS, progress: bool = False, estimate: bool | None = None
) -> Recommended:
    """Get the recommended strategy.

    It is the mix that wins most against ordinary players, among those that nobody can exploit by more than a few
    points. With three or more players that is a local optimum. With two it gives up nothing against perfect play.

    Parameters
    ----------
    rules : Rules
    settings : Settings, optional
        Any but the default, like any but the standard rules, is optimised on first use. That takes about a minute.
    progress : bool, default False
        Whether long work shows a progress bar.
    estimate : bool, optional
        By default the win chances are exact if their table is solved or quick to solve. True asks for the networks,
        whose win chances are estimates. False asks for exact ones, or an error.

    Returns
    -------
    Strategy
        With `.mixes(states)`, `.prospects(states)`, `.chances(states)` and `.exact`.

    Examples
    --------
    >>> strategy = wt.recommended(wt.Rules(players=3, length=10))
    >>> strategy.exact, strategy.chances(wt.States.of(wt.State((10, 10, 10)))).round(2).tolist()[0][0] > 0.3
    (True, True)
    """
    method = recommended_method(rules, settings)
    if not isinstance(method, Evaluation):
        if estimate:
            raise WurmelnError("there is no estimate for two players: their table is quick to solve")
        return Recommended(method, require_table(method, progress))
    table = None
    if estimate is False:
        table = require_table(method, progress)
    elif estimate is None:
        worth_waiting = rules.players == 3 or isinstance(method.origin, TableOrigin) or is_quick(method)
        table = table_within(method, UNASKED_SECONDS if worth_waiting else 0, progress)
    if table is not None:
        return Recommended(method, table)
    origin = network_origin(rules, settings)
    return Recommended(method, origin.networks(progress), measured(origin))


def solve_recommended(
    rules: Rules, settings: Settings = DEFAULTS, threads: int | None = None, progress: bool = False
) -> Table:
    """Store the recommended strategy with its exact win chances, however long that takes.

    Parameters
    ----------
    rules : Rules
    settings : Settings, optional
    threads : int, optional
        By default, one for each core.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    Table
        Its `values` are each seat's win chances against the opponents that the advice expects.

    Examples
    --------
    >>> table = wt.solve_recommended(wt.Rules(players=3, length=10))
    >>> first = table[wt.State((8, 9, 5), locks=("7", None, None))].mixes[0]
    >>> float(first[wt.FACES.index("7")])
    0.0
    """
    return solve_into_cache(recommended_method(rules, settings), threads, progress)


def open_recommended(rules: Rules, settings: Settings = DEFAULTS, progress: bool = False) -> Table:
    """The stored table. A small one is solved now; one that would take over a minute is an error."""
    return require_table(recommended_method(rules, settings), progress)


def recommended_seconds(rules: Rules, settings: Settings = DEFAULTS) -> float:
    """Roughly what one core takes to optimise the strategy, unless it ships, and to make its exact table."""
    method = recommended_method(rules, settings)
    return method.seconds + (method.origin.seconds if isinstance(method, Evaluation) else 0)


def passing_recommended(rules: Rules, settings: Settings = DEFAULTS, progress: bool = False) -> Recommended:
    """The exact strategy, for an analysis that needs it only for a moment. Its table stays out of the cache."""
    method = recommended_method(rules, settings)
    return Recommended(method, passing_table(method, progress))


def reaching(rules: Rules, states: States, settings: Settings = DEFAULTS) -> Rules:
    """`rules`, lengthened towards these states as far as the same strategy goes."""
    needed = states.with_line_within(rules).length(rules)
    if rules.players > 2:
        needed = min(needed, origin_of(rules, settings).rules.length)
    return replace(rules, length=max(rules.length, needed))
