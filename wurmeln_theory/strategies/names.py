"""The bots that have names. To add one, give it an entry in `BOTS`: the API and the commands both read that.

``--help`` lists them, and must answer at once. So each function here imports its strategy only when it is called.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.track.strategy import Strategy


class Request(NamedTuple):
    """What a named bot is made from. `detail` is the text after the colon, as in "logit:2"."""

    spec: str
    detail: str
    rules: Rules
    progress: bool

    def number(self, text: str) -> float:
        try:
            return float(text)
        except ValueError:
            raise WurmelnError(f"in the bot {self.spec!r}, {text!r} is not a number") from None


class Entry(NamedTuple):
    """One named bot."""

    usage: str  # how it is typed
    about: str
    make: Callable[[Request], "Strategy"]
    solves: bool = False  # whether it may have to solve a table first


def _recommended(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.recommended.settings import Settings
    from wurmeln_theory.strategies.recommended.strategy import recommended

    settings = Settings(request.number(request.detail)) if request.detail else Settings()
    strategy = recommended(request.rules, settings, request.progress)
    strategy.name = request.spec
    return strategy


def _learner(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.learner.strategy import Learner
    from wurmeln_theory.strategies.recommended.strategy import recommended

    return Learner(recommended(request.rules, progress=request.progress))


def _equilibrium(request: Request) -> "Strategy":
    from wurmeln_theory.tables.equilibrium import open_table

    return open_table(request.rules, progress=request.progress)


def _maximin(request: Request) -> "Strategy":
    from wurmeln_theory.tables.maximin import maximin_table

    return maximin_table(request.rules, request.progress)


def _table(request: Request) -> "Strategy":
    from wurmeln_theory.tables.catalogue import table_by_name

    return table_by_name(request.detail, request.rules)


def _population(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.population import population

    return population(request.rules)


def _uniform(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.ordinary import uniform

    return uniform(request.rules)


def _finisher(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.ordinary import HIGH, Finisher, Habit

    return Finisher(Habit(request.rules, HIGH))


def _one_turn(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.ordinary import one_turn_equilibrium

    return one_turn_equilibrium(request.rules)


def _level(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.ordinary import level_k_thinker

    if not re.fullmatch(r"\d{1,9}|k", request.detail):
        raise WurmelnError(f"the bot {request.spec!r} needs a level, as in level-2")
    return level_k_thinker(request.rules, 1 if request.detail == "k" else int(request.detail))


def _logit(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.ordinary import logit_thinker

    return logit_thinker(request.rules, request.number(request.detail or "1"))


def _mix(request: Request) -> "Strategy":
    from wurmeln_theory.strategies.ordinary import Habit

    mix = [request.number(chance) for chance in request.detail.split(",")]
    return Habit(request.rules, mix, request.spec)


BOTS = {
    "learner": Entry(
        "learner", _("the advice, which learns the others' habits as it plays"), _learner, solves=True
    ),
    "recommended": Entry("recommended[:CAUTION]", _("the advice"), _recommended, solves=True),
    "equilibrium": Entry("equilibrium", _("the equilibrium table"), _equilibrium, solves=True),
    "maximin": Entry("maximin", _("the best mix for this turn if the others gang up"), _maximin, solves=True),
    "table": Entry("table:NAME", _("a stored table, as `wurmeln tables list` names it"), _table),
    "population": Entry("population", _("our model of an ordinary player"), _population),
    "uniform": Entry("uniform", _("evenly over its legal faces"), _uniform),
    "finisher": Entry("finisher", _("a face that could win now, or else high bids"), _finisher),
    "one-turn": Entry("one-turn", _("the equilibrium of the one-turn game"), _one_turn),
    "level": Entry("level-K", _("a one-turn best reply to the level below; 0 is uniform"), _level),
    "logit": Entry("logit[:PRECISION]", _("the logit equilibrium of the one-turn game"), _logit),
    "mix": Entry("mix:P3,P4,P5,P6,P7,PX", _("a fixed mix"), _mix),
}
