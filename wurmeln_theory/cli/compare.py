"""``wurmeln compare``: rule options side by side."""

import json
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wurmeln_theory.cli._files import check_outputs, source_files
from wurmeln_theory.cli._options import RulesFor, json_option, players_option, print_json, rule_options
from wurmeln_theory.cli._study_options import check_chart, csv_option, paper_option, simulation_options
from wurmeln_theory.text import compare as text

if TYPE_CHECKING:
    from wurmeln_theory.analysis.compare_table import CompareTable

WIDTH = 110
EXAMPLES = """\b
Variants (join several with commas; with none, all the usual ones are compared):
  fixed-line, x-last, joint-locks, worm-up, shorter, longer,
  OPTION=VALUE, such as players=4, length=20 or line-step=3,
  or a handicap, such as start=29,32,35

\b
Examples:
  wurmeln compare
  wurmeln compare fixed-line x-last,joint-locks --length 20 --chart rules.png
  wurmeln compare start=29,32,35 start=33,35,35
  wurmeln compare worm-up --strategy equilibrium --length 20
"""


@click.command(epilog=EXAMPLES)
@click.argument("variants", nargs=-1, metavar="[VARIANT]...")
@players_option
@click.option(
    "--strategy",
    default="population",
    show_default=True,
    help="What everybody plays: ordinary players, or any bot.",
)
@click.option(
    "--seconds",
    type=float,
    default=10,
    show_default=True,
    help="Of one core, for each table that is solved. A variant that needs more is compared on a shorter race.",
)
@click.option("--estimate", is_flag=True, help="Optimise recommended at full length: a minute a variant.")
@click.option("--chart", type=click.Path(path_type=Path), help="Also draw it, as .png, .svg or .pdf.")
@paper_option
@csv_option
@simulation_options
@rule_options
@json_option
def compare(
    variants: tuple[str, ...],
    players: int,
    strategy: str,
    seconds: float,
    estimate: bool,
    chart: Path | None,
    paper: bool,
    csv: Path | None,
    races: int,
    seed: int,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Set rule options side by side, and say what changes for a player."""
    rules = rules_for(players)
    check_chart(chart)
    check_outputs(chart, csv, inputs=source_files([strategy]))
    from wurmeln_theory.analysis.compare import compare
    from wurmeln_theory.analysis.compare_table import CompareTable
    from wurmeln_theory.logs.writing import write_log

    frame = compare(rules, variants, strategy, races, seed, seconds, estimate, progress=True)
    if csv:
        write_log(frame, csv)
    if chart:
        from wurmeln_theory.charts.compare import draw_comparison
        from wurmeln_theory.charts.style import save

        save(draw_comparison(frame), chart, paper=paper)
    table = CompareTable.of(frame)
    if as_json:
        print_json({"findings": text.changes(table), "rows": json.loads(frame.to_json(orient="records"))})
        return
    click.echo(f"{_laid_out(table)}\n\n{text.changes_heading()}")
    for variant, changes in text.changes(table).items():
        click.echo(
            textwrap.fill(f"{variant}: {changes}", WIDTH, initial_indent="  ", subsequent_indent="    ")
        )
    click.echo()
    for line in text.small_print(table):
        click.echo(textwrap.fill(line, WIDTH))


def _laid_out(table: "CompareTable") -> str:
    """A cell that is no finding has a space in place of the star, so that the digits line up."""
    from tabulate import tabulate

    header = text.header(table)
    rows = []
    for row in table.rows:
        cells = [text.cell_text(cell) + ("" if cell.finding else " ") for cell in row.cells]
        rows.append([text.row_label(row), *cells])
    align = ["left"] + ["right"] * len(header)
    return tabulate(rows, ["", *header], colalign=align, disable_numparse=True, preserve_whitespace=True)
