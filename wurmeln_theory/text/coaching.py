"""What a review tells a player about their mistakes. It is all translated."""

from typing import TYPE_CHECKING, NamedTuple

from wurmeln_theory.text.figures import number, points
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.logs.mistakes import Coaching, Mistake, Slip


class Lesson(NamedTuple):
    """One kind of mistake in words. Each field is one or two whole sentences."""

    what: str
    how_often: str
    instead: str
    example: str


def _what_and_instead(kind: str) -> tuple[str, str]:
    return {
        "higher_than_needed": (
            _("A higher number than needed, with {furthest} or less to go."),
            _("Bid a lower number that still reaches the line: it moves first, and fewer players pick it."),
        ),
        "short_of_the_line": (
            _("A number that fell short, when another reached the line."),
            _("When a number can finish the race, go for it."),
        ),
        "no_block": (
            _("No block, when a rival was about to finish."),
            _("Bid the number that the rival is likely to finish with, so as to cancel it."),
        ),
        "missed_x_to_finish": (
            _("A number, when X was the better way to finish."),
            _("Near the line, remember X: it sees the other bids, and can name a number that arrives first."),
        ),
        "needless_x": (
            _("An X, when a number was worth more."),
            _("Bid X less often: others like it too, and two Xs cancel."),
        ),
        "missed_x": (
            _("A number, when X was worth more."),
            _("Bid X more often: it picks its number after the reveal, and may shift the line."),
        ),
        "too_high": (
            _("Too high a number."),
            _("Bid lower more often: high numbers are popular, and a cancelled bid moves nothing."),
        ),
        "too_low": (
            _("Too low a number."),
            _("Bid higher more often: the extra segments were worth the risk."),
        ),
        "gave_up": (
            _("Making it easy, in a position that perfect play had already won for the opponent."),
            _("Real opponents make mistakes. Bid what does best against an ordinary player."),
        ),
        "x_number": (
            _("The wrong number for an X that stood."),
            _("Before naming a number, see who reaches the line: the lowest number moves first."),
        ),
        "x_shift": (
            _("The wrong shift of the line, by an X that stood."),
            _("Try all three places for the line, and see who could finish from each."),
        ),
        "mixing": (
            _("Bids that the advice makes too."),
            _("Nothing to change: this is the price of being hard to read."),
        ),
    }[kind]


def option_phrase(written: str) -> str:
    """An option such as "X5+" as a phrase that can stand in any sentence."""
    named = written.strip("X+-") or "X"
    if written.endswith("+"):
        return _("{number} with the line pushed away").format(number=named)
    if written.endswith("-"):
        return _("{number} with the line pulled nearer").format(number=named)
    return _("{number} with the line left alone").format(number=named)


def example(slip: "Slip", with_game: bool = True) -> str:
    """One bid or option: what was chosen, and what was better."""
    is_option = slip.is_option
    if is_option and with_game:
        wording = _(
            "Game {game}, turn {turn}, {distance} to go: X chose {bid}, but {best} was worth {cost} more."
        )
    elif is_option:
        wording = _("Turn {turn}, {distance} to go: X chose {bid}, but {best} was worth {cost} more.")
    elif with_game:
        wording = _(
            "Game {game}, turn {turn}, {distance} to go: the bid was {bid}, but {best} was worth {cost} more."
        )
    else:
        wording = _("Turn {turn}, {distance} to go: the bid was {bid}, but {best} was worth {cost} more.")
    bid, best = (option_phrase(one) if is_option else one for one in (slip.bid, slip.best))
    return wording.format(
        game=slip.game, turn=slip.turn, distance=slip.distance, bid=bid, best=best, cost=points(slip.cost)
    )


def lesson(mistake: "Mistake", coaching: "Coaching", with_game: bool = True) -> Lesson:
    """A mistake of the player whose `coaching` this is. The example is its worst case."""
    what, instead = _what_and_instead(mistake.kind)
    how_often = ngettext(
        "It happened once, and cost {cost} of the {total} lost in all.",
        "It happened {count} times, and cost {cost} of the {total} lost in all.",
        mistake.count,
    )
    decimals = 1 if coaching.cost < 0.095 or mistake.cost < 0.005 else 0
    cost = number(100 * mistake.cost, decimals)
    return Lesson(
        what.format(furthest=mistake.furthest),
        how_often.format(count=number(mistake.count), cost=cost, total=points(coaching.cost)),
        instead,
        example(mistake.worst, with_game),
    )


def lessons(coaching: "Coaching", most: int = 3, with_game: bool = True) -> list[Lesson]:
    """The costliest kinds of mistake, without the price of mixing."""
    mistakes = [mistake for mistake in coaching.mistakes if mistake.kind != "mixing"]
    return [lesson(mistake, coaching, with_game) for mistake in mistakes[:most]]


def headline(coaching: "Coaching") -> str:
    """The verdict on all of a player's bids, and on the options of their X."""
    if not coaching.mistakes:
        return _("Every bid, and every choice for an X, was as good as the best.")
    if coaching.costliest is None:
        return _("No mistake: the only bids that cost anything are bids that the advice makes too.")
    return _("On average a bid cost {cost} of win chance, with the choices for an X counted in.").format(
        cost=points(coaching.mean_cost)
    )
