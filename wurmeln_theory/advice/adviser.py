"""The adviser: it keeps the tables of one race open, and answers for any state."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from wurmeln_theory.advice.answer import Advice, Bounds, ExactSolve, SampledError, SeatAdvice, Worths
from wurmeln_theory.advice.limits import check_state
from wurmeln_theory.advice.reasons import reasons
from wurmeln_theory.advice.x_choice import XChoice, x_choice
from wurmeln_theory.advice.x_plan import x_plan
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Option, Rules
from wurmeln_theory.strategies.fitted import Seating
from wurmeln_theory.strategies.recommended.outlook import Outlook
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.strategy import recommended, recommended_method
from wurmeln_theory.tables.budget import UNASKED_SECONDS, is_quick, table_within
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import workload
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.drawing import cancel_chances
from wurmeln_theory.track.state import State, States

if TYPE_CHECKING:
    from wurmeln_theory.strategies.learner.reading import Notice

Seen = Sequence[Sequence[int | str]]  # a bid for each seat in each earlier turn, oldest first


class Adviser:
    """Advice for any state up to the length of some rules. Keep one to answer many states quickly.

    Small tables are solved when it is made.

    Parameters
    ----------
    rules : Rules
        The rules of the race.
    settings : Settings, optional
        How the recommended strategy is made.
    progress : bool, default False
        Whether a solve shows a progress bar.
    solve : bool, default True
        Whether to solve a small equilibrium table too. If not, the equilibrium is shown only where it is stored.
    opponents : sequence of Opponent or None, optional
        Who sits in each seat: a fitted player, or None for an ordinary one. The advice is then a reply to them.

    Attributes
    ----------
    rules : Rules
    strategy : Strategy
        The strategy whose mixes are the advice.
    exact : bool
        Whether its win chances are exact. If not, they are estimates.

    Examples
    --------
    >>> adviser = wt.Adviser(wt.Rules(players=3, length=10))
    >>> adviser.advise(wt.State((8, 7, 10))).exact
    True

    The X of the first seat stands, and the 7 beside it is about to finish. One option wins first:

    >>> choices = adviser.x_choices(wt.State((8, 7, 10)), ["X", 7, 3])
    >>> [option for option, worth in choices.items() if worth == 1]
    [Option(number=6, shift=-1)]
    """

    def __init__(
        self,
        rules: Rules,
        settings: Settings = DEFAULTS,
        progress: bool = False,
        solve: bool = True,
        opponents: Seating = (),
    ):
        self.rules = rules
        self._usual = recommended(rules, settings, progress)
        self.strategy = self._usual
        if opponents:
            from wurmeln_theory.strategies.reply import Informed  # plain advice does not wait for the learner

            self.strategy = Informed(self._usual, opponents)
        self.exact = self.strategy.exact and not opponents
        self._settings = settings
        self._opponents = tuple(opponents)
        theory = EquilibriumMethod(rules)
        worth_solving = solve and (rules.players <= 3 or is_quick(theory))
        self._equilibrium = table_within(theory, UNASKED_SECONDS if worth_solving else 0, progress)

    def advise(
        self,
        state: State,
        explain: bool = False,
        bounds: bool = False,
        seen: Seen = (),
        seen_in: Sequence[State] | None = None,
        race_starts: Collection[int] = (),
    ) -> Advice:
        """Say what each seat should bid.

        Parameters
        ----------
        state : State
            Each worm's distance and lock, and where the line is.
        explain : bool, default False
            Whether each seat also gets the `reasons` for each bid.
        bounds : bool, default False
            Whether to bound this turn's equilibria. It needs the equilibrium table.
        seen : sequence of sequence, optional
            Each seat's bid in each earlier turn, oldest first. The mixes are then the learner's.
        seen_in : sequence of State, optional
            The state of each of those turns. By default they are guessed from the bids.
        race_starts : collection of int, optional
            The places in `seen` at which another race began.

        Returns
        -------
        Advice
        """
        check_state(state, self.rules)
        habits: tuple[Notice, ...] = ()
        if len(seen):
            from wurmeln_theory.strategies.learner.reading import read_table

            reading = read_table(self._usual, state, seen, seen_in, self._opponents, race_starts)
            outlook = reading.outlook
            habits = reading.notices
        else:
            outlook = self.strategy.outlook(States.of(state))
        (answered,) = outlook.states
        in_table = list(States.of(state).nearest_within(self.rules)) == [state]
        theory = self._equilibrium if in_table else None
        seats = [self._seat_advice(outlook, seat, explain) for seat in range(state.players)]
        if theory:
            seats = _with_equilibrium(seats, theory, outlook.states)
        measured = self.strategy.measured
        error = SampledError(measured.mean_error, measured.rare_error, measured.sample) if measured else None
        return Advice(
            self.rules,
            state,
            self.exact and answered == state and not habits,
            tuple(seats),
            opponents=self._opponents,
            exact_solve=None if self.strategy.exact else self._exact_solve(),
            equilibrium_command=None if self._equilibrium else EquilibriumMethod(self.rules).command,
            best_reply_wins=self.strategy.best_reply_wins,
            sampled_error=error,
            answered_as=None if answered == state else answered,
            bounds=self._bounds(theory, state) if bounds else None,
            habits=habits,
        )

    def _seat_advice(self, outlook: Outlook, seat: int, explain: bool) -> SeatAdvice:
        lost = bool(outlook.lost[0, seat])
        against_perfect = self.rules.players == 2 and not lost
        games = outlook.games if against_perfect else outlook.games_among_ordinary
        expected = (outlook.expected if against_perfect else outlook.ordinary_mixes)[0]
        steering = self.strategy.prospects if against_perfect else self.strategy.prospects_in("ordinary")
        return SeatAdvice(
            win=float(outlook.wins[0, seat]),
            recommended=tuple(outlook.mixes[0, seat].tolist()),
            usual=tuple(self._usual.mixes(outlook.states)[0, seat].tolist()),
            worth=_where_legal(outlook.worth[0, seat], outlook.states.legal(self.rules)[0, seat]),
            cancelled=tuple(cancel_chances(expected, seat).clip(0, 1).tolist()),
            lost=lost,
            against_ordinary=float(outlook.ordinary[0, seat]),
            exploited=float(outlook.exploited[0, seat]),
            forecast=float(outlook.forecast[0, seat]),
            x_plan=x_plan(self.rules, steering, outlook.states, expected, seat),
            reasons=reasons(games, expected, seat) if explain else None,
        )

    def _bounds(self, theory: Table | None, state: State) -> Bounds:
        from wurmeln_theory.tables.bounds import state_bounds  # it loads SciPy, which is slow

        if self._equilibrium is None:
            command = EquilibriumMethod(self.rules).command
            raise WurmelnError(f"bounds need the equilibrium table: run `{command}`")
        if theory is None:
            raise WurmelnError(f"there are no bounds for {state}, which lies beyond the equilibrium table")
        found = state_bounds(theory, state)
        ranges = tuple((least, most) for least, most in found.correlated.clip(0, 1).tolist())
        return Bounds(found.pure, len(found.found), ranges)

    def x_choices(self, state: State, bids: Sequence[int | str]) -> dict[Option, float]:
        """Rank the options of an X that stands.

        Parameters
        ----------
        state : State
            The state in which the bids were made.
        bids : sequence of int or str
            Each seat's bid, such as ``["X", 7, 3]``.

        Returns
        -------
        dict of Option to float
            Each option's worth to the X, best first. Among equals, a higher number and no shift come first.
        """
        return self.x_choice(state, bids).worths

    def x_choice(self, state: State, bids: Sequence[int | str]) -> XChoice:
        """As `x_choices`, with what the worths assume.

        Parameters
        ----------
        state : State
        bids : sequence of int or str

        Returns
        -------
        XChoice
            The `worths`, whether they are `exact`, and whether they are `against_perfect` play or ordinary players.
        """
        check_state(state, self.rules)
        return x_choice(self.strategy, state, bids)

    def _exact_solve(self) -> ExactSolve:
        method = recommended_method(self.rules, self._settings)
        return ExactSolve(method.command, workload(method))


def _where_legal(worth: np.ndarray, legal: np.ndarray) -> Worths:
    chances = worth.clip(0, 1).tolist()
    return tuple(chance if allowed else None for chance, allowed in zip(chances, legal, strict=True))


def _with_equilibrium(seats: list[SeatAdvice], table: Table, states: States) -> list[SeatAdvice]:
    mixes = table.mixes(states)
    wins = table.chances(states)[0]
    worth = table.games(states).appraise(mixes).worth[0]
    legal = states.legal(table.rules)[0]
    return [
        replace(
            advice,
            equilibrium=tuple(mixes[0, seat].tolist()),
            equilibrium_win=float(wins[seat]),
            equilibrium_worth=_where_legal(worth[seat], legal[seat]),
        )
        for seat, advice in enumerate(seats)
    ]
