"""``wurmeln advise``: what each seat should bid."""

import click

from wurmeln_theory.cli._options import (
    RulesFor,
    caution_option,
    json_option,
    opponents_option,
    print_json,
    rule_options,
    settings_for,
)

EXAMPLES = """\b
Examples:
  wurmeln advise 35 35 35                 the opening
  wurmeln advise 12:7 9 15:X --line -1    seat 1 may not bid 7, nor seat 3 X; the line is a step nearer
  wurmeln advise 6 8 11 9 --explain       why each bid
  wurmeln advise 12 9 15 --bids X,7,5     the bids are revealed: what should the X do?
  wurmeln advise 12 Anna=9 Bruno=15:X --opponents friends.json
"""


@click.command(epilog=EXAMPLES)
@click.argument("seats", nargs=-1, required=True, metavar="[NAME=]DISTANCE[:LOCK]...")
@click.option("--line", type=int, default=0, help="Steps that the line has been shifted; + is further away.")
@click.option("--explain", is_flag=True, help="Give the case for each bid.")
@click.option("--bids", metavar="FACE,...", help="The revealed bids. Ranks the options of the successful X.")
@opponents_option
@caution_option
@rule_options
@json_option
def advise(
    seats: tuple[str, ...],
    line: int,
    explain: bool,
    bids: str | None,
    opponents: str | None,
    caution: float | None,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Say what each seat should bid.

    Give one argument a seat: the segments that it still has to move and, if its 7 or X succeeded last turn, that face.
    With --opponents, a name says who sits there; a seat without one is taken to bid like the whole group.
    """
    from wurmeln_theory.track.state import State, States

    names, _, places = zip(*(seat.rpartition("=") for seat in seats), strict=True)
    if any(names) and opponents is None:
        raise click.UsageError("a seat with a name needs --opponents FILE")
    state = State.parse(places, line)
    rules = rules_for(state.players)
    States.of(state).check(rules)
    from wurmeln_theory.advice.adviser import adviser_for
    from wurmeln_theory.advice.reasons import describe
    from wurmeln_theory.strategies.fitted import read_opponents

    fitted = None if opponents is None else read_opponents(opponents)
    seating = [fitted[name] if name else fitted.group for name in names] if fitted else []
    adviser = adviser_for(state, rules, settings_for(caution), progress=True, opponents=seating)
    if bids is None:
        advice = adviser.advise(state, explain)
        print_json(advice.to_dict()) if as_json else click.echo(advice)
        return
    choices, exact = adviser.x_choices(state, bids.split(",")), adviser.exact
    if as_json:
        print_json(
            {"exact": exact, "options": [option._asdict() | {"win": win} for option, win in choices.items()]}
        )
    else:
        foes = "a perfect opponent" if state.players == 2 else "ordinary opponents"
        click.echo(f"The X's {'' if exact else 'estimated '}win chance against {foes}, best option first:")
        click.echo("\n".join(f"{win:7.1%}  {describe(option)}" for option, win in choices.items()))
