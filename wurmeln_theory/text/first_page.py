"""The first page of a report, in words. The crib sheet itself is in `text.crib`."""

from typing import TYPE_CHECKING

from wurmeln_theory.rules import Rules
from wurmeln_theory.text.figures import listed, percent, points, segments, share
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.report.first_page import FirstBid
    from wurmeln_theory.report.sheet import Exposure


def title(rules: Rules) -> str:
    return _("How to bid in Würmeln with {players} players").format(players=rules.players)


def setting(rules: Rules) -> str:
    options = [
        f"{name.replace('_', ' ')} {value}" for name, value in rules.changes.items() if name != "length"
    ]
    if options:
        race = _("A race of {length}, with {options}.").format(
            length=segments(rules.length), options=listed(options)
        )
    else:
        race = _("A race of {length}, with the standard rules.").format(length=segments(rules.length))
    game = _(
        "Each turn everybody bids a face of their die in secret. Equal bids are cancelled, and the other worms move"
        " that many segments, the pieces that they are made of. X names its number afterwards."
    )
    return " ".join([race, game])


def headlines() -> tuple[str, str]:
    """What follows the forecast, and what follows the advice's share of the wins."""
    return (
        _("is your chance if you all play as ordinary players: a fair share."),
        _("is your chance if you take the advice, at mixed tables of ordinary players."),
    )


def why(first: "FirstBid", players: int, exact: bool) -> str:
    """The case for the opening mix."""
    if players == 2:
        if not first.safe:
            return _("Why? No one bid keeps an even chance against a perfect opponent, so the advice mixes.")
        return _(
            "Why? Only an opening {faces} keeps an even chance against a perfect opponent. Of the safe bids, the advice"
            " takes the best against an ordinary player. Two who both follow it may stand off, so that nobody wins."
        ).format(faces=listed(first.safe, "or"))
    worst, *_others, best = sorted(first.worth, key=first.worth.__getitem__)
    if exact:
        ranking = _(
            "Why? Against ordinary players the best first bid is {best}, which wins {gap} more than {worst}, the worst."
        )
    else:
        ranking = _(
            "Why? Against ordinary players the best first bid is {best}, which wins an estimated {gap} more than"
            " {worst}, the worst."
        )
    risk = _(
        "That weighs what a bid gains against the risk that it is cancelled: {best_risk} for {best}, and {worst_risk}"
        " for {worst}."
    )
    blanks = {
        "best": best,
        "worst": worst,
        "gap": points(first.worth[best] - first.worth[worst]),
        "best_risk": share(first.cancelled[best]),
        "worst_risk": share(first.cancelled[worst]),
    }
    sentences = [ranking.format(**blanks), risk.format(**blanks)]
    if max(first.mix.values()) < 0.99:
        sentences.append(_("The advice mixes, because a rival who could foresee your bid could cancel it."))
    return " ".join(sentences)


def optimal(players: int, exposure: "Exposure | None", command: str) -> str:
    """In what sense the advice is optimal, and what the best reply to it wins."""
    if players == 2:
        return _(
            "With two players the advice is optimal in the strongest sense: a perfect opponent who knows it gets no"
            " more than an even chance, if a stand-off counts as half a win."
        )
    meaning = _(
        "Optimal here means the mix that wins most against ordinary players among those that nobody can exploit by more"
        " than a few points. It is a local optimum: the best that a search by small steps reached."
    )
    if exposure is None:
        figure = _(
            "What a perfect player wins against it is not worked out for this race: run `{command}` and make the"
            " report again."
        ).format(command=command)
    else:
        figure = _(
            "A perfect player who knows that all the others follow it wins {share} (exact), which is {gain} above a"
            " fair share. That gain is its exploitability."
        ).format(share=percent(exposure.win, 1), gain=points(exposure.gain))
    return " ".join([meaning, figure])


def terms() -> str:
    return _(
        "A mix is a chance for each face: draw your bid by it. A point is one win in a hundred. Ordinary players are"
        " our models of people who bid by habit, rush to finish or think one turn ahead. At a mixed table each"
        " has habits of their own, which the advice does not know."
    )


def shares_question() -> str:
    return _("How often does it win?")


def shares_finding(crib_share: float, full_share: float) -> str:
    return _("At mixed tables the crib sheet wins {crib}, and the full advice {full}").format(
        crib=share(crib_share), full=share(full_share)
    )


def shares_header() -> list[str]:
    return [_("One seat against"), _("Crib sheet"), _("Full advice")]


def field_name(field: str) -> str:
    return {
        "mixed": _("Mixed tables of ordinary players"),
        "population": _("The one model of an ordinary player that the advice expects"),
        "uniform": _("Players who bid at random"),
        "peers": _("Players who follow the full advice"),
    }[field]


def by_symmetry() -> str:
    return _("by symmetry")


def stand_offs(part: float) -> str:
    """The remark on a share of the wins, if nobody won this part of the races."""
    return _("no race ends") if part == 1 else _("{share} are stand-offs").format(share=share(part))


def summary(full_share: float, crib_share: float, players: int, page: object) -> str:
    """What the command prints."""
    return _(
        "In simulated races at mixed tables of ordinary players, the recommended strategy wins {full} and"
        " its crib sheet {crib}. A fair share is {fair}.\nWrote {page}, with its figures and data beside it."
    ).format(full=share(full_share), crib=share(crib_share), fair=share(1 / players), page=page)
