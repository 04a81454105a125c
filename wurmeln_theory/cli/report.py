"""``wurmeln report``: how to bid in a whole race."""

from pathlib import Path

import click

from wurmeln_theory.cli._options import RulesFor, json_option, players_option, print_json, rule_options
from wurmeln_theory.report.folder import write_report
from wurmeln_theory.report.summary import FORMATS
from wurmeln_theory.text import first_page as text

EXAMPLES = """\b
Examples:
  wurmeln report --players 3 --out out
  wurmeln report --players 4 --edition worm-up --length 12 --out out --format markdown
"""


@click.command(epilog=EXAMPLES)
@players_option
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder to write it in.")
@click.option(
    "--format",
    type=click.Choice(list(FORMATS)),
    default="html",
    show_default=True,
    help="index.html, or report.md.",
)
@click.option("--races", type=int, help="For each simulated figure.  [default: 10,000; 5,000 from 4 players]")
@click.option("--seed", type=int, default=0, show_default=True, help="Of the simulated races.")
@rule_options
@json_option
def report(
    players: int, out: Path, format: str, races: int | None, seed: int, rules_for: RulesFor, as_json: bool
) -> None:
    """Write a report on how to bid, with a one-page crib sheet, figures and their data."""
    summary = write_report(rules_for(players), out, format, races, seed, progress=True)
    page = out / summary["page"]
    if as_json:
        print_json({**summary, "page": str(page)})
        return
    click.echo(text.summary(summary["recommended"]["share"], summary["crib"]["share"], players, page))
