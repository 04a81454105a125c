"""The answer to "what should I bid?", as data and as text."""

from dataclasses import asdict, dataclass
from html import escape
from textwrap import fill, indent
from typing import Any

from tabulate import tabulate

from wurmeln_theory.advice.reasons import Reason, XPlan, describe
from wurmeln_theory.rules import FACES, Option, Rules
from wurmeln_theory.track.state import State

Mix = tuple[float, ...]
Worths = tuple[float | None, ...]  # a win chance for each face, None where it may not be bid


def percent(chance: float | None) -> str:
    return "-" if chance is None else f"{chance:.1%}"


@dataclass(frozen=True)
class SeatAdvice:
    """What one seat should do. `Advice.notes` says what play each figure assumes."""

    win: float  # if every seat follows the advice
    recommended: Mix
    worth: Worths
    against_ordinary: float  # if this seat alone follows it
    exploited: float  # what this seat could win by the best reply, if the others follow it
    x_plan: XPlan | None
    equilibrium: Mix | None = None
    equilibrium_win: float | None = None
    equilibrium_worth: Worths | None = None
    reasons: tuple[Reason, ...] | None = None

    def bid_table(self, style: str) -> str:
        rows = {
            "recommended mix": self.recommended,
            "worth of the bid": self.worth,
            "equilibrium mix": self.equilibrium,
            "worth in equilibrium": self.equilibrium_worth,
        }
        legal = [worth is not None for worth in self.worth]
        cells = [
            [
                label,
                *(percent(number if allowed else None) for number, allowed in zip(row, legal, strict=True)),
            ]
            for label, row in rows.items()
            if row
        ]
        return tabulate(cells, ["bid", *FACES], style, colalign=["left"] + ["right"] * len(FACES))

    def reason_table(self, style: str) -> str:
        cells = [
            [why.bid, *map(percent, (why.cancelled, why.if_stands, why.if_falls)), why.threat or "-"]
            for why in self.reasons or ()
        ]
        headers = ["bid", "cancelled", "win if it stands", "if it falls", "threat that it answers"]
        return tabulate(cells, headers, style, colalign=["left", "right", "right", "right", "left"])

    def x_lines(self) -> list[str]:
        if not self.x_plan:
            return []
        cases = self.x_plan.cases if self.reasons else self.x_plan.cases[:1]
        return [
            f"If X stands, {self.x_plan}.",
            *(f"Against {', '.join(c.others)}: {describe(Option(c.number, c.shift))}." for c in cases),
        ]


@dataclass(frozen=True)
class Advice:
    """Advice for every seat of one state. Unless it is `exact`, it estimates the recommended strategy's table."""

    rules: Rules
    state: State
    exact: bool
    seats: tuple[SeatAdvice, ...]
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def _title(self) -> str:
        return f"Advice for {self.state} ({'exact' if self.exact else 'an estimate'})"

    def _heading(self, seat: int) -> str:
        advice, lock = self.seats[seat], self.state.locks[seat]
        theory = "" if advice.equilibrium is None else f", {percent(advice.equilibrium_win)} in equilibrium"
        return (
            f"Seat {seat + 1}, {self.state.distances[seat]} to go{f', {lock} locked' if lock else ''}:"
            f" wins {percent(advice.win)} ({percent(advice.against_ordinary)} against ordinary opponents{theory})"
        )

    def __str__(self) -> str:
        parts = [self._title()]
        for seat, advice in enumerate(self.seats):
            why = ["", advice.reason_table("plain"), ""] if advice.reasons else []
            body = "\n".join([advice.bid_table("plain"), *why, *advice.x_lines()])
            parts.append(f"{self._heading(seat)}\n{indent(body.rstrip(), '  ')}")
        return "\n\n".join([*parts, "\n".join(fill(note, 100) for note in self.notes)])

    def _repr_html_(self) -> str:
        parts = [f"<h4>{self._title()}</h4>"]
        for seat, advice in enumerate(self.seats):
            parts += [f"<p><b>{self._heading(seat)}</b></p>", advice.bid_table("html")]
            parts += [
                advice.reason_table("html") if advice.reasons else "",
                f"<p>{' '.join(advice.x_lines())}</p>",
            ]
        return "".join([*parts, f"<p><small>{escape(' '.join(self.notes))}</small></p>"])
