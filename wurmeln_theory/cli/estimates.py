"""``wurmeln estimates``: rebuild the estimates that ship with the package."""

import click

from wurmeln_theory.cli._options import threads_option

EXAMPLES = """\b
Examples:
  wurmeln estimates                both of them: about 10 minutes of one core
  wurmeln estimates --players 4

This is for those who change the recommended strategy: it writes into the package's own folder.
Estimates for other rules and settings are fitted when they are first needed.
"""


@click.command(epilog=EXAMPLES)
@click.option("--players", type=click.IntRange(4, 5), help="Rebuild only the one for this many players.")
@threads_option
def estimates(players: int | None, threads: int | None) -> None:
    """Rebuild the shipped estimates for 4 and 5 players."""
    from wurmeln_theory.strategies.recommended.estimate import THOROUGH, rebuild

    for count in [players] if players else THOROUGH:
        path = rebuild(count, threads, progress=True)
        click.echo(f"Wrote {path} ({path.stat().st_size / 1e6:.2f} MB).")
