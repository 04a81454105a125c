"""``wurmeln compare``: rule options side by side."""

import json
import textwrap
from pathlib import Path

import click

from wurmeln_theory.cli._files import check_outputs
from wurmeln_theory.cli._options import RulesFor, json_option, players_option, print_json, rule_options
from wurmeln_theory.cli._study_options import check_chart, csv_option, simulation_options

EXAMPLES = """\b
Variants (join several with commas; with none, all the usual ones are compared):
  fixed-line, x-last, joint-locks, worm-up, shorter, longer,
  or OPTION=VALUE, such as players=4, length=20 or line-step=3

\b
Examples:
  wurmeln compare
  wurmeln compare fixed-line x-last,joint-locks --length 20 --chart rules.png
  wurmeln compare worm-up --players 4 --estimate
"""


@click.command(epilog=EXAMPLES)
@click.argument("variants", nargs=-1, metavar="[VARIANT]...")
@players_option
@click.option(
    "--strategy",
    type=click.Choice(["recommended", "equilibrium"]),
    default="recommended",
    show_default=True,
    help="How everybody plays.",
)
@click.option(
    "--seconds",
    type=float,
    default=10,
    show_default=True,
    help="Of one core, for each table. A variant that needs more is compared on a shorter race.",
)
@click.option("--estimate", is_flag=True, help="Fit estimates in place of shortening: about a minute each.")
@click.option("--chart", type=click.Path(path_type=Path), help="Also draw it, as .png, .svg or .pdf.")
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
    csv: Path | None,
    races: int,
    seed: int,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Set rule options side by side, and say what changes for a player."""
    rules = rules_for(players)
    check_chart(chart)
    check_outputs(chart, csv)
    from tabulate import tabulate

    from wurmeln_theory.analysis.compare import compare
    from wurmeln_theory.logs.writing import write_log
    from wurmeln_theory.text.compare import findings, side_by_side, small_print

    frame = compare(rules, variants, strategy, races, seed, seconds, estimate, progress=True)
    if csv:
        write_log(frame, csv)
    if chart:
        from wurmeln_theory.charts.compare import draw_comparison
        from wurmeln_theory.charts.style import save

        save(draw_comparison(frame), chart)
    if as_json:
        print_json({"findings": findings(frame), "rows": json.loads(frame.to_json(orient="records"))})
        return
    table = side_by_side(frame).drop(columns="variant")
    rows = [
        [label, *(c if c.endswith("*") else f"{c} " for c in cells)] for label, *cells in table.to_numpy()
    ]
    align = ["left"] + ["right"] * (table.shape[1] - 1)
    click.echo(
        tabulate(
            rows, ["", *table.columns[1:]], colalign=align, disable_numparse=True, preserve_whitespace=True
        )
    )
    click.echo("\nWhat changes:")
    for variant, changes in findings(frame).items():
        click.echo(textwrap.fill(f"{variant}: {changes}", 110, initial_indent="  ", subsequent_indent="    "))
    click.echo("\n" + "\n".join(textwrap.fill(line, 110) for line in small_print(frame)))
