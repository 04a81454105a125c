"""What the commands that analyse have in common."""

from pathlib import Path

import click

from wurmeln_theory.cli._options import Command

csv_option = click.option("--csv", type=click.Path(path_type=Path), help="Also write the data to this file.")
paper_option = click.option(
    "--paper", is_flag=True, help="Leave the headline and the small print out of the chart."
)


def simulation_options(command: Command) -> Command:
    races = click.option("--races", type=int, default=10_000, show_default=True, help="How many to simulate.")
    seed = click.option("--seed", type=int, default=0, show_default=True, help="Of the simulated races.")
    return races(seed(command))


def check_chart(chart: Path | None) -> None:
    """Refuse an ending that no chart is saved with, before the work and not after."""
    if chart:
        from wurmeln_theory.charts.style import chart_format

        chart_format(chart)
