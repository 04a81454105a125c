"""The sentences of the advice, which the page shows too. Any `names` take the place of the seats' numbers."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wurmeln_theory.rules import FACES, SEVEN, Option, X
from wurmeln_theory.text.figures import listed, number, percent, points, share
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.advice.answer import Advice, SeatAdvice
    from wurmeln_theory.advice.reasons import Reason
    from wurmeln_theory.advice.x_choice import XChoice
    from wurmeln_theory.advice.x_plan import XPlan

Names = Sequence[str] | None

RARE = 0.005  # a smaller share of a mix is not mentioned
MIXED = 0.95  # a mix is called one if no bid has this much of it
A_FEW_POINTS = 0.1


def player(seat: int, names: Names = None) -> str:
    return names[seat] if names else _("seat {seat}").format(seat=seat + 1)


def bids_in(mix: Sequence[float]) -> list[str]:
    """The bids of a mix with their chances, the likeliest first."""
    ranked = sorted(zip(FACES, mix, strict=True), key=lambda bid: -bid[1])
    return [f"{face} ({percent(chance)})" for face, chance in ranked if chance > RARE]


def option(choice: Option) -> str:
    """What an X chooses, as an order."""
    naming = {
        0: _("name {number} and leave the line"),
        -1: _("name {number} and pull the line nearer"),
        1: _("name {number} and push the line away"),
    }
    staying = {
        0: _("stay and leave the line"),
        -1: _("stay and pull the line nearer"),
        1: _("stay and push the line away"),
    }
    return naming[choice.shift].format(number=choice.number) if choice.number else staying[choice.shift]


def about_x_choice(choice: "XChoice") -> Iterator[str]:
    if choice.lost:
        yield _(
            "Every option loses to perfect play, so these are the X's win chances against an ordinary player,"
            " who may slip."
        )
    elif choice.against_perfect:
        yield _("These are the X's win chances against a perfect opponent.")
    else:
        yield _("These are the X's win chances if it follows the advice against ordinary players.")
    if choice.beyond_tables:
        yield _("They are not exact: a worm or the line is further out than our tables go.")
    elif choice.estimated:
        yield _("They are estimates.")


def x_lines(plan: "XPlan | None", every_case: bool = False) -> list[str]:
    """The plan for an X, with its likeliest case or with all of them."""
    if plan is None:
        return []
    shifts = {
        0: _("It is best to leave the line {share} of the time."),
        -1: _("It is best to pull the line nearer {share} of the time."),
        1: _("It is best to push the line away {share} of the time."),
    }
    lines = [
        _("If X stands, the highest number that nobody bid is best {share} of the time.").format(
            share=percent(plan.highest)
        ),
        shifts[plan.usual_shift].format(share=percent(plan.shifts[plan.usual_shift])),
    ]
    for case in plan.cases if every_case else plan.cases[:1]:
        lines.append(
            _("Against {bids}: {order}.").format(bids=", ".join(case.others), order=option(case.option))
        )
    return lines


def verdict(advice: "Advice", seat: int) -> str:
    """A seat's chance if it takes the advice, beside the forecast."""
    own = advice.seats[seat]
    if advice.habits or advice.opponents:
        message = _(
            "With this advice you win about {advised} against these players; if all were ordinary, {forecast}."
        )
    elif advice.exact:
        message = _(
            "With this advice you win {advised} against ordinary players; as one of them, {forecast}."
        )
    else:
        message = _(
            "With this advice you win about {advised} against ordinary players; as one of them, {forecast}."
        )
    return message.format(advised=share(own.against_ordinary), forecast=share(own.forecast))


def why(advice: "Advice", seat: int) -> Iterator[str]:
    """The reason for one seat's mix, in a few sentences."""
    own = advice.seats[seat]
    if own.lost:
        yield _(
            "A perfect opponent wins from here, whatever you bid. So the advice, and each bid's worth, is against"
            " an ordinary player, who may slip."
        )
    elif advice.is_stand_off:
        yield stand_off()
    elif advice.rules.players == 2:
        message = _("Even against a perfect opponent, bidding like this wins {share} of the time.")
        yield message.format(share=share(round(own.win, 4)))
    else:
        yield from _why_among_many(own)


def _why_among_many(own: "SeatAdvice") -> Iterator[str]:
    worths = {face: worth for face, worth in enumerate(own.worth) if worth is not None}
    top = max(worths.values())
    if top - min(worths.values()) < RARE:
        yield _("It hardly matters what you bid here: all the bids are within half a point of each other.")
        return
    main = max(worths, key=lambda face: own.recommended[face])
    yield _(
        "The mix leans on the {bid}: you win {win} with it, and it is cancelled (somebody bids the same)"
        " {share} of the time."
    ).format(bid=FACES[main], win=share(worths[main]), share=share(own.cancelled[main]))
    if main == X:
        yield _("An X chooses its number after seeing the others, and may shift the line.")
    elif main == SEVEN:
        yield _("No number goes further.")
    elif SEVEN in worths and own.cancelled[SEVEN] > own.cancelled[main]:
        message = _("A 7 goes further, but is cancelled {share} of the time.")
        yield message.format(share=share(own.cancelled[SEVEN]))
    if top - worths[main] >= RARE:
        yield _(
            "The {bid} is worth {points} more against ordinary players, but the advice guards against sharp ones too."
        ).format(bid=FACES[max(worths, key=worths.__getitem__)], points=points(top - worths[main]))
    elif own.recommended[main] < MIXED:
        yield _("It has other bids too, since a rival who could foresee yours would cancel it.")


