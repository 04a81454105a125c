"""Findings on the mix and the win chance by position."""

from typing import TYPE_CHECKING

from wurmeln_theory.rules import LONGEST_MOVE
from wurmeln_theory.text.figures import listed, segments, share, signed_points
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.positions import LeadWorth, MixChange, Opening, UsualBids, WinsByGap


def opening(found: "Opening") -> Caption:
    bids = listed((f"{face} ({share(chance)})" for face, chance in found.main.items()), "or")
    if found.stand_off and found.whole:
        message = _("The opening bid is {bids}; two who keep to this strategy end in a stand-off")
    elif found.stand_off:
        message = _("The opening bid is mostly {bids}; two who keep to this strategy end in a stand-off")
    elif found.whole:
        message = _("The opening bid is {bids}")
    else:
        message = _("The opening bid is mostly {bids}")
    return Caption(message.format(bids=bids))


def mix_change(found: "MixChange") -> Caption:
    if found.falls_and_rises is None:
        message = _("In a level race, {face} makes up {share} of the bids")
        return Caption(message.format(face=found.commonest, share=share(found.near[found.commonest])))
    falls, rises = found.falls_and_rises
    finding = _(
        "Within {reach} of the line, {falls} falls from {fell_from} of the bids to {fell_to},"
        " and {rises} rises from {rose_from} to {rose_to}"
    ).format(
        reach=segments(LONGEST_MOVE),
        falls=falls,
        fell_from=share(found.far[falls]),
        fell_to=share(found.near[falls]),
        rises=rises,
        rose_from=share(found.far[rises]),
        rose_to=share(found.near[rises]),
    )
    return Caption(finding)


def _level_rivals(players: int) -> str:
    return _("The others are level, so they bid alike and often collide.") if players > 2 else ""


def _map_note(more: str) -> str:
    return " ".join([_("You lead above the dotted line. Nobody is locked."), more]).strip()


def wins_by_gap(found: "WinsByGap") -> Caption:
    if found.gap:
        message = _("On average you win {ahead} from {gap} ahead, and {behind} from {count} behind")
    else:
        message = _("All start level, with a win chance of {ahead}")
    finding = message.format(
        ahead=share(found.ahead), behind=share(found.behind), gap=segments(found.gap), count=found.gap
    )
    return Caption(finding, _map_note(_level_rivals(found.players)))


def usual_bids(found: "UsualBids") -> Caption:
    blanks = {"other": found.otherwise.face or _("a tie"), "other_share": share(found.otherwise.share)}
    if found.ahead is None:
        finding = _("The likeliest bid is {other} in {other_share} of positions").format(**blanks)
    else:
        finding = _(
            "The likeliest bid is {bid} in {share} of the positions where you lead,"
            " and {other} in {other_share} of the rest"
        ).format(bid=found.ahead.face or _("a tie"), share=share(found.ahead.share), **blanks)
    return Caption(finding, _map_note(_("The other bids may be almost as likely.")))


def lead_worth(found: "LeadWorth") -> Caption:
    note = _level_rivals(found.players)
    if found.lead == 0:
        return Caption(_("This race is too short for a lead"), note)
    if found.decisive is not None:
        message = _("A lead of {lead} all but settles the race, at each stage shown")
        return Caption(message.format(lead=segments(found.decisive)), note)
    (early, early_gain), *later = found.gains.items()
    blanks = {"lead": segments(found.lead), "early": early, "early_gain": signed_points(early_gain)}
    if not later:
        message = _("A lead of {lead} is worth {early_gain} with the others {early} from the line")
        return Caption(message.format(**blanks), note)
    late, late_gain = later[0]
    finding = _(
        "A lead of {lead} is worth {early_gain} with the others {early} from the line,"
        " and {late_gain} with them {late} from it"
    ).format(late=late, late_gain=signed_points(late_gain), **blanks)
    return Caption(finding, note)
