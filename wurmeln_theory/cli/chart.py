"""``wurmeln chart``: any chart by name."""

from pathlib import Path

import click

from wurmeln_theory.cli._files import check_outputs, source_files
from wurmeln_theory.cli._options import RulesFor, players_option, rule_options
from wurmeln_theory.cli._study_options import check_chart, csv_option, paper_option, simulation_options
from wurmeln_theory.errors import one_of
from wurmeln_theory.text.commands import wrote

EXAMPLES = """\b
Examples:
  wurmeln chart                                   list the charts
  wurmeln chart win-chances                       writes win-chances.png
  wurmeln chart bid-mix --players 4 --out mix.svg --csv mix.csv
  wurmeln chart kingmakers --strategy equilibrium --out kingmakers.pdf --paper
  wurmeln chart payoff-matrix --game chicken.nfg
"""


@click.command(epilog=EXAMPLES)
@click.argument("name", required=False)
@players_option
@click.option(
    "--strategy", default="recommended", show_default=True, help="Or equilibrium, or any other bot."
)
@click.option(
    "--game",
    type=click.Path(path_type=Path),
    help="An .nfg or .csv game, for payoff-matrix, best-replies or learning-paths.",
)
@click.option(
    "--out", type=click.Path(path_type=Path), help="A .png, .svg or .pdf file.  [default: NAME.png]"
)
@paper_option
@csv_option
@simulation_options
@rule_options
def chart(
    name: str | None,
    players: int,
    strategy: str,
    game: Path | None,
    out: Path | None,
    paper: bool,
    csv: Path | None,
    races: int,
    seed: int,
    rules_for: RulesFor,
) -> None:
    """Draw a chart by name, and print its finding. With no name, list the charts."""
    rules = rules_for(players)
    from wurmeln_theory.analysis.catalogue import OF_ANY_GAME
    from wurmeln_theory.analysis.provenance import source
    from wurmeln_theory.analysis.study import Study
    from wurmeln_theory.charts.catalogue import ANALYSES
    from wurmeln_theory.charts.style import save
    from wurmeln_theory.games.reading import read_game
    from wurmeln_theory.logs.writing import write_log

    if name is None:
        click.echo("\n".join(f"{name:16}{analysis.question}" for name, analysis in ANALYSES.items()))
        return
    one_of("the chart", name, ANALYSES)
    if game:
        one_of("with --game, the chart", name, OF_ANY_GAME)
    out = out or Path(f"{name}.png")
    check_chart(out)
    check_outputs(out, csv, inputs=[game, *source_files([strategy])])
    subject = read_game(game) if game else Study(rules, strategy, races, seed, progress=True)
    analysis = ANALYSES[name]
    frame = analysis.frame(subject)
    save(analysis.chart(frame), out, paper=paper)
    if csv:
        write_log(frame, csv)
    finding, note = analysis.caption(frame)
    click.echo(f"{finding}.")
    click.echo(f"{note} {source(frame)}".strip())
    click.echo(wrote(out, csv))
