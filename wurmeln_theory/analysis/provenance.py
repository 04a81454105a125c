"""Where a frame's figures come from. It is kept in the frame's own columns, so that a saved copy still says."""

from enum import StrEnum
from typing import NamedTuple

import pandas as pd

from wurmeln_theory.rules import Rules
from wurmeln_theory.text import provenance as text

STANDARD = "standard"  # the `options` of rules that change nothing but the length


class Basis(StrEnum):
    """The values of a frame's `basis` column."""

    EXACT = "exact"
    ESTIMATED = "estimated"
    SIMULATED = "simulated"
    FROM_ESTIMATES = "simulated from estimates"

    @classmethod
    def of(cls, simulated: bool, estimated: bool) -> "Basis":
        if simulated:
            return cls.FROM_ESTIMATES if estimated else cls.SIMULATED
        return cls.ESTIMATED if estimated else cls.EXACT

    @property
    def estimated(self) -> bool:
        return self in (Basis.ESTIMATED, Basis.FROM_ESTIMATES)


class Against(StrEnum):
    """Whose play a win chance assumes in the other seats."""

    ORDINARY = "ordinary"
    PEERS = "peers"  # who play the same strategy


class Provenance(NamedTuple):
    """Each field is a column of a marked frame, or has its default where the column is left out."""

    basis: Basis
    players: int
    length: int | None = None  # a normal-form game has none
    options: str = STANDARD
    strategy: str | None = None
    one_of_many: bool = False  # whether the strategy is an equilibrium that is not the only one
    races: int | None = None
    sampled: int | None = None  # the turns of those races that were looked at, if not all
    draws: int | None = None  # the bids that a user's bot was asked for, in each state
    seed: int | None = None
    against: Against | None = None
    stand_in: bool = False  # whether ordinary players ran the races, because the strategy stands off
    counts: tuple[int, int] | None = None  # no column: the fewest and the most `cases` of a row that is shown

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Provenance":
        """Read it from the first row of a marked frame."""
        marks = frame.iloc[0]
        fields = {name: marks[name] for name in cls._fields if name in marks}
        fields["basis"] = Basis(marks.basis)
        if "enough" in frame and "cases" in frame and frame.enough.any():
            shown = frame.cases[frame.enough]
            fields["counts"] = (shown.min(), shown.max())
        return cls(**fields)

    def __str__(self) -> str:
        return text.source(self)


def marked(frame: pd.DataFrame, rules: Rules, basis: Basis, **columns: object) -> pd.DataFrame:
    """`frame`, with the columns of its `Provenance`."""
    options = ", ".join(f"{name}={value}" for name, value in rules.changes.items() if name != "length")
    return frame.reset_index(drop=True).assign(
        basis=basis.value, players=rules.players, length=rules.length, options=options or STANDARD, **columns
    )


def source(frame: pd.DataFrame) -> str:
    """Where the figures of a marked frame come from, in words. A frame without rows has no figures."""
    return "" if frame.empty else str(Provenance.of(frame))
