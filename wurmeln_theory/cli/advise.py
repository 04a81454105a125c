"""``wurmeln advise``: what each seat should bid."""

import click

from wurmeln_theory.cli._options import (
    RulesFor,
    caution_option,
    json_option,
    opponents_option,
    print_result,
    rule_options,
    settings_for,
)

EXAMPLES = """\b
Examples:
  wurmeln advise 35 35 35                 the opening
  wurmeln advise 12:7 9 15:X --line -1    seat 1 may not bid 7, nor seat 3 X; the line is a step nearer
  wurmeln advise 24cm:7 18cm 12.5         with a ruler; a part of a segment counts as a whole one
  wurmeln advise 6 8 11 9 --explain       why each bid
  wurmeln advise 12 9 15 --bids X,7,5     the bids are revealed: what should the X do?
  wurmeln advise 12 9 15 --seen 7,5,X --seen 6,5,7    learn from the earlier turns
  wurmeln advise 12 9 15 --against finisher --against level-1
  wurmeln advise 12 Anna=9 Bruno=15:X --opponents friends.json
"""


@click.command(epilog=EXAMPLES)
@click.argument("seats", nargs=-1, required=True, metavar="[NAME=]DISTANCE[:LOCK]...")
@click.option("--line", type=int, default=0, help="Steps that the line has been shifted; + is further away.")
@click.option("--details", is_flag=True, help="Add each bid's worth, the equilibrium and the plan for an X.")
@click.option("--explain", is_flag=True, help="As --details, with the case for each bid.")
@click.option("--bounds", is_flag=True, help="Bound what each seat wins in any equilibrium of this turn.")
@click.option("--bids", metavar="FACE,...", help="The revealed bids. Ranks the options of the successful X.")
@click.option(
    "--seen", multiple=True, metavar="FACE,...", help="An earlier turn's bids. Repeat it, oldest first."
)
@click.option(
    "--against", multiple=True, metavar="BOT", help="Once for each seat after the first: reply to these."
)
@opponents_option
@caution_option
@rule_options
@json_option
def advise(
    seats: tuple[str, ...],
    line: int,
    details: bool,
    explain: bool,
    bounds: bool,
    bids: str | None,
    seen: tuple[str, ...],
    against: tuple[str, ...],
    opponents: str | None,
    caution: float | None,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Say what each seat should bid.

    Give one argument a seat: how far it still has to move and, if its 7 or X stood last turn, that face. A bare
    distance is in segments; write centimetres as 24cm. With --opponents, a name says who sits there; a seat without
    one is taken to bid like the whole group.
    """
    from wurmeln_theory.advice.limits import check_state
    from wurmeln_theory.track.state import State

    names = [seat.rpartition("=")[0] for seat in seats]
    places = [seat.rpartition("=")[2] for seat in seats]
    if any(names) and opponents is None:
        raise click.UsageError("a seat with a name needs --opponents FILE")
    if any(names) and against:
        raise click.UsageError("with --against, name the fitted players there, and not in the seats")
    if bids is not None and bounds:
        raise click.UsageError("--bounds is about the turn before the reveal, so it does not go with --bids")
    state = State.parse(places, line)
    rules = rules_for(state.players)
    check_state(state, rules)

    from wurmeln_theory.advice import asking
    from wurmeln_theory.strategies.fitted import read_opponents
    from wurmeln_theory.text import advice_sheet as text

    fitted = None if opponents is None else read_opponents(opponents)
    bots = fitted.among(against) if fitted and against else against
    seating = [fitted[name] if name else fitted.group for name in names] if fitted and not against else []
    settings = settings_for(caution)
    if bids is None:
        turns = [turn.split(",") for turn in seen]
        advice = asking.advise(
            state,
            rules,
            settings,
            explain,
            progress=True,
            opponents=seating,
            bounds=bounds,
            seen=turns,
            against=bots,
            solve=details or explain or bounds or as_json,  # the short answer shows no equilibrium
        )
        print_result(advice.in_detail() if details else advice, advice.to_dict(), as_json)
    elif against:
        from wurmeln_theory.advice.against import Against

        reply = Against(state, bots, rules, progress=True)
        worths = reply.x_choices(bids.split(","))
        options = [option._asdict() | {"win": win} for option, win in worths.items()]
        data = {"exact": reply.exact, "options": options}
        print_result(text.x_choice_against(worths, reply.exact), data, as_json)
    else:
        adviser = asking.adviser_for(state, rules, settings, progress=True, opponents=seating, solve=False)
        choice = adviser.x_choice(state, bids.split(","))
        print_result(text.x_choice(choice), choice.to_dict(), as_json)
