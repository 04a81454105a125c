"""A comparison of rules in words."""

from math import isnan
from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import listed
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.analysis.compare_table import Cell, CompareTable, Row


def measure_name(measure: str) -> str:
    return {
        "turns": _("turns"),
        "cancelled": _("cancelled"),
        "stalls": _("stalls"),
        "sevens": _("sevens"),
        "Xs": _("Xs"),
        "comebacks": _("comebacks"),
        "kingmaking": _("kingmaking"),
        "skill": _("skill"),
        "edge": _("edge"),
        "stand-offs": _("stand-offs"),
        "first seat": _("first seat"),
    }[measure]


def header(table: "CompareTable") -> list[str]:
    return [measure_name(cell.measure) for cell in table.rows[0].cells]


def _figure(measure: str, value: float) -> str:
    if isnan(value):
        return "-"
    return f"{value:.1f}" if measure == "turns" else f"{value:z.1%}"


def cell_text(cell: "Cell") -> str:
    figure = _figure(cell.measure, cell.value)
    return f"{figure}*" if cell.finding else figure


def row_label(row: "Row") -> str:
    return {
        "baseline": _("baseline, length {length}"),
        "variant": "{variant} ({length})" if row.scaled else "{variant}",
        "spread": _("spread, {players} players, length {length}"),
    }[row.kind].format(variant=row.variant, players=row.players, length=row.length)


def changes_heading() -> str:
    return _("What changes:")


def changes(table: "CompareTable") -> dict[str, str]:
    """For each variant, what changes for a player."""
    return {variant: _changes(cells) for variant, cells in table.findings.items()}


def _changes(cells: "list[Cell] | None") -> str:
    if cells is None:
        return _("too large to solve in the time allowed: allow more seconds, or play another bot")
    if not cells:
        return _("no difference beyond the uncertainty")
    return ", ".join(
        f"{measure_name(cell.measure)} {_figure(cell.measure, cell.baseline)} -> {_figure(cell.measure, cell.value)}"
        for cell in cells
    )


def finding(table: "CompareTable") -> str:
    compared = {variant: cells for variant, cells in table.findings.items() if cells is not None}
    unchanged = [variant for variant, cells in compared.items() if not cells]
    if not unchanged:
        return _("Every variant here clearly changes play")
    if len(unchanged) == len(compared):
        return _("No variant here clearly changes play")
    return ngettext(
        "Play clearly changes in {changed} of {count} variants; {unchanged} is the exception",
        "Play clearly changes in {changed} of {count} variants; {unchanged} are the exceptions",
        len(unchanged),
    ).format(changed=len(compared) - len(unchanged), count=len(compared), unchanged=listed(unchanged))


def small_print(table: "CompareTable") -> list[str]:
    """What a reader of the table needs to know."""
    lines = [
        _("Baseline: {flags}. Everybody plays: {strategy}. {races:,} simulated races, seed {seed}.").format(
            flags=table.flags,
            strategy=_("as an ordinary player") if table.strategy == "population" else table.strategy,
            races=table.races,
            seed=table.seed,
        ),
        _star(table.equilibria),
        _(
            "Comebacks: races won from behind at half way. Kingmaking: races in which a loser's last bid picked the"
            " winner. Skill: how far thinking one turn ahead gets against random bids, from a fair share (0%, all luck)"
            " to every race (100%). Edge: win share at mixed tables, above a fair one."
            " Stand-offs: races that nobody wins."
        ),
    ]
    if any(cell.measure == "first seat" for cell in table.rows[0].cells):
        lines.append(_("First seat: its win share, above a fair one. Skill and edge need a level start."))
    if table.stand_in:
        lines.append(
            _(
                "Where the strategy stands off, ordinary players race instead, and are compared only with their like."
            )
        )
    if table.shortened:
        lines.append(_("What was too slow to solve is compared on a shorter race, or left out."))
    return lines


def _star(equilibria: int) -> str:
    if not equilibria:
        return _("* differs by more than its 95% margin, as up to one figure in twenty does by luck.")
    message = _("* differs by more than the spread (the range of {count} equilibria) plus the 95% margin.")
    return message.format(count=equilibria)
