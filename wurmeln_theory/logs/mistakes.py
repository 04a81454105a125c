"""A player's mistakes, grouped by kind. The sentences are in `text.coaching`."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from wurmeln_theory.logs.costs import judged_log
from wurmeln_theory.logs.log import Log
from wurmeln_theory.rules import LONGEST_MOVE
from wurmeln_theory.strategies.recommended.strategy import Recommended

SLIP = 1e-3  # a bid that costs less is as good as the best
OFTEN_ADVISED = 0.1  # a bid that the advice makes at least this often is no mistake, whatever it costs
SHIFT_SIGNS = {-1: "-", 0: "", 1: "+"}
SLIP_COLUMNS = ["game", "turn", "player", "distance", "bid", "worth", "best", "cost", "kind"]


class Kind(StrEnum):
    """What went wrong. A bid is of the first kind that fits it."""

    MIXING = auto()  # nothing: the advice makes this bid too, so as not to be read
    GAVE_UP = auto()  # in a duel that perfect play has won, another bid left more room for a mistake
    HIGHER_THAN_NEEDED = auto()  # a lower number reaches the line too
    SHORT_OF_THE_LINE = auto()  # the best number reaches the line, and this one does not
    NO_BLOCK = auto()  # the best number is one that a rival could finish with
    MISSED_X_TO_FINISH = auto()  # within one move of the line
    NEEDLESS_X = auto()
    MISSED_X = auto()
    TOO_HIGH = auto()
    TOO_LOW = auto()
    X_NUMBER = auto()  # these two are of an X's option, not of a bid
    X_SHIFT = auto()


@dataclass(frozen=True)
class Slip:
    """One bid, or one option of an X, that cost something. An option is written as in a log: ``X5+``."""

    game: str
    turn: int
    distance: int
    bid: str
    best: str
    worth: float
    cost: float
    is_option: bool

    @classmethod
    def of(cls, row: "pd.Series") -> "Slip":
        """From a row of `slips_of`."""
        is_option = row.kind in (Kind.X_NUMBER, Kind.X_SHIFT)
        place = (row.game, int(row.turn), int(row.distance))
        return cls(*place, row.bid, row.best, float(row.worth), float(row.cost), is_option)


@dataclass(frozen=True)
class Mistake:
    """All of a player's slips of one `kind`: their `count`, their `cost` in all, and the `worst`."""

    kind: Kind
    count: int
    cost: float
    furthest: int  # the longest distance at which it happened
    worst: Slip


@dataclass(frozen=True)
class Coaching:
    """What one player's `bids` and X's options `cost` in all, and the `mistakes`, costliest first.

    The price of mixing is no mistake, and comes last.
    """

    bids: int
    cost: float
    mistakes: tuple[Mistake, ...]

    @property
    def mean_cost(self) -> float:
        return self.cost / self.bids

    @property
    def costliest(self) -> Mistake | None:
        """The first thing to change, if there is any."""
        return next((mistake for mistake in self.mistakes if mistake.kind != Kind.MIXING), None)


def _bid_kinds(bids: pd.DataFrame) -> np.ndarray:
    made = pd.to_numeric(bids.bid, errors="coerce")  # an X is not a number, and fails every comparison
    best = pd.to_numeric(bids.best, errors="coerce")
    finishes = best >= bids.distance
    kinds = {
        Kind.MIXING: bids.advised >= OFTEN_ADVISED,
        Kind.GAVE_UP: bids.lost,
        Kind.HIGHER_THAN_NEEDED: finishes & (made > best),
        Kind.SHORT_OF_THE_LINE: finishes & (made < bids.distance),
        Kind.NO_BLOCK: ~finishes & (best >= bids.rival),
        Kind.MISSED_X_TO_FINISH: best.isna() & (bids.distance <= LONGEST_MOVE),
        Kind.NEEDLESS_X: made.isna(),
        Kind.MISSED_X: best.isna(),
        Kind.TOO_HIGH: made > best,
    }
    return np.select(list(kinds.values()), list(kinds), Kind.TOO_LOW)


def _written(numbers: pd.Series, shifts: pd.Series) -> list[str]:
    pairs = zip(numbers.fillna(0), shifts, strict=True)
    return [f"X{number or ''}{SHIFT_SIGNS[shift]}" for number, shift in pairs]


def slips_of(bids: pd.DataFrame) -> pd.DataFrame:
    """A row for each of the judged `bids` that cost something, and for each such option, the costliest first."""
    costly = bids[bids.cost >= SLIP]
    chosen = bids[bids.x_cost >= SLIP]
    options = chosen.assign(
        bid=_written(chosen.number, chosen["shift"]),
        best=_written(chosen.best_number, chosen.best_shift),
        worth=chosen.x_worth,
        cost=chosen.x_cost,
        kind=np.where(chosen.number.fillna(0) == chosen.best_number, Kind.X_SHIFT, Kind.X_NUMBER),
    )
    parts = [costly.assign(kind=_bid_kinds(costly)), options]
    texts = dict.fromkeys(["bid", "best", "kind"], object)
    slips = pd.concat([part[SLIP_COLUMNS].astype(texts) for part in parts])
    return slips.sort_values("cost", ascending=False, kind="stable")


def coaching_of(bids: pd.DataFrame) -> dict[str, Coaching]:
    """The coaching of each player of the judged `bids`."""
    slips = slips_of(bids).reset_index(drop=True)
    by_kind = slips.groupby(["player", "kind"], observed=True)
    worst = slips.assign(
        cases=by_kind.cost.transform("size"),
        total=by_kind.cost.transform("sum"),
        furthest=by_kind.distance.transform("max"),
        mixing=slips.kind == Kind.MIXING,
    ).drop_duplicates(["player", "kind"])
    mistakes: dict[str, list[Mistake]] = {}
    for row in worst.sort_values(["mixing", "total"], ascending=[True, False]).itertuples():
        mistake = Mistake(Kind(row.kind), row.cases, row.total, row.furthest, Slip.of(row))
        mistakes.setdefault(row.player, []).append(mistake)
    totals = bids.groupby("player", observed=True).total_cost.agg(["size", "sum"])
    return {
        name: Coaching(count, cost, tuple(mistakes.get(name, ())))
        for name, count, cost in totals.itertuples()
    }


def coach(log: Log, judge: Recommended) -> dict[str, Coaching]:
    """The coaching of each person in a log whose games all have the players and rules of the `judge`."""
    return coaching_of(judged_log(log, lambda _record: judge)[~log.entries.bot])