def reason(case: "Reason", names: Names = None) -> Iterator[str]:
    """The case for one bid, told to the player who may make it."""
    yield _("Cancelled {share} of the time.").format(share=share(case.cancelled))
    if case.if_stands is not None:
        yield _("If it stands, you win {share}.").format(share=share(case.if_stands))
    if case.if_falls is not None:
        yield _("If it is cancelled, you win {share}.").format(share=share(case.if_falls))
    threat = case.blocks
    if threat is None:
        return
    if threat.finishes:
        message = _("It blocks {player}'s {bid}, which is {share} likely and enough to finish.")
    else:
        message = _("It blocks {player}'s {bid}, which is {share} likely.")
    yield message.format(player=player(threat.seat, names), bid=case.bid, share=share(threat.chance))
    if threat.saves is not None:
        yield _("When that bid comes, cancelling it saves {points}.").format(points=points(threat.saves))


def stand_off() -> str:
    return _(
        "This is a stand-off: each player can hold the other level, if need be by matching bids for ever."
        " The first to leave the safe bids loses; if neither does, the win is counted as shared."
    )


def ordinary_players() -> str:
    return _("Ordinary players bid by habit, rush to finish, or think about one turn only.")


def worth_assumes(advice: "Advice", seat: int) -> str:
    if advice.rules.players == 2 and not advice.seats[seat].lost:
        return _("A bid's worth is your chance to win the race with it, against a perfect opponent.")
    if advice.habits or advice.opponents:
        return _(
            "A bid's worth is your chance to win the race with it, if the others bid as they have so far."
        )
    return _("A bid's worth is your chance to win the race with it, against ordinary players.")


def among_peers(advice: "Advice", seat: int, names: Names = None) -> Iterator[str]:
    """What a seat wins and bids in other company than that of ordinary players."""
    own = advice.seats[seat]
    name = player(seat, names)
    yield _("If everybody follows the advice, {player} wins {share}.").format(
        player=name, share=share(own.win)
    )
    if own.equilibrium is not None:
        yield _("In one equilibrium, where nobody gains by changing alone, {player} bids {bids}.").format(
            player=name, bids=listed(bids_in(own.equilibrium), "or")
        )


def optimality(advice: "Advice") -> Iterator[str]:
    """In what sense the recommended strategy is optimal, and in what sense it is not."""
    if advice.rules.players == 2:
        yield _(
            "With two players the advice gives up nothing against perfect play. Among the safe bids, it takes"
            " those that do best against ordinary players."
        )
        return
    if advice.habits:
        yield _("The advice leaves the optimal mix only as far as the bids that it has seen warrant.")
    fair = 1 / advice.rules.players
    best_reply = advice.best_reply_wins
    if best_reply is None or best_reply - fair < A_FEW_POINTS:
        yield _(
            "The optimal mix is the one that wins most against ordinary players, among those that nobody can"
            " exploit by more than a few points (of 100). Ours is a local optimum."
        )
    else:
        yield _(
            "This mix wins most against ordinary players, among those that are no easier to exploit. It is a local"
            " optimum."
        )
    if best_reply is None:
        yield _("What a perfect player wins against it has not been worked out exactly for this race.")
    else:
        yield _(
            "In a whole race of {length} segments, a perfect player who knows that the others follow it wins"
            " exactly {share}; a fair share is {fair}."
        ).format(length=advice.rules.length, share=percent(best_reply, 1), fair=percent(fair, 1))
    yield _("With three or more players no strategy has a guarantee: the others could gang up on you.")


def inexactness(advice: "Advice") -> Iterator[str]:
    """Why the figures are not exact, if they are not."""
    if advice.answered_as is not None:
        if advice.answered_as.line != advice.state.line:
            yield _(
                "The line has been shifted further than our tables go, so it counts as being at their limit."
            )
        if advice.answered_as.distances != advice.state.distances:
            message = _(
                "A worm is further out than our tables go, so the figures are those for {distances} to go."
            )
            yield message.format(distances=listed(advice.answered_as.distances))
    if advice.habits:
        yield _(
            "For this turn the advice expects the others to bid as they have so far, and after it like ordinary"
            " players. So its win chances are not exact."
        )
    error = advice.sampled_error
    if error:
        yield _(
            "The win chances are estimates. In a sample of {sample} positions they were off by {mean} on average,"
            " and by over {rare} in one of a hundred."
        ).format(sample=number(error.sample), mean=points(error.mean), rare=points(error.rare))
    elif advice.exact_solve:
        yield _("The win chances are estimates, and their error has not been measured for these rules.")
