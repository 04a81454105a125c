"""``wurmeln game``: solve a game of your own."""

from pathlib import Path

import click

from wurmeln_theory.cli._options import json_option, print_json

EXAMPLES = """\b
Examples:
  wurmeln game chicken.nfg               one equilibrium, for 2 to 5 players
  wurmeln game chicken.nfg --all         every extreme equilibrium, for two
  wurmeln game chicken.nfg --all --json
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", metavar="FILE.nfg", type=click.Path(path_type=Path))
@click.option("--all", "every", is_flag=True, help="List every extreme equilibrium (two players).")
@json_option
def game(file: Path, every: bool, as_json: bool) -> None:
    """Solve any game from a Gambit .nfg file."""
    from tabulate import tabulate

    from wurmeln_theory.games.enumeration import all_equilibria
    from wurmeln_theory.games.nash import solve_game
    from wurmeln_theory.games.nfg import read_nfg

    read = read_nfg(file)
    found = all_equilibria(read) if every else [solve_game(read)]
    if as_json:
        answers = [
            {
                "mixes": [mix.tolist() for mix in one.mixes],
                "values": one.values.tolist(),
                "regret": one.regret,
            }
            for one in found
        ]
        about = {"title": read.title, "players": read.players, "actions": read.actions}
        print_json(about | {"all": every, "equilibria": answers})
        return
    rows = [
        [str(place) if seat == 0 else "", *row]
        for place, one in enumerate(found, 1)
        for seat, row in enumerate(one.rows())
    ]
    if not every:
        summary = "One equilibrium: the game may have others."
    elif len(found) == 1:
        summary = "The game's only equilibrium."
    else:
        summary = f"All {len(found):,} extreme equilibria."
    click.echo(f"{read.title or file.name} ({'x'.join(map(str, read.shape))})\n")
    click.echo(tabulate(rows, ["", "player", "value", "mix (action: chance)"], disable_numparse=True))
    click.echo(f"\n{summary} Largest regret: {max(one.regret for one in found):.2g}")
