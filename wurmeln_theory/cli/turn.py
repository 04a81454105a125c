"""``wurmeln turn``: the one-turn game."""

import click

from wurmeln_theory.cli._options import RulesFor, json_option, players_option, print_json, rule_options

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
    from wurmeln_theory.games.nash import symmetric_equilibrium
    from wurmeln_theory.text.games import solved_turn
    from wurmeln_theory.track.one_turn import one_turn_game, over_all_faces

    game = one_turn_game(rules, payoff)
    found = symmetric_equilibrium(game)
    if as_json:
        mix = over_all_faces(found.mixes[0], game.actions[0])
        print_json({"mix": mix.tolist(), "value": float(found.values[0]), "regret": found.regret})
    else:
        click.echo(solved_turn(game, found, matrix))
