"""The equilibrium table."""

from collections.abc import Callable

from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.rules import Rules
from wurmeln_theory.tables.budget import require_table
from wurmeln_theory.tables.compiled_engine import Solved, compiled_equilibria
from wurmeln_theory.tables.solving import solve_into_cache
from wurmeln_theory.tables.sweep import Columns, Games, Method
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.state_games import StateGames

ENGINES = ("compiled", "nashpy")


class EquilibriumMethod(Method):
    """Solve each state's game for one equilibrium. Together they are a Markov perfect equilibrium of the race."""

    kind = "equilibrium"
    name = "equilibrium"
    columns = ["prospects", "mixes"]

    def __init__(self, rules: Rules, engine: str = "compiled"):
        super().__init__(rules)
        one_of("engine", engine, ENGINES)
        self.engine: Callable[[StateGames], Solved] = compiled_equilibria
        self.seconds_per_state = {2: 2e-6, 3: 20e-6, 4: 65e-6, 5: 240e-6}[rules.players]
        if engine == "nashpy":
            self._use_nashpy()

    def _use_nashpy(self) -> None:
        if self.rules.players != 2:
            raise WurmelnError(
                f"the nashpy engine solves two-player races only, not {self.rules.players} players"
            )
        from wurmeln_theory.tables.nashpy_engine import nashpy_equilibria

        self.kind = "equilibrium-nashpy"
        self.engine = nashpy_equilibria
        self.flags = "--engine nashpy"
        self.seconds_per_state = 3e-3
        self.parallel = False

    def answer(self, games: Games) -> Columns:
        solved = self.engine(games["prospects"])
        return {"mixes": solved.mixes, "prospects": solved.values, "regrets": solved.regrets}


def solve(
    rules: Rules, threads: int | None = None, engine: str = "compiled", progress: bool = False
) -> Table:
    """Solve the race for one equilibrium, and keep the table in the cache.

    What is stored already is checked and used again. With three or more players there are many other equilibria.

    Parameters
    ----------
    rules : Rules
    threads : int, optional
        By default, one for each core. The table does not depend on it.
    engine : {"compiled", "nashpy"}, default "compiled"
        What solves each state's game. nashpy takes two players only.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    Table
        Every state has a regret of at most 1e-6.

    Examples
    --------
    >>> table = wt.solve(wt.Rules(players=3, length=10))
    >>> answer = table[wt.State((10, 10, 10))]
    >>> answer.values.round(3).tolist(), answer.regret <= 1e-6
    ([0.333, 0.333, 0.333], True)
    """
    return solve_into_cache(EquilibriumMethod(rules, engine), threads, progress)


def open_table(rules: Rules, engine: str = "compiled", progress: bool = False) -> Table:
    """Open the stored equilibrium table. A small one is solved now, and a large one is an error.

    Parameters
    ----------
    rules : Rules
    engine : {"compiled", "nashpy"}, default "compiled"
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    Table

    Examples
    --------
    >>> len(wt.open_table(wt.Rules(players=2)))
    12943
    """
    return require_table(EquilibriumMethod(rules, engine), progress)
