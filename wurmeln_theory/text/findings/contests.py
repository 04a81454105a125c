"""Findings on strategies against one another."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import share
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.contests import CrossPlay, Ranking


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
    note = _("The opponents ({field}) are not among those that the advice was made for.")
    return Caption(message.format(**blanks), note.format(field=found.field))


def cross_play(found: "CrossPlay") -> Caption:
    finding = _(
        "One seat of {bot} clearly beats a fair share against {beaten} of {fields} other fields,"
        " and does worst against {worst} ({share})"
    ).format(
        bot=found.bot,
        beaten=found.beaten,
        fields=found.fields,
        worst=found.worst_field,
        share=share(found.worst_share),
    )
    note = _(
        "Blue is above a fair share, red below; a stand-off is shared."
        " Each cell has its own races, and is good to {margin:.1f} points each way."
    )
    return Caption(finding, note.format(margin=100 * found.margin))
