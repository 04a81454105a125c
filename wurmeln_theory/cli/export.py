"""``wurmeln export``: a whole table as CSV."""

from pathlib import Path

import click

from wurmeln_theory.cli._files import check_outputs
from wurmeln_theory.cli._options import (
    RulesFor,
    caution_option,
    check_table_options,
    engine_option,
    json_option,
    players_option,
    print_result,
    rule_options,
    settings_for,
    strategy_option,
)
from wurmeln_theory.text.commands import exported

EXAMPLES = """\b
Examples:
  wurmeln export --players 3 --out equilibrium.csv
  wurmeln export --players 4 --length 12 --strategy recommended --out advice.csv
"""


@click.command(epilog=EXAMPLES)
@players_option
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The CSV file to write.")
@strategy_option
@engine_option
@caution_option
@rule_options
@json_option
def export(
    players: int,
    out: Path,
    strategy: str,
    engine: str,
    caution: float | None,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Write a whole table as CSV, with a row for each state and seat."""
    rules = rules_for(players)
    check_table_options(strategy, engine, caution)
    check_outputs(out)
    from wurmeln_theory.strategies.recommended.strategy import open_recommended
    from wurmeln_theory.tables.equilibrium import open_table

    if strategy == "recommended":
        table = open_recommended(rules, settings_for(caution), progress=True)
    else:
        table = open_table(rules, engine, progress=True)
    table.export(out, progress=True)
    rows = len(table) * players
    print_result(
        exported(len(table), rows, out), {"file": str(out), "states": len(table), "rows": rows}, as_json
    )
