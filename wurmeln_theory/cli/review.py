"""``wurmeln review``: what each bid of some real games cost, and how their players bid."""

import re
from collections.abc import Iterable
from pathlib import Path

import click

from wurmeln_theory.cli._files import check_outputs
from wurmeln_theory.cli._options import RulesFor, json_option, print_json, rule_options
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.text.language import ENGLISH, LANGUAGES

EXAMPLES = """\b
A log is a CSV or xlsx file with a row for each player and turn:
  game,turn,player,bid,number,shift,winner
  1,1,Anna,7,,,Anna
  1,1,Bruno,X,6,0,

\b
Or it has a column for each player. X5+ names 5 and pushes the line away:
  game,turn,Anna,Bruno,winner
  1,1,7,X5+,Anna

\b
A class's bids in the one-turn game need only the columns name and bid, and perhaps round and table.

\b
Examples:
  wurmeln review games.xlsx --blank Anna,Bruno,Dev        a sheet to fill in
  wurmeln review games.xlsx --html review.html
  wurmeln review games.xlsx --save-opponents friends.json   for advise and tournament
  wurmeln review export.csv --columns player=Who,bid=Choice
"""


def _titles(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """Read ``player=NAME,bid=NAME``. A name may hold commas."""
    titles = {}
    for value in values:
        for pair in re.split(r",(?=\s*\w+\s*=)", value):
            column, equals, title = pair.partition("=")
            if not equals:
                raise click.BadParameter(f"write player=NAME,bid=NAME and so on, not {pair!r}")
            titles[column.strip().lower()] = title
    return titles


def _print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(note, err=True)


@click.command(epilog=EXAMPLES)
@click.argument("log")
@click.option(
    "--columns",
    metavar="player=NAME,...",
    multiple=True,
    callback=_titles,
    help="The log's own titles for game, turn, player, bid, number, shift, distance, winner or bot.",
)
@click.option("--html", metavar="FILE", help="Write the review as a page, with a chart of each game.")
@click.option("--bids", metavar="FILE", help="Write every bid with its cost, as CSV or xlsx.")
@click.option("--save-opponents", metavar="FILE", help="Write the fitted players, as JSON.")
@click.option(
    "--blank", metavar="NAME,NAME...", help="Review nothing: make LOG a blank sheet for these players."
)
@click.option("--games", type=int, default=3, show_default=True, help="Games on a blank sheet.")
@click.option("--turns", type=int, default=20, show_default=True, help="Turns a game on a blank sheet.")
@click.option("--lang", type=click.Choice(LANGUAGES), default=ENGLISH, help="The language of a blank sheet.")
@click.option(
    "--one-turn/--races",
    default=None,
    help="Whether the log holds rounds of the one-turn game, or races. By default the file tells.",
)
@click.option(
    "--players", type=int, default=3, show_default=True, help="At a table, for a list without tables."
)
@rule_options
@json_option
def review(
    log: str,
    columns: dict[str, str],
    html: str | None,
    bids: str | None,
    save_opponents: str | None,
    blank: str | None,
    games: int,
    turns: int,
    lang: str,
    one_turn: bool | None,
    players: int,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Review a log of games: what each bid cost, and how to beat these players."""
    rules = rules_for(players)
    if lang != ENGLISH and blank is None:
        raise click.UsageError("--lang is the language of a blank sheet: give --blank too")
    check_outputs(html, bids, save_opponents, inputs=[log])
    from wurmeln_theory.logs.writing import blank_log, write_log

    if blank is not None:
        blank_log(log, blank.split(","), games, turns, lang)
        click.echo(f"Wrote {log}. Fill it in, and review it.", err=True)
        return
    from wurmeln_theory.logs.log import read_log

    try:
        checked = read_log(log, rules, columns, one_turn)
    except WurmelnError as error:
        _print_notes(getattr(error, "__notes__", ()))
        raise
    _print_notes(checked.notes)
    from wurmeln_theory.logs.review import review as review_of

    result = review_of(checked, progress=True)
    if bids is not None:
        write_log(result.bids, bids)
    if save_opponents is not None:
        result.opponents.save(save_opponents)
    if html is not None:
        from wurmeln_theory.report.review import write_review

        write_review(result, html, Path(log).name)
    if as_json:
        print_json(result.to_dict())
    else:
        click.echo(result)
