"""A player's mistakes, grouped by kind. The sentences are in `text.coaching`."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from wurmeln_theory.rules import FACES, LONGEST_MOVE, NUMBERS

SLIP = 1e-3  # a bid that costs less is as good as the best
OFTEN_ADVISED = 0.1  # a bid that the advice makes at least this often is no mistake, whatever it costs
SHIFT_SIGNS = {-1: "-", 0: "", 1: "+"}
NUMBER_OF = dict(zip(FACES, NUMBERS, strict=False))  # X has none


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
    made = bids.bid.map(NUMBER_OF).to_numpy(float)  # an X is not a number, and fails every comparison
    best = bids.best.map(NUMBER_OF).to_numpy(float)
    distance = bids.distance.to_numpy()
    finishes = best >= distance
    kinds = {
        Kind.MIXING: bids.advised.to_numpy() >= OFTEN_ADVISED,
        Kind.GAVE_UP: bids.lost.to_numpy(),
        Kind.HIGHER_THAN_NEEDED: finishes & (made > best),
        Kind.SHORT_OF_THE_LINE: finishes & (made < distance),
        Kind.NO_BLOCK: ~finishes & (best >= bids.rival.to_numpy()),
        Kind.MISSED_X_TO_FINISH: np.isnan(best) & (distance <= LONGEST_MOVE),
        Kind.NEEDLESS_X: np.isnan(made),
        Kind.MISSED_X: np.isnan(best),
        Kind.TOO_HIGH: made > best,
    }
    return np.select(list(kinds.values()), list(kinds), Kind.TOO_LOW)


def _costly_bids(bids: pd.DataFrame) -> dict[str, np.ndarray]:
    places = np.flatnonzero(bids.cost.to_numpy() >= SLIP)
    costly = bids.take(places)
    found = {name: costly[name].to_numpy() for name in ("bid", "worth", "best", "cost")}
    return found | {"kind": _bid_kinds(costly), "place": places}


def _costly_options(bids: pd.DataFrame) -> dict[str, np.ndarray]:
    places = np.flatnonzero(bids.x_cost.to_numpy() >= SLIP)
    costly = bids.take(places)
    number = costly.number.to_numpy(int, na_value=0)
    best_number = costly.best_number.to_numpy(int)
    return {
        "bid": _written(number, costly["shift"].to_numpy(int)),
        "worth": costly.x_worth.to_numpy(),
        "best": _written(best_number, costly.best_shift.to_numpy(int)),
        "cost": costly.x_cost.to_numpy(),
        "kind": np.where(number == best_number, Kind.X_SHIFT, Kind.X_NUMBER),
        "place": places,
    }


def _written(numbers: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    pairs = zip(numbers.tolist(), shifts.tolist(), strict=True)
    return np.array([f"X{number or ''}{SHIFT_SIGNS[shift]}" for number, shift in pairs], object)


def slips_of(bids: pd.DataFrame) -> pd.DataFrame:
    """A row for each of the judged `bids` that cost something, and for each such option, the costliest first."""
    costly = _costly_bids(bids)
    options = _costly_options(bids)
    columns = {name: np.concatenate([costly[name], options[name]]) for name in costly}
    slips = bids[["game", "turn", "player", "distance"]].take(columns.pop("place"))
    return slips.assign(**columns).sort_values("cost", ascending=False, kind="stable")


def coaching_of(bids: pd.DataFrame) -> dict[str, Coaching]:
    """The coaching of each player of the judged `bids`."""
    slips = slips_of(bids).reset_index(drop=True)
    costs = slips.cost.to_numpy()
    distances = slips.distance.to_numpy()
    places = slips.groupby(["player", "kind"], observed=True).indices
    mistakes = defaultdict(list)
    for worst in slips.drop_duplicates(["player", "kind"]).itertuples():
        own = places[worst.player, worst.kind]
        mistakes[worst.player].append(
            Mistake(
                Kind(worst.kind), len(own), float(costs[own].sum()), int(distances[own].max()), Slip.of(worst)
            )
        )
    by_player = bids.groupby("player", observed=True).total_cost
    counts = by_player.size().to_dict()
    return {
        name: Coaching(counts[name], cost, tuple(sorted(mistakes[name], key=_urgency)))
        for name, cost in by_player.sum().items()
    }


def _urgency(mistake: Mistake) -> tuple[bool, float]:
    return mistake.kind == Kind.MIXING, -mistake.cost
