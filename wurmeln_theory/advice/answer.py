"""The answer to "what should I bid?", as data. `text.advice` puts it into words."""

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from wurmeln_theory.advice.reasons import Reason
from wurmeln_theory.advice.x_plan import XPlan
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.fitted import Opponent
from wurmeln_theory.tables.solving import Workload
from wurmeln_theory.text import advice_sheet as text
from wurmeln_theory.track.state import State

if TYPE_CHECKING:
    from wurmeln_theory.advice.against import ReplyAdvice
    from wurmeln_theory.strategies.learner.reading import Notice

Mix = tuple[float, ...]
Worths = tuple[float | None, ...]  # a win chance for each face, None where it may not be bid

LEVEL = 1e-4  # two players are level if their win chances are this close to a half


@dataclass(frozen=True)
class SeatAdvice:
    """What one seat should do.

    Attributes
    ----------
    win : float
        Its win chance if every seat follows the advice.
    recommended : tuple of float
        The mix to bid from.
    usual : tuple of float
        The recommended strategy's own mix. It differs only where something is known of the others.
    worth : tuple of float or None
        Each bid's worth against ordinary players or, with two players, a perfect one unless the seat is `lost`.
        None for an illegal face.
    cancelled : tuple of float
        The chance that those same opponents cancel each bid.
    lost : bool
        Whether it is one of two players, and cannot win against perfect play.
    against_ordinary : float
        Its win chance if it follows the advice, and the others are ordinary players.
    forecast : float
        Its win chance if all the seats are ordinary players. These add up to 1.
    exploited : float
        Its win chance by the best reply, if the others follow the advice.
    x_plan : XPlan or None
        What to do if its X stands. None if it cannot.
    equilibrium, equilibrium_win, equilibrium_worth : optional
        Its mix, win chance and worths in one equilibrium. None where no table is solved.
    reasons : tuple of Reason, optional
        The case for each legal bid, if that was asked for.
    """

    win: float
    recommended: Mix
    usual: Mix
    worth: Worths
    cancelled: tuple[float, ...]
    lost: bool
    against_ordinary: float
    exploited: float
    forecast: float
    x_plan: XPlan | None
    equilibrium: Mix | None = None
    equilibrium_win: float | None = None
    equilibrium_worth: Worths | None = None
    reasons: tuple[Reason, ...] | None = None

    def to_dict(self) -> dict[str, object]:
        if self.reasons is None:
            return asdict(self)
        reasons = [asdict(why) | {"threat": why.threat} for why in self.reasons]
        return asdict(replace(self, reasons=None)) | {"reasons": reasons}


@dataclass(frozen=True)
class ExactSolve:
    """The command that would make estimated figures exact, and the work that it takes."""

    command: str
    work: Workload


@dataclass(frozen=True)
class SampledError:
    """How far estimated win chances were from the exact ones, in a sample of all the states."""

    mean: float
    rare: float  # the 99th centile
    sample: int


@dataclass(frozen=True)
class Bounds:
    """The equilibria of this turn, given that all play by the equilibrium table in later ones."""

    pure: int
    found: int  # there may be more
    correlated: tuple[tuple[float, float], ...]  # each seat's least and most win chance in any of them


@dataclass(frozen=True)
class Advice:
    """Advice for every seat of one state. It prints as ``wurmeln advise`` does, and shows as tables in a notebook.

    Attributes
    ----------
    rules : Rules
        The rules of the tables that it was read from.
    state : State
        What was asked about.
    exact : bool
        Whether the win chances are exact. If not, they are estimates.
    seats : tuple of SeatAdvice
        For each seat, the `recommended` mix, each bid's `worth`, the `forecast` and more.
    opponents : tuple of Opponent or None
        Who sits in each seat, if the advice is a reply to fitted players. Otherwise it is empty.
    exact_solve : ExactSolve or None
        Where the recommended strategy is estimated, the `command` that solves it and the `work` that this takes.
    equilibrium_command : str or None
        Where no equilibrium is shown, the command that solves its table.
    best_reply_wins : float or None
        Exactly what a perfect player wins from the opening, if the others follow the recommended strategy. None where
        that has not been worked out.
    sampled_error : SampledError or None
        For an estimate that has been measured, the `mean` error of its win chances, the `rare` error (the 99th
        centile) and the size of the `sample`.
    answered_as : State or None
        For a state beyond the tables, the nearest one within them. The figures are that state's.
    bounds : Bounds or None
        If they were asked for: the number of `pure` equilibria, the number `found`, and the `correlated` range.
    habits : tuple of Notice
        If earlier bids were `seen`, what the learner has noticed of each seat. Otherwise it is empty.
    reply : ReplyAdvice or None
        Against named bots: the first seat's best `mix`, its exact `win` chance and each bid's `worth`.

    Examples
    --------
    >>> advice = wt.advise(wt.State((8, 9, 5)), wt.Rules(players=3, length=10))
    >>> round(sum(seat.win for seat in advice.seats), 9)
    1.0
    >>> print(advice)
    Advice for 8 9 5 (exact)
    ...
    >>> wt.advise(wt.State((3, 3)), wt.Rules(players=2, length=10)).is_stand_off
    True
    """

    rules: Rules
    state: State
    exact: bool
    seats: tuple[SeatAdvice, ...]
    opponents: tuple[Opponent | None, ...] = ()
    exact_solve: ExactSolve | None = None
    equilibrium_command: str | None = None
    best_reply_wins: float | None = None
    sampled_error: SampledError | None = None
    answered_as: State | None = None
    bounds: Bounds | None = None
    habits: "tuple[Notice, ...]" = ()
    reply: "ReplyAdvice | None" = None

    @property
    def is_stand_off(self) -> bool:
        """Whether there are two players, and each can hold the other level for ever."""
        return self.rules.players == 2 and abs(self.seats[0].win - 0.5) < LEVEL

    @property
    def exploitability(self) -> float:
        """The most that one seat gains by the best reply, if the others follow the advice."""
        return max(0.0, *(seat.exploited - seat.win for seat in self.seats))

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences that say what play the figures assume, and how to get those that are missing."""
        return tuple(text.notes(self))

    def to_dict(self) -> dict[str, object]:
        """Give the advice as plain data.

        Returns
        -------
        dict
            What ``wurmeln advise --json`` prints.
        """
        return asdict(replace(self, seats=())) | {
            "seats": [seat.to_dict() for seat in self.seats],
            "is_stand_off": self.is_stand_off,
            "exploitability": self.exploitability,
            "notes": self.notes,
        }

    def in_detail(self) -> str:
        """Give every figure, each with the play that it assumes.

        Returns
        -------
        str
            What ``wurmeln advise --details`` prints.
        """
        return text.as_text(self, details=True)

    def __str__(self) -> str:
        return text.as_text(self)

    def _repr_html_(self) -> str:
        return text.as_html(self)
