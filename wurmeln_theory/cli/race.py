"""``wurmeln race``: watch one seeded race on the board."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wurmeln_theory.cli._board_options import board_options
from wurmeln_theory.cli._files import check_outputs, source_files
from wurmeln_theory.cli._options import RulesFor, json_option, print_result, rule_options
from wurmeln_theory.text.commands import how_to_watch, wrote

if TYPE_CHECKING:
    from wurmeln_theory.board.layout import Layout

EXAMPLES = """\b
The bots are those of `wurmeln tournament`. With none, three play as recommended.

\b
Examples:
  wurmeln race --out race.html                  a page that plays the race and lists its turns
  wurmeln race recommended uniform finisher --seed 7 --out race.gif
  wurmeln race uniform uniform --steering racer --steering blocker --spacing 8
"""


@click.command(epilog=EXAMPLES)
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same race.")
@click.option("--out", type=click.Path(path_type=Path), help="Save the animation, as .html or .gif.")
@board_options
@rule_options
@json_option
def race(
    bots: tuple[str, ...],
    seed: int,
    out: Path | None,
    layout: "Layout | None",
    steering: tuple[str, ...] | None,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Replay a simulated race on the 2-D board, with one bot a seat."""
    bots = bots or ("recommended",) * 3
    rules = rules_for(len(bots))
    check_outputs(out, inputs=source_files([*bots, *(steering or ())]))
    from wurmeln_theory.board import replay

    played = replay.race(bots, rules, seed, layout or True, steering, progress=True)
    if out:
        from wurmeln_theory.charts.board import save_race

        save_race(played, out, progress=True)
    print_result(played, played.to_dict(), as_json)
    click.echo(wrote(out) if out else how_to_watch(), err=True)
