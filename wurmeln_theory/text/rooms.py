"""A player's review of a room, in words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import listed, number, points
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.rooms.review import RacesReview, TurnsReview


def nothing_to_review() -> str:
    return _("You made no bid, so there is nothing to review.")


def turns_review(review: "TurnsReview") -> Iterator[str]:
    yield ngettext(
        "Segments moved in your {count} round: {moved}.",
        "Segments moved in your {count} rounds: {moved}.",
        review.bids,
    ).format(count=review.bids, moved=number(review.moved))
    if not review.worths:
        yield _("Nobody else made a bid, so there is no class to compare with.")
        return
    yield _(
        "The best reply to the others in this room was to bid {faces} every time. On average it would have moved"
        " {best} segments, and your own bids {own}."
    ).format(
        faces=listed(review.best, "or"), best=number(review.best_total, 1), own=number(review.own_total, 1)
    )


def races_review(review: "RacesReview") -> Iterator[str]:
    yield ngettext(
        "Wins in your {count} race: {wins}.", "Wins in your {count} races: {wins}.", review.races
    ).format(count=review.races, wins=number(review.wins, 0 if review.wins == int(review.wins) else 2))
    yield _("On average, a bid of yours cost {own} of win chance. For the whole room it was {room}.").format(
        own=points(review.coaching.mean_cost), room=points(review.room_mean_cost)
    )
    if review.players == 2:
        yield _("A cost compares your bid with the best one against a perfect opponent, before the reveal.")
    else:
        yield _("A cost compares your bid with the best one against ordinary players, before the reveal.")
    if not review.exact:
        yield _("These costs are estimates.")
