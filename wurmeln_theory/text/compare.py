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
        "edge": _("edge"),
        "stand-offs": _("stand-offs"),
    }[measure]


def header(table: "CompareTable") -> list[str]:
    return [measure_name(cell.measure) for cell in table.rows[0].cells]


def _figure(measure: str, value: float) -> str:
    if isnan(value):
        return "-"
    return f"{value:.1f}" if measure == "turns" else f"{value:.1%}"


def cell_text(cell: "Cell") -> str:
    figure = _figure(cell.measure, cell.value)
    return f"{figure}*" if cell.finding else figure


def row_label(row: "Row") -> str:
    label = {
        "baseline": _("baseline, length {length}"),
        "variant": "{variant} ({length})" if row.scaled else "{variant}",
        "spread": _("spread, {players} players, length {length}"),
    }[row.kind].format(variant=row.variant, players=row.players, length=row.length)
    return f"{label} ~" if row.estimated else label


def changes_heading() -> str:
    return _("What changes:")


def changes(table: "CompareTable") -> dict[str, str]:
    """For each variant, what changes for a player."""
    return {variant: _changes(cells) for variant, cells in table.findings.items()}


def _changes(cells: "list[Cell] | None") -> str:
    if cells is None:
        return _("too large to solve in the time allowed: allow more seconds, or an estimate")
    if not cells:
        return _("no difference beyond the spread between equilibria")
    return ", ".join(
        f"{measure_name(cell.measure)} {_figure(cell.measure, cell.baseline)} -> {_figure(cell.measure, cell.value)}"
        for cell in cells
    )


def finding(table: "CompareTable") -> str:
    compared = {variant: cells for variant, cells in table.findings.items() if cells is not None}
    unchanged = [variant for variant, cells in compared.items() if not cells]
    if not unchanged:
        return _("Every variant here changes play by more than equilibria differ")
    if len(unchanged) == len(compared):
        return _("No variant here changes play by more than equilibria differ")
    return ngettext(
        "Play changes by more than equilibria differ in {changed} of {count} variants; {unchanged} is the exception",
        "Play changes by more than equilibria differ in {changed} of {count} variants; {unchanged} are the exceptions",
        len(unchanged),
    ).format(changed=len(compared) - len(unchanged), count=len(compared), unchanged=listed(unchanged))


def small_print(table: "CompareTable") -> list[str]:
    """What a reader of the table needs to know."""
    lines = [
        _("Baseline: {flags}. Strategy: {strategy}. {races:,} simulated races, seed {seed}.").format(
            flags=table.flags, strategy=table.strategy, races=table.races, seed=table.seed
        ),
        _("* differs by more than the spread (the range of {count} equilibria) plus the 95% margin.").format(
            count=table.equilibria
        ),
        _(
            "Comebacks: races won from behind at half way. Edge: win share against ordinary players, above a fair"
            " one. Stand-offs: races that nobody wins."
        ),
    ]
    if any(row.estimated for row in table.rows):
        lines.append(_("~ rests on an estimate of the strategy, whose error is not in the margin."))
    if table.stand_in:
        lines.append(
            _(
                "Where the strategy stands off, ordinary players race instead, and are compared only with their like."
            )
        )
    if table.shortened:
        lines.append(_("What was too slow to solve is compared on a shorter race, or left out."))
    return lines
