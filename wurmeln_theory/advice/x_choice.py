"""The bids are revealed and an X stands: what each of its options is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wurmeln_theory.advice.limits import with_free_line
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import NOBODY, Option, parse_face, plainness
from wurmeln_theory.strategies.recommended.duel import LOST
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.moves import turn_options
from wurmeln_theory.track.state import State, States

DIGITS = 6  # worths that agree this far count as equal
DUEL_DIGITS = 4  # stalls blur a duel's value beyond this


@dataclass(frozen=True)
class XChoice:
    """The options of an X that stands. The opponents are ordinary players unless `against_perfect`."""

    seat: int
    worths: dict[Option, float]  # best first
    against_perfect: bool
    lost: bool  # a duel in which every option loses to perfect play
    estimated: bool  # the strategy's win chances are estimates
    beyond_tables: bool  # the state, or one that follows, is judged by the nearest one in the tables

    @property
    def exact(self) -> bool:
        return not (self.estimated or self.beyond_tables)

    def to_dict(self) -> dict[str, object]:
        return {
            "exact": self.exact,
            "options": [option._asdict() | {"win": win} for option, win in self.worths.items()],
            "against_perfect": self.against_perfect,
            "lost": self.lost,
            "beyond_tables": self.beyond_tables,
        }


def x_choice(strategy: Recommended, state: State, bids: Sequence[int | str]) -> XChoice:
    """Rank the options by worth. Among equals, a higher number and no shift come first.

    A line that is already beyond the reach of the rules shows that this table sets it no limit.
    """
    strayed = abs(state.line) > strategy.rules.line_reach
    rules = with_free_line(strategy.rules) if strayed else strategy.rules
    options = turn_options(rules, state, bids)
    seat = rules.reveal([parse_face(bid) for bid in bids]).x_seat
    if seat == NOBODY:
        raise WurmelnError("no X stands among these bids, so there is nothing to choose")
    following = [after for after in options.values() if isinstance(after, State)]
    states = States.of(state, *following)

    def worths_in(company: str) -> dict[Option, float]:
        chances = dict(zip(states, strategy.look_up(company, states)[:, seat].clip(0, 1), strict=True))
        return {
            option: float(chances[after] if isinstance(after, State) else after == seat)
            for option, after in options.items()
        }

    ordinary = worths_in("ordinary")
    duel = rules.players == 2
    worths = worths_in("wins") if duel else ordinary
    lost = duel and max(worths.values()) < LOST
    if lost:
        worths = ordinary

    def merit(option: Option) -> tuple[float, ...]:
        return (
            round(worths[option], DUEL_DIGITS if duel and not lost else DIGITS),
            round(ordinary[option], DIGITS),
            *plainness(option),
        )

    return XChoice(
        seat=seat,
        worths={option: worths[option] for option in sorted(options, key=merit, reverse=True)},
        against_perfect=duel and not lost,
        lost=lost,
        estimated=not strategy.exact,
        beyond_tables=not np.array_equal(states.nearest_within(strategy.source.rules).cells, states.cells),
    )
