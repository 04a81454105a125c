"""The first page of a report, in words. The crib sheet itself is in `text.crib`."""

from typing import TYPE_CHECKING

from wurmeln_theory.rules import Rules
from wurmeln_theory.text.figures import listed, segments, share
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.report.first_page import Exposure, FirstPage


def title(rules: Rules) -> str:
    return _("How to bid in Würmeln with {players} players").format(players=rules.players)


def setting(rules: Rules, exact: bool) -> str:
    options = [
        f"{name.replace('_', ' ')} {value}" for name, value in rules.changes.items() if name != "length"
    ]
    length = segments(rules.length)
    if options:
        sentences = [_("A race of {length}, with {options}.").format(length=length, options=listed(options))]
    else:
        sentences = [_("A race of {length}, with the standard rules.").format(length=length)]
    if not exact:
        sentences.append(_("Its table is not solved, so the strategy is an estimate."))
    return " ".join(sentences)


def headlines(fair: float) -> tuple[str, str, str]:
    """What follows the full strategy's share, its exploitability and the crib sheet's share."""
    won = _("of races won by the full recommended strategy against ordinary players. A fair share is {fair}.")
    return (
        won.format(fair=share(fair)),
        _("is its exploitability: what a perfect player gains over a fair share by knowing it."),
        _("won by the crib sheet, against the same players."),
    )


def shares_question() -> str:
    return _("How often does it win?")


def shares_finding(crib_share: float, full_share: float) -> str:
    return _(
        "Against ordinary players that it was not made for, the crib sheet wins {crib} and the full strategy {full}"
    ).format(crib=share(crib_share), full=share(full_share))


def shares_header() -> list[str]:
    return [_("One seat against"), _("Crib sheet"), _("Full strategy")]


def field_name(field: str) -> str:
    return {
        "held-out": _("Ordinary players that it was not made for"),
        "population": _("The ordinary players that it expects"),
        "uniform": _("Players who bid at random"),
        "peers": _("Players who follow the full strategy"),
    }[field]


def by_symmetry() -> str:
    return _("by symmetry")


def warning(page: "FirstPage") -> str:
    """How far a rival who knows the advice can turn it against its followers."""
    rules = page.crib.rules
    sentences = []
    if page.crib_is_bolder:
        sentences.append(
            _("The crib sheet outscores the full strategy by being bolder, and that has a price.")
        )
    if rules.players == 2:
        known = _("A perfect player who knows that you follow the full strategy wins {share}.")
    else:
        known = _("A perfect player who knows that all the others follow the full strategy wins {share}.")
    against_crib = _("Against the crib sheet, such a player wins {share}.")
    sentences.append(known.format(share=_exposed(page.full_exposure, rules)))
    sentences.append(against_crib.format(share=_exposed(page.crib_exposure, rules)))
    if page.crib_can_be_read:
        sentences.append(_("So vary your bids if you are being read."))
    return " ".join(sentences)


def _exposed(exposure: "Exposure", rules: Rules) -> str:
    basis = {"exact": _("exact"), "estimate": _("estimate")}[exposure.badges[0]]
    whole_race = exposure.length == rules.length
    message = "{share} ({basis})" if whole_race else _("{share} ({basis}, in a race of {length})")
    return message.format(share=share(exposure.win), basis=basis, length=segments(exposure.length))


def summary(full_share: float, crib_share: float, players: int, page: object) -> str:
    """What the command prints."""
    return _(
        "In simulated races against ordinary players, the recommended strategy wins {full:.0%} and its crib sheet"
        " {crib:.0%}. A fair share is {fair:.0%}.\nWrote {page}, with its figures and data beside it."
    ).format(full=full_share, crib=crib_share, fair=1 / players, page=page)
