"""Advice for one state, from whatever is solved or can be had at once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wurmeln_theory.advice.answer import Advice, SeatAdvice, Worths
from wurmeln_theory.advice.reasons import reasons, x_plan
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_LENGTH, NOBODY, Option, Rules, parse_face
from wurmeln_theory.strategies.population import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.methods import advising
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.strategies.reply import Informed, Seating, seating_note
from wurmeln_theory.tables.budget import UNASKED_SECONDS, is_quick, table_within
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import workload
from wurmeln_theory.track.moves import turn_options
from wurmeln_theory.track.state import State, States


class Adviser:
    """Answers for any state up to the length of `rules`. Keep one to answer many states quickly.

    Small tables are solved when it is made; with `solve` off, the equilibrium is shown only if it is stored.
    With `opponents`, a fitted one or None for each seat, the advice is a reply to them.
    """

    def __init__(
        self,
        rules: Rules,
        settings: Settings = DEFAULTS,
        progress: bool = False,
        solve: bool = True,
        opponents: Seating = (),
    ):
        self.rules, self.strategy = rules, recommended(rules, settings, progress)
        if opponents:
            self.strategy = Informed(self.strategy, opponents)
        self.opponents, self.exact = opponents, self.strategy.exact and not opponents
        self.theory = EquilibriumMethod(rules)
        small = solve and (rules.players <= 3 or is_quick(self.theory))
        self.table = table_within(self.theory, UNASKED_SECONDS if small else 0, progress)

    def advise(self, state: State, explain: bool = False) -> Advice:
        """With `explain`, each seat also gets the `reasons` for each bid."""
        states = States.of(state).check(self.rules)
        outlook = self.strategy.outlook(states)
        legal = states.legal(self.rules)[0]
        seats = [
            SeatAdvice(
                win=float(outlook.wins[0, seat]),
                recommended=tuple(outlook.mixes[0, seat].tolist()),
                worth=_where_legal(outlook.worth[0, seat], legal[seat]),
                against_ordinary=float(outlook.ordinary[0, seat]),
                exploited=float(outlook.exploited[0, seat]),
                x_plan=x_plan(self.strategy, states, outlook.expected[0], seat),
                reasons=reasons(outlook.games, outlook.expected[0], seat) if explain else None,
            )
            for seat in range(state.players)
        ]
        if self.table:
            mixes = self.table.mixes(states)
            values = self.table.chances(states)[0]
            worth = self.table.games(states).appraise(mixes).worth[0]
            for seat in range(state.players):
                seats[seat] = replace(
                    seats[seat],
                    equilibrium=tuple(mixes[0, seat].tolist()),
                    equilibrium_win=float(values[seat]),
                    equilibrium_worth=_where_legal(worth[seat], legal[seat]),
                )
        return Advice(self.rules, state, self.exact, tuple(seats), tuple(self._notes(seats)))

    def x_choices(self, state: State, bids: Sequence[object]) -> dict[Option, float]:
        """The options of the X that stands among `bids`, best first, with its win chance after each."""
        options = turn_options(self.rules, state, bids)
        seat = self.rules.reveal([parse_face(bid) for bid in bids]).x_seat
        if seat == NOBODY:
            raise WurmelnError("no X stands among these bids, so there is nothing to choose")
        wins = {
            option: float(
                self.strategy.prospects(States.of(after))[0, seat]
                if isinstance(after, State)
                else after == seat
            )
            for option, after in options.items()
        }
        return dict(sorted(wins.items(), key=lambda item: (-item[1], -item[0].number, abs(item[0].shift))))

    def _notes(self, seats: list[SeatAdvice]) -> list[str]:
        if self.rules.players == 2:
            notes = [
                "Wins and worths assume a perfect opponent. Among safe bids, the mix takes those that punish mistakes."
            ]
            if abs(seats[0].win - 0.5) < 1e-4:
                notes.append(
                    "This is a stand-off: each player can hold the other level, if need be by matching bids for ever."
                    " The first to leave the safe bids loses; if neither does, the win is counted as shared."
                )
        else:
            gain = max(seat.exploited - seat.win for seat in seats)
            notes = [
                "Wins assume that all follow this advice. A bid's worth is the win chance against ordinary opponents.",
                "The mix also holds bids that keep a rival from reading it. Its exploitability: a perfect player who"
                f" knew that the others follow it would gain up to {100 * gain:.0f} points.",
            ]
            if self.table:
                notes.append(
                    "The equilibrium is one of many, and holds only if the others play that same one."
                )
        if self.opponents:
            notes.append(seating_note(self.opponents))
        if not self.strategy.exact:
            method = self.strategy.method
            notes.append(
                f"These figures are estimates. For exact ones, run `{method.command}` ({workload(method)})."
            )
        if not self.table:
            notes.append(f"To see an equilibrium too, run `{self.theory.command}`.")
        return notes


def _where_legal(worth: np.ndarray, legal: np.ndarray) -> Worths:
    return tuple(
        chance if allowed else None for chance, allowed in zip(worth.clip(0, 1).tolist(), legal, strict=True)
    )


def adviser_for(
    state: State,
    rules: Rules | None = None,
    settings: Settings = DEFAULTS,
    progress: bool = False,
    opponents: Seating = (),
) -> Adviser:
    """An adviser that reaches `state`. Where the full tables are large, a shorter stored one serves if it can."""
    rules = rules or Rules(state.players)
    needed = States.of(state).check(rules).length(rules)
    if needed > MAX_LENGTH:
        raise WurmelnError(f"a distance must be at most {MAX_LENGTH:,}, not {needed:,}")
    full, short = replace(rules, length=max(needed, rules.length)), replace(rules, length=needed)
    stored = (
        workload(method).seconds == 0 for method in (EquilibriumMethod(short), advising(short, settings))
    )
    if not is_quick(advising(full, settings)) and any(stored):
        return Adviser(short, settings, progress, solve=False, opponents=opponents)
    return Adviser(full, settings, progress, opponents=opponents)


def advise(
    state: State,
    rules: Rules | None = None,
    settings: Settings = DEFAULTS,
    explain: bool = False,
    progress: bool = False,
    opponents: Seating = (),
) -> Advice:
    """What each seat should bid in `state`, with the equilibrium beside it where a table is solved."""
    return adviser_for(state, rules, settings, progress, opponents).advise(state, explain)
