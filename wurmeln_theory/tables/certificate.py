"""The certificate of an equilibrium table, worked out afresh from the numbers as stored."""

from dataclasses import dataclass

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.tables.catalogue import Entry
from wurmeln_theory.tables.equilibrium import Table
from wurmeln_theory.tables.exact import best_reply
from wurmeln_theory.tables.store import Store
from wurmeln_theory.tables.sweep import Columns, LookUp, Method, sweep
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import TableStrategy

REGRET, DEVIATION = 1e-6, 1e-4


@dataclass(frozen=True)
class Certificate:
    """The worst case over all states of a table. `holds` says whether each is within its limit."""

    states: int
    regret: float  # the most that a seat gains by another bid in one state
    value_error: float  # the most that a stored win chance differs from what the stored mixes give
    mix_error: float  # the most that a mix is improper, or differs between seats that are alike
    deviation: float  # the most that a seat gains by the best reply over the whole rest of the race
    decided: float  # the share of states in which one seat's win chance is above 0.999

    @property
    def holds(self) -> bool:
        return (
            all(error <= REGRET for error in (self.regret, self.value_error, self.mix_error))
            and self.deviation <= DEVIATION
        )

    def rows(self) -> list[tuple[str, str]]:
        return [
            ("states", f"{self.states:,}"),
            ("worst regret", f"{self.regret:.1e} (limit {REGRET:.0e})"),
            ("worst error in a win chance", f"{self.value_error:.1e} (limit {REGRET:.0e})"),
            ("worst flaw in a mix", f"{self.mix_error:.1e} (limit {REGRET:.0e})"),
            ("most that a deviator gains over the race", f"{self.deviation:.1e} (limit {DEVIATION:.0e})"),
            ("states with a win chance above 0.999", f"{self.decided:.1%}"),
            ("certificate", "holds" if self.holds else "FAILS"),
        ]

    def __str__(self) -> str:
        return "\n".join(f"{label:<42}{figure}" for label, figure in self.rows())


class _Audit(Method):
    """A sweep that reads the table, and keeps the worst errors of each chunk in place of any rows."""

    columns = ["values"]

    def __init__(self, table: Table):
        super().__init__(table.rules)
        self.table, self.seconds_per_state = table, 4e-9 * 6**table.rules.players + 2e-6
        self.errors: list[list[float]] = []

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        return super().payoffs(sequels, self.table.look_up)

    def answer(self, turns: dict[str, StateGames]) -> Columns:
        states = turns["values"].states
        mixes, values = (
            self.table.look_up("mixes", states).astype(float),
            self.table.look_up("values", states),
        )
        appraisal, legal, alike = (
            turns["values"].appraise(mixes),
            states.legal(self.rules),
            states.first_alike(),
        )
        twins = np.take_along_axis(mixes, alike[:, :, None], axis=1)
        flaws = abs(mixes.sum(axis=2) - 1) + np.sum(
            abs(mixes - twins) + abs(mixes - abs(mixes) * legal), axis=2
        )
        errors = appraisal.best(legal) - values, abs(appraisal.values(mixes) - values), flaws
        self.errors.append([np.max(error, initial=0) for error in errors])
        return {"values": values}


def verify(table: Table, threads: int | None = None, progress: bool = False) -> Certificate:
    """Check every stored byte and every state's regret, and find the exact best reply over the whole race."""
    table.column("mixes")
    audit, values = _Audit(table), table.column("values")
    with progress_bar(len(table), "regrets", "states", progress) as bar:
        sweep(audit, table.index, table.index.positions(), {}, thread_count(threads), bar.update)
    regret, value_error, mix_error = np.max(audit.errors, axis=0).tolist()
    gains = best_reply(TableStrategy(table, "equilibrium"), threads, progress).values
    gains -= values
    return Certificate(len(table), regret, value_error, mix_error, float(gains.max()), table.decided_share())


def verify_entry(entry: Entry, threads: int | None = None, progress: bool = False) -> Certificate | None:
    """Verify a table from the catalogue. One that is no equilibrium has only its checksums, and gives None."""
    if not (entry.header and entry.rules):
        raise WurmelnError(entry.problem)
    store = Store(entry.header.kind, entry.rules, entry.header.columns).load()
    for name in entry.header.columns:
        store.column(name, entry.header.rows)
    return (
        verify(Table(entry.rules, store), threads, progress)
        if entry.header.kind.startswith("equilibrium")
        else None
    )
