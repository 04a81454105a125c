"""``wurmeln turn``: the one-turn game."""

import click

from wurmeln_theory.cli._options import RulesFor, json_option, players_option, print_json, rule_options
from wurmeln_theory.rules import FACES

EXAMPLES = """\b
Examples:
  wurmeln turn --players 3
  wurmeln turn --players 2 --payoff lead --matrix
  wurmeln turn --players 5 --edition worm-up --json
"""


@click.command(epilog=EXAMPLES)
@players_option
@click.option(
    "--payoff",
    type=click.Choice(["advance", "lead"]),
    default="advance",
    show_default=True,
    help="The segments moved, or that less the mean of the others'.",
)
@click.option("--matrix", is_flag=True, help="Print the payoffs too.")
@rule_options
@json_option
def turn(players: int, payoff: str, matrix: bool, rules_for: RulesFor, as_json: bool) -> None:
    """Solve one turn that stands alone: its symmetric equilibrium."""
    rules = rules_for(players)
    from tabulate import tabulate

    from wurmeln_theory.games.nash import symmetric_equilibrium
    from wurmeln_theory.track.one_turn import one_turn_game, over_all_faces

    game = one_turn_game(rules, payoff)
    found = symmetric_equilibrium(game)
    mix, value = over_all_faces(found.mixes[0], game.actions[0]).tolist(), float(found.values[0])
    if as_json:
        print_json({"mix": mix, "value": value, "regret": found.regret})
        return
    worths = dict(zip(game.actions[0], game.action_values(found.mixes)[0], strict=True))
    rows = [
        [face, f"{mix[FACES.index(face)]:.2%}", f"{round(worth, 3) + 0:.3f}"]
        for face, worth in worths.items()
    ]
    click.echo(f"{game if matrix else game.title}\n")
    click.echo(
        tabulate(rows, ["bid", "chance", "worth"], colalign=["left", "right", "right"], disable_numparse=True)
    )
    click.echo(
        f"\nAll {players} players mix like this, and each gets {round(value, 3) + 0:.3f} segments a turn."
    )
    click.echo(f"Regret: {found.regret:.1e}. There may be other equilibria in which the players differ.")
