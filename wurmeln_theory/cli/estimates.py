"""``wurmeln estimates``: rebuild the strategies that ship with the package."""

import click

from wurmeln_theory.cli._options import threads_option
from wurmeln_theory.rules import MAX_PLAYERS

EXAMPLES = """\b
Examples:
  wurmeln estimates                all of them: about two hours of one core
  wurmeln estimates --players 3

This is for those who change the recommended strategy: it writes into the package's own folder.
Strategies for other rules and settings are optimised when they are first needed.
"""


@click.command(epilog=EXAMPLES)
@click.option("--players", type=click.IntRange(3, MAX_PLAYERS), help="Rebuild only for this many players.")
@threads_option
def estimates(players: int | None, threads: int | None) -> None:
    """Optimise the shipped strategies afresh, and measure them."""
    from wurmeln_theory.analysis.caution import rebuild_standard_curve
    from wurmeln_theory.strategies.recommended.rebuilding import first_advice, rebuild

    for count in [players] if players else range(3, MAX_PLAYERS + 1):
        written = rebuild(count, threads, progress=True)
        if count == 3:
            written.append(rebuild_standard_curve(first_advice(), progress=True))
        for path in written:
            click.echo(f"Wrote {path} ({path.stat().st_size / 1e6:.2f} MB).")
