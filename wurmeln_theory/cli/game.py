"""``wurmeln game``: solve a game of your own."""

from pathlib import Path

import click

from wurmeln_theory.cli._options import json_option, print_json
from wurmeln_theory.errors import WurmelnError

EXAMPLES = """\b
Examples:
  wurmeln game chicken.nfg               one equilibrium, for any number of players
  wurmeln game matrix.csv                two players, with cells such as "3,2"
  wurmeln game chicken.nfg --all         every extreme equilibrium, for two
  wurmeln game chicken.nfg --many --correlated --json
  wurmeln game matrix.csv --dominance
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--all", "every", is_flag=True, help="List every extreme equilibrium (two players).")
@click.option("--pure", is_flag=True, help="List every pure equilibrium.")
@click.option("--many", is_flag=True, help="List the equilibria found from many starts. There may be others.")
@click.option("--correlated", is_flag=True, help="Add the range of each player's value over all equilibria.")
@click.option("--dominance", is_flag=True, help="Add the steps of iterated strict dominance.")
@json_option
def game(
    file: Path, every: bool, pure: bool, many: bool, correlated: bool, dominance: bool, as_json: bool
) -> None:
    """Solve any game from a Gambit .nfg file or a CSV matrix."""
    asked = [name for name, given in {"all": every, "pure": pure, "many": many}.items() if given]
    if len(asked) > 1:
        raise WurmelnError("choose one of --all, --pure and --many")
    search = asked[0] if asked else "one"
    from wurmeln_theory.games.correlated import correlated_range
    from wurmeln_theory.games.elimination import iterated_dominance
    from wurmeln_theory.games.enumeration import all_equilibria
    from wurmeln_theory.games.nash import solve_game
    from wurmeln_theory.games.reading import read_game
    from wurmeln_theory.games.search import find_equilibria, pure_equilibria
    from wurmeln_theory.text import games as text

    read = read_game(file)
    answer: dict[str, object] = {"title": read.title, "players": read.players, "actions": read.actions}
    additions = []
    if correlated:
        ranges = correlated_range(read)
        answer["correlated"] = ranges.tolist()
        additions.append(text.correlated_table(read.players, ranges))
    if dominance:
        done = iterated_dominance(read)
        answer["dominance"] = [step._asdict() for step in done.steps]
        additions.append(text.elimination_steps(done))
    if every:
        found = all_equilibria(read)
    elif pure:
        found = pure_equilibria(read)
    else:
        found = find_equilibria(read) if many else [solve_game(read)]

    if as_json:
        equilibria = [
            {
                "mixes": [mix.tolist() for mix in one.mixes],
                "values": one.values.tolist(),
                "regret": one.regret,
            }
            for one in found
        ]
        print_json(answer | {"all": every, "equilibria": equilibria})
    else:
        heading = text.game_heading(read.title or file.name, read.shape)
        click.echo("\n\n".join([heading, text.listed_equilibria(found, search), *additions]))
