"""The certificate of an equilibrium table, worked out afresh from the numbers as stored."""

from dataclasses import dataclass

import numpy as np

from wurmeln_theory.tables.catalogue import Entry
from wurmeln_theory.tables.exact import OneAgainstTheField
from wurmeln_theory.tables.solving import solve_in_memory
from wurmeln_theory.tables.sweep import Columns, Games, LookUp
from wurmeln_theory.tables.table import Table
from wurmeln_theory.text import tables as text
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.payoffs import fold

MAX_REGRET = 1e-6
MAX_DEVIATION = 1e-4


@dataclass(frozen=True)
class Certificate:
    """The worst case over all states of an equilibrium table.

    Attributes
    ----------
    states : int
    regret : float
        The most that a seat gains by another bid in one state.
    value_error : float
        The most that a stored win chance differs from what the stored mixes give.
    mix_error : float
        The most that a mix is improper, or differs between seats that are alike.
    deviation : float
        The most that a seat gains by the best reply over the whole rest of the race.
    decided : float
        The share of states in which one seat's win chance is above 0.999.

    Examples
    --------
    >>> wt.verify(wt.solve(wt.Rules(players=2))).states
    12943
    """

    states: int
    regret: float
    value_error: float
    mix_error: float
    deviation: float
    decided: float

    @property
    def holds(self) -> bool:
        """Whether the deviation is at most 1e-4, and each other error at most 1e-6."""
        errors = (self.regret, self.value_error, self.mix_error)
        return all(error <= MAX_REGRET for error in errors) and self.deviation <= MAX_DEVIATION

    def rows(self) -> list[tuple[str, str]]:
        """Each check and its result, as text."""
        return text.certificate_rows(self, MAX_REGRET, MAX_DEVIATION)

    def __str__(self) -> str:
        return "\n".join(f"{label:<42}{figure}" for label, figure in self.rows())


class _Audit(OneAgainstTheField):
    """The best reply to a table. On its way it checks each state, and keeps the worst errors of each chunk."""

    def __init__(self, table: Table):
        super().__init__(None, table)
        self.name = "certificate"
        self.errors: list[list[float]] = []

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        stored = fold(self.plan, sequels.results, look_up("field", sequels.states))
        return super().payoffs(sequels, look_up) | {"field": stored}

    def answer(self, games: Games) -> Columns:
        states = games["field"].states
        legal = states.legal(self.rules)
        mixes = self.field.mixes(states).astype(float)
        rows = self.rows(states, games["prospects"].appraise(mixes))
        wins = rows["field"]
        appraisal = games["field"].appraise(mixes)

        twins = np.take_along_axis(mixes, states.first_alike()[:, :, None], axis=1)
        unlike_twin = abs(mixes - twins).sum(axis=2)
        negative_or_illegal = abs(mixes - abs(mixes) * legal).sum(axis=2)
        flaws = abs(mixes.sum(axis=2) - 1) + unlike_twin + negative_or_illegal
        errors = (appraisal.best(legal) - wins, abs(appraisal.win_chances(mixes) - wins), flaws)
        self.errors.append([np.max(error, initial=0) for error in errors])
        return rows


def verify(table: Table, threads: int | None = None, progress: bool = False) -> Certificate:
    """Check every stored byte and every state's regret, and find the exact best reply over the whole race.

    Parameters
    ----------
    table : Table
        An equilibrium table, from `solve`.
    threads : int, optional
        By default, one for each core.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    Certificate

    Examples
    --------
    >>> wt.verify(wt.solve(wt.Rules(players=3, length=10))).holds
    True
    """
    table.column("mixes")
    wins = table.column("prospects")
    audit = _Audit(table)
    gains = solve_in_memory(audit, threads, progress).column("prospects")
    gains -= wins
    regret, value_error, mix_error = np.max(audit.errors, axis=0).tolist()
    return Certificate(len(table), regret, value_error, mix_error, float(gains.max()), table.decided_share())


def verify_entry(entry: Entry, threads: int | None = None, progress: bool = False) -> Certificate | None:
    """Verify a table from the catalogue. One that is no equilibrium has only its checksums, and gives None."""
    table = entry.open()
    for name in table.column_names:
        table.store.column(name, table.store.header.rows)
    return verify(table, threads, progress) if table.is_equilibrium else None
