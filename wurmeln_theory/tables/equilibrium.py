"""The equilibrium table."""

from collections.abc import Callable
from functools import partial

import numpy as np

from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.tables.compiled_engine import Solved, compiled_equilibria
from wurmeln_theory.tables.solving import require_store, solved_store
from wurmeln_theory.tables.sweep import Columns, Method
from wurmeln_theory.tables.table import Tablebase
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.state_games import StateGames

ENGINES = ("compiled", "nashpy")


class EquilibriumMethod(Method):
    label = "equilibrium"
    columns = ["values", "mixes"]

    def __init__(self, rules: Rules, engine: str = "compiled"):
        super().__init__(rules)
        one_of("engine", engine, ENGINES)
        self.kind = "equilibrium"
        self.engine: Callable[[StateGames], Solved] = compiled_equilibria
        self.seconds_per_state = {2: 2e-6, 3: 25e-6, 4: 85e-6, 5: 400e-6}[rules.players]
        if engine == "nashpy":
            if rules.players != 2:
                raise WurmelnError(
                    f"the nashpy engine solves two-player races only, not {rules.players} players"
                )
            from wurmeln_theory.tables.nashpy_engine import nashpy_equilibria

            self.kind, self.engine, self.flags = "equilibrium-nashpy", nashpy_equilibria, "--engine nashpy"
            self.seconds_per_state, self.parallel = 3e-3, False

    def answer(self, turns: dict[str, StateGames]) -> Columns:
        return self.engine(turns["values"])._asdict()


class Table(Tablebase):
    """One equilibrium of every state of a race. With three or more players there are many others."""

    def turns(self, states: States) -> StateGames:
        """The games that these states make with the stored win chances."""
        return StateGames.of(self.rules, states.check(self.rules), partial(self.look_up, "values"))

    def game(self, state: State) -> NormalFormGame:
        """The state's turn as a normal-form game, paid in win chances."""
        return self.turns(States.of(state)).game(0)

    def decided_share(self) -> float:
        """The share of states in which one seat's win chance is above 0.999."""
        return np.count_nonzero(self.column("values") > 0.999) / len(self)

    def __getitem__(self, state: State) -> Equilibrium:
        """The state's mixes (six numbers a seat) and win chances, with their regret worked out afresh."""
        if not isinstance(state, State):
            raise WurmelnError(f"a table is probed with a State, such as State((12, 9, 15)), not {state!r}")
        states = States.of(state)
        turns, mixes, values = (
            self.turns(states),
            self.look_up("mixes", states),
            self.look_up("values", states),
        )
        regret = np.max(turns.appraise(mixes).best(states.legal(self.rules)) - values, initial=0)
        seats = tuple(f"Seat {seat + 1}" for seat in range(state.players))
        return Equilibrium(tuple(mixes[0]), values[0], regret, seats, (FACES,) * state.players)


def solve(
    rules: Rules, threads: int | None = None, engine: str = "compiled", progress: bool = False
) -> Table:
    """Solve the race and keep the table in the cache. What is stored already is checked and used again."""
    return Table(rules, solved_store(EquilibriumMethod(rules, engine), threads, progress))


def open_table(rules: Rules, engine: str = "compiled", progress: bool = False) -> Table:
    """The stored table. A small one is solved now; one that would take over a minute is an error."""
    return Table(rules, require_store(EquilibriumMethod(rules, engine), progress))
