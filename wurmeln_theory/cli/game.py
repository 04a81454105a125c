"""``wurmeln game``: solve a game of your own."""

from pathlib import Path

import click

from wurmeln_theory.cli._options import json_option, print_json

EXAMPLES = """\b
Examples:
  wurmeln game chicken.nfg               one equilibrium, for any number of players
  wurmeln game matrix.csv                two players, with cells such as "3,2"
  wurmeln game chicken.nfg --all         every extreme equilibrium, for two
  wurmeln game chicken.nfg --all --json
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--all", "every", is_flag=True, help="List every extreme equilibrium (two players).")
@json_option
def game(file: Path, every: bool, as_json: bool) -> None:
    """Solve any game from a Gambit .nfg file or a CSV matrix."""
    from wurmeln_theory.games.enumeration import all_equilibria
    from wurmeln_theory.games.nash import solve_game
    from wurmeln_theory.games.reading import read_game
    from wurmeln_theory.text.games import solved_game

    read = read_game(file)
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
    else:
        click.echo(solved_game(read.title or file.name, read.shape, found, every))
