"""``wurmeln review``: what each bid of some real games cost, and how their players bid."""

from pathlib import Path

import click

from wurmeln_theory.cli._files import check_outputs
from wurmeln_theory.cli._options import RulesFor, json_option, print_json, rule_options

EXAMPLES = """\b
A log is a CSV or xlsx file with a row for each player and turn:
  game,turn,player,bid,number,shift
  1,1,Anna,7,,
  1,1,Bruno,X,6,0

\b
Examples:
  wurmeln review games.xlsx --blank Anna,Bruno,Dev        a sheet to fill in
  wurmeln review games.xlsx --html review.html
  wurmeln review games.xlsx --save-opponents friends.json   for advise and tournament
"""


@click.command(epilog=EXAMPLES)
@click.argument("log")
@click.option("--html", metavar="FILE", help="Write the review as a page, with a chart of each game.")
@click.option("--bids", metavar="FILE", help="Write every bid with its cost, as CSV or xlsx.")
@click.option("--save-opponents", metavar="FILE", help="Write the fitted players, as JSON.")
@click.option(
    "--blank", metavar="NAME,NAME...", help="Review nothing: make LOG a blank sheet for these players."
)
@click.option("--games", type=int, default=3, show_default=True, help="Games on a blank sheet.")
@click.option("--turns", type=int, default=20, show_default=True, help="Turns a game on a blank sheet.")
@rule_options
@json_option
def review(
    log: str,
    html: str | None,
    bids: str | None,
    save_opponents: str | None,
    blank: str | None,
    games: int,
    turns: int,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Review a log of games: what each bid cost, and how to beat these players."""
    rules = rules_for(3)
    check_outputs(html, bids, save_opponents, inputs=[log])
    from wurmeln_theory.logs.writing import blank_log, write_log

    if blank is not None:
        blank_log(log, blank.split(","), games, turns)
        click.echo(f"Wrote {log}. Fill it in, and review it.", err=True)
        return
    from wurmeln_theory.logs.replay import read_log

    checked = read_log(log, rules)
    for note in checked.notes:
        click.echo(note, err=True)
    from wurmeln_theory.logs.review import Review

    result = Review(checked, progress=True)
    if bids is not None:
        write_log(result.bids, bids)
    if save_opponents is not None:
        result.opponents.save(save_opponents)
    if html is not None:
        from wurmeln_theory.report.review import write_review

        write_review(result, html, Path(log).name)
    print_json(result.to_dict()) if as_json else click.echo(result)
