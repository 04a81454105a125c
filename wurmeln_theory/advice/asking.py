"""Asking for advice in one state. It comes from whatever is solved, or can be had at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wurmeln_theory.advice.adviser import Adviser, Seen
from wurmeln_theory.advice.answer import Advice
from wurmeln_theory.advice.limits import check_state
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.fitted import Seating
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.strategy import reaching, recommended_method
from wurmeln_theory.tables.budget import is_quick, table_within
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.track.state import State, States

if TYPE_CHECKING:
    from wurmeln_theory.strategies.registry import BotSpec


def adviser_for(
    state: State,
    rules: Rules,
    settings: Settings = DEFAULTS,
    progress: bool = False,
    opponents: Seating = (),
    solve: bool = True,
) -> Adviser:
    """An adviser that reaches `state`. Where the whole race is slow to solve, a shorter stored table may serve."""
    check_state(state, rules)
    whole_race = reaching(rules, States.of(state), settings)
    just_enough = replace(
        rules, length=min(States.of(state).with_line_within(rules).length(rules), whole_race.length)
    )
    whole, short = (recommended_method(each, settings) for each in (whole_race, just_enough))
    if not is_quick(whole) and short.kind == whole.kind:
        for method in (EquilibriumMethod(just_enough), short):
            if table_within(method, seconds=0):
                return Adviser(just_enough, settings, progress, solve=False, opponents=opponents)
    return Adviser(whole_race, settings, progress, solve, opponents)


def advise(
    state: State,
    rules: Rules | None = None,
    settings: Settings = DEFAULTS,
    explain: bool = False,
    progress: bool = False,
    opponents: Seating = (),
    bounds: bool = False,
    seen: Seen = (),
    against: "Sequence[BotSpec]" = (),
    solve: bool = True,
) -> Advice:
    """Say what each seat should bid, with the equilibrium beside it where a table is solved.

    A small table that it needs is solved now. For many states, an `Adviser` is quicker.

    Parameters
    ----------
    state : State
        Each worm's distance and lock, and where the line is. A distance is at most 50 segments or, in a longer
        race, as far as the line can be from the start.
    rules : Rules, optional
        By default the standard rules for that many players.
    settings : Settings, optional
        How the recommended strategy is made.
    explain : bool, default False
        Whether each seat also gets the `reasons` for each bid.
    progress : bool, default False
        Whether a solve shows a progress bar.
    opponents : sequence of Opponent or None, optional
        Who sits in each seat: a fitted player, or None for an ordinary one. Each seat's advice is then a reply to
        those in the other seats. It looks one turn ahead, so its win chances are estimates.
    bounds : bool, default False
        Whether to bound this turn's equilibria. It needs the equilibrium table.
    seen : sequence of sequence, optional
        Each seat's bid in each earlier turn, oldest first, such as ``[(7, 5, "X"), (6, 5, 7)]``. The mixes are then
        the learner's, and the win chances estimates.
    against : sequence of bots, optional
        One for each seat after the first. The first seat's mix is then the exact best `reply` to them.
    solve : bool, default True
        Whether to solve a small equilibrium table too. If not, the equilibrium is given only where it is stored.

    Returns
    -------
    Advice

    Examples
    --------
    The first seat may not bid 7, so that face has no worth and no share of the mix:

    >>> rules = wt.Rules(players=3, length=10)
    >>> state = wt.State((8, 9, 5), locks=("7", None, None))
    >>> first = wt.advise(state, rules).seats[0]
    >>> first.recommended[wt.FACES.index("7")], first.worth[wt.FACES.index("7")]
    (0.0, None)

    Anna always bids 5. From the last seat that would finish, so the others have to cancel it:

    >>> shares = {"population": 0, "habit": 1, "logit": 0, "level_k": 0, "recommended": 0}
    >>> anna = wt.Opponent("Anna", 40, shares, habit=(0, 0, 1, 0, 0, 0), precision=1, level=1, noise=0)
    >>> advice = wt.advise(state, rules, explain=True, opponents=[None, None, anna])
    >>> (five,) = [reason for reason in advice.seats[0].reasons if reason.bid == "5"]
    >>> five.blocks.seat, five.blocks.finishes, advice.exact
    (2, True, False)
    """
    rules = rules or Rules(state.players)
    if against and (len(seen) or opponents):
        raise WurmelnError(
            "a best reply takes the bots as known, so it does not go with bids seen or opponents"
        )
    adviser = adviser_for(state, rules, settings, progress, opponents, solve)
    advice = adviser.advise(state, explain, bounds, seen)
    if not against:
        return advice
    from wurmeln_theory.advice.against import Against  # it loads every kind of bot

    reply = Against(state, against, rules, progress).advise()
    first, *others = advice.seats
    return replace(advice, seats=(replace(first, recommended=reply.mix), *others), reply=reply)
