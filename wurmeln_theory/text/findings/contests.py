"""Findings on strategies against one another."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import percent, share
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.contests import CrossPlay, Ranking

NOTABLE = 0.005  # the least share of stand-offs that is mentioned


def ranking(found: "Ranking") -> Caption:
    blanks = {"bot": found.bot, "share": share(found.share), "fair": share(found.fair)}
    if found.better is None:
        message = _("Against ordinary players, {bot} wins {share} of races; a fair share is {fair}")
    else:
        rival, rival_share = found.better
        blanks |= {"rival": rival, "rival_share": share(rival_share)}
        message = _(
            "Against ordinary players, {bot} wins {share} of races and {rival} {rival_share}; a fair share is {fair}"
        )
    note = _(
        "The races are spread over {tables} mixed tables, at which each opponent has habits of their own. The advice"
        " was not tuned on them."
    )
    return Caption(message.format(**blanks), note.format(tables=found.tables))


def cross_play(found: "CrossPlay") -> Caption:
    finding = _(
        "One seat of {bot} clearly beats a fair share against {beaten} of {fields} other fields,"
        " and does worst against {worst} ({result})"
    ).format(
        bot=found.bot,
        beaten=found.beaten,
        fields=found.fields,
        worst=found.worst_field,
        result=result(found.worst_share, found.worst_stand_offs),
    )
    note = _(
        "A field is the bot in all the other seats. Blue is above a fair share and red below, with any stand-offs"
        " shared. Each cell has its own races, and is good to {margin:.1f} points each way."
    )
    return Caption(finding, note.format(margin=100 * found.margin))


def result(won: float, stand_offs: float) -> str:
    """The shares of some races that a seat won, and that nobody won."""
    if stand_offs < NOTABLE:
        return percent(won)
    if stand_offs == 1:
        return _("no race ends")
    return _("{won} won, {stand_offs} stand-offs").format(won=percent(won), stand_offs=percent(stand_offs))
