"""``wurmeln tournament``: seeded races between bots."""

from typing import TYPE_CHECKING, Any

import click

from wurmeln_theory._support.files import real_path
from wurmeln_theory.cli._board_options import board_options
from wurmeln_theory.cli._files import check_outputs, source_files
from wurmeln_theory.cli._options import (
    RulesFor,
    json_option,
    opponents_option,
    print_result,
    rule_options,
    threads_option,
)
from wurmeln_theory.strategies.names import BOTS
from wurmeln_theory.text.commands import cross_play_table

if TYPE_CHECKING:
    from wurmeln_theory.board.layout import Layout

NAMED_BOTS = "\n".join(f"  {entry.usage:22} {entry.about}" for entry in BOTS.values())

EXAMPLES = f"""\b
Bots:
{NAMED_BOTS}
  FILE.py:CLASS          your own class
  With --opponents also: a fitted player's name, group, and reply, which plays against them

\b
Examples:
  wurmeln tournament recommended uniform level-2
  wurmeln tournament recommended mix:0,0,.2,.2,.4,.2 my_bot.py:Sprinter --races 2000 --seed 7
  wurmeln tournament recommended equilibrium finisher uniform --cross-play 3
  wurmeln tournament recommended uniform finisher --board --steering racer --spacing 12
  wurmeln tournament uniform finisher recommended --start 29,32,35
  wurmeln tournament learner level-1 one-turn --evening 5
  wurmeln tournament reply Anna Bruno --opponents friends.json
  wurmeln tournament finisher logit:2 level-2 --races 20 --log simulated.csv
"""


def _distances(context: click.Context, option: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    try:
        return [int(part) for part in text.split(",")]
    except ValueError:
        raise click.BadParameter(f"give whole numbers such as 29,32,35, not {text!r}") from None


@click.command(epilog=EXAMPLES)
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option("--races", type=int, default=10_000, show_default=True, help="How many to play.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same result.")
@click.option(
    "--cross-play",
    type=int,
    metavar="PLAYERS",
    help="Set each bot against a table full of each other one, and mixed tables.",
)
@click.option(
    "--start", metavar="D,D,...", callback=_distances, help="A handicap: each bot's distance at the start."
)
@click.option("--evening", type=int, default=1, metavar="K", help="A bot's memory lasts for K races.")
@opponents_option
@click.option("--log", metavar="FILE", help="Write the races as a game log, CSV or xlsx.")
@click.option("--force", is_flag=True, help="Let --log replace a file.")
@click.option("--board", is_flag=True, help="Race on the 2-D board, where worms bend and block.")
@board_options
@threads_option
@rule_options
@json_option
def tournament(
    bots: tuple[Any, ...],
    races: int,
    seed: int,
    cross_play: int | None,
    start: list[int] | None,
    evening: int,
    opponents: str | None,
    log: str | None,
    force: bool,
    board: bool,
    layout: "Layout | None",
    steering: tuple[str, ...] | None,
    threads: int | None,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Play simulated races between bots, one a seat, and give their win shares."""
    rules = rules_for(len(bots) if cross_play is None else cross_play)
    if (layout or steering) and not board:
        raise click.UsageError("the steering and the sizes apply only with --board")
    if log is not None:
        if board or cross_play is not None:
            raise click.UsageError(
                "--log writes one line-up's races on the track: leave out --board and --cross-play"
            )
        if evening != 1:
            raise click.UsageError("--log writes separate races: leave out --evening")
        check_outputs(log, inputs=[opponents, *source_files(bots)])
        if real_path(log).exists() and not force:
            raise click.UsageError(f"{log} exists, and --log writes to it: add --force to replace it")
    from wurmeln_theory import tournaments as play
    from wurmeln_theory.strategies.fitted import read_opponents

    if opponents is not None:
        bots = read_opponents(opponents).among(bots)
    options: dict[str, Any] = {
        "progress": True,
        "board": layout or board,
        "steering": steering,
        "start": start,
        "evening": evening,
    }
    if cross_play is not None:
        pairs = play.cross_play(bots, rules, races, seed, threads, **options)
        print_result(
            cross_play_table(pairs, races), {"races": races, "pairs": pairs.to_dict("records")}, as_json
        )
        return
    if log is None:
        standings = play.tournament(bots, rules, races, seed, threads, **options)
    else:
        from wurmeln_theory.logs.simulated import logged_tournament
        from wurmeln_theory.logs.writing import write_log

        standings, games = logged_tournament(bots, rules, races, seed, progress=True, start=start)
        write_log(games, log)
    print_result(standings, standings.to_dict(), as_json)
