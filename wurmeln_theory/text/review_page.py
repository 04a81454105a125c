"""The words of a review's page and of its charts."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.coaching import option_phrase
from wurmeln_theory.text.figures import percent
from wurmeln_theory.text.language import _, ngettext
from wurmeln_theory.text.review import points

if TYPE_CHECKING:
    from wurmeln_theory.logs.mistakes import Slip
    from wurmeln_theory.logs.review import Review


def prose(most_games: int) -> dict[str, str]:
    """The page's headings and fixed paragraphs."""
    return {
        "title": _("Würmeln review"),
        "coaching": _("What to work on"),
        "more_lessons": _("The next costliest"),
        "costs": _("What the bids cost"),
        "habits": _("How these players bid"),
        "frequencies": _("How often each face was bid, in % (95% interval)"),
        "models": _("Fitted models (95% interval)"),
        "about_models": _(
            "A logit player prefers the bids that move further this turn, the more so the higher the precision; at"
            " 0 all bids are alike. A level-k player thinks k steps beyond blind bidding, but for the noise."
            " A habit is the same mix in every position."
        ),
        "scores": _(
            "How well each model foretells a bid from the earlier ones (mean log-likelihood; nearer 0 is better)"
        ),
        "to_play": _("To play against these people, save them and hand them to the adviser:"),
        "class_test": _("Does the group play the one-turn equilibrium?"),
        "about_class_test": _(
            "In the one-turn game each player only wants to move far this turn. In a race, good players depart from"
            " it, above all near the line."
        ),
        "games": _("Game by game, with the worst bids"),
        "later_games": _("The worst bids of the later games"),
        "cut_short": _("This page lists the first {count:,} games. --bids FILE writes every bid.").format(
            count=most_games
        ),
    }


def tiles(review: "Review") -> list[tuple[str, str]]:
    """The headline figures of some races, each with its label."""
    bids = review.bids
    return [
        (f"{len(review.games):,}", ngettext("game", "games", len(review.games))),
        (f"{len(bids):,}", ngettext("bid", "bids", len(bids))),
        (points(bids.total_cost.mean()), _("points of win chance given up by the average bid")),
        (
            points(bids[["cost", "x_cost"]].max().max()),
            _("points given up by the worst bid, or choice for an X"),
        ),
    ]


def game_title(game: str, winner: str, inferred: bool, turn: int) -> str:
    if not winner:
        wording = _("Game {game}: no winner by turn {turn}")
    elif inferred:
        wording = _("Game {game}: {winner} won in turn {turn} (inferred)")
    else:
        wording = _("Game {game}: {winner} won in turn {turn}")
    return wording.format(game=game, winner=winner, turn=turn)


def game_note(players: int, exact: bool) -> str:
    if players == 2:
        note = _(
            "Each win chance is with the best bid, against a perfect opponent or, once lost, an ordinary one."
        )
    else:
        note = _(
            "Each win chance is with the best bid, against ordinary players, so they need not add up to 100%."
        )
    return note if exact else " ".join([note, _("They are estimates.")])


def ring_note(player: str, slip: "Slip") -> str:
    if slip.is_option:
        wording = _(
            "Ringed, the costliest choice: the X of {player} took {bid} ({worth}), not {best} ({most})."
        )
        bid, best = map(option_phrase, (slip.bid, slip.best))
    else:
        wording = _("Ringed, the costliest bid: {player} bid {bid} ({worth}), not {best} ({most}).")
        bid, best = slip.bid, slip.best
    decimals = 1 if slip.cost < 0.02 else 0
    worth = percent(slip.worth, decimals)
    most = percent(slip.worth + slip.cost, decimals)
    return wording.format(player=player, bid=bid, best=best, worth=worth, most=most)


def numbered_player(number: int) -> str:
    """In place of a name that no font at hand can draw."""
    return _("player {number}").format(number=number)


def bids_title(face: str, share: float, expected: float) -> str:
    wording = _("The widest gap is at {face}: {share:.0%} of the bids, against {expected:.0%} in equilibrium")
    return wording.format(face=face, share=share, expected=expected)


def bids_note(bids: int) -> str:
    wording = _(
        "{bids:,} bids, with 95% intervals. The diamonds are the one-turn game's symmetric equilibrium, given each"
        " turn's locks."
    )
    return wording.format(bids=bids)
