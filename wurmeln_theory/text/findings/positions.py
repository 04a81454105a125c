"""Findings on the mix and the win chance by position."""

from typing import TYPE_CHECKING

from wurmeln_theory.rules import LONGEST_MOVE
from wurmeln_theory.text.figures import listed, segments, share
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.level_leaders import LevelLeaders
    from wurmeln_theory.analysis.mixes import MixChange, Opening
    from wurmeln_theory.analysis.positions import LeadWorth, UsualBids, WinsByGap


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
        "In a level race within {reach} of the line, {falls} falls from {fell_from} of the bids to {fell_to},"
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


def _averaging(players: int) -> str:
    if players == 2:
        return _("Nobody is locked. A stand-off counts as half a win.")
    return _(
        "The front rival is the one nearest to the line. The other rivals and the locks are as they come up between"
        " ordinary players, and rare positions are left out."
    )


def _map_note(players: int) -> str:
    return " ".join([_("You lead above the dotted line."), _averaging(players)])


def wins_by_gap(found: "WinsByGap") -> Caption:
    note = _map_note(found.players)
    if found.ahead is None or found.behind is None:
        return Caption(_too_rare(found.gap), note)
    finding = _(
        "If all play the strategy, you win {ahead} from {gap} ahead of the front rival,"
        " and {behind} from {count} behind"
    ).format(ahead=share(found.ahead), behind=share(found.behind), gap=segments(found.gap), count=found.gap)
    return Caption(finding, note)


def _too_rare(lead: int) -> str:
    return _("A lead of {lead} comes up too seldom here to say what it is worth").format(lead=segments(lead))


def usual_bids(found: "UsualBids") -> Caption:
    note = " ".join([_map_note(found.players), _("The other bids may be almost as likely.")])
    if found.otherwise is None:
        return Caption(_("These races are too few to map the bids"), note)
    blanks = {"other": found.otherwise.face or _("a tie"), "other_share": share(found.otherwise.share)}
    if found.ahead is None:
        finding = _("The likeliest bid is {other} in {other_share} of the positions shown").format(**blanks)
    else:
        finding = _(
            "The likeliest bid is {bid} in {share} of the positions shown where you lead,"
            " and {other} in {other_share} of the rest"
        ).format(bid=found.ahead.face or _("a tie"), share=share(found.ahead.share), **blanks)
    return Caption(finding, note)


def lead_worth(found: "LeadWorth") -> Caption:
    note = _averaging(found.players)
    if not found.wins:
        return Caption(_too_rare(found.lead), note)
    (early, early_win), *later = found.wins.items()
    blanks = {"lead": segments(found.lead), "early": early, "early_win": share(early_win)}
    if not later:
        message = _("If all play the strategy, a lead of {lead} wins {early_win} with {early} to go")
        return Caption(message.format(**blanks), note)
    late, late_win = later[-1]
    finding = _(
        "If all play the strategy, a lead of {lead} wins {early_win} with {early} to go, and {late_win} with {late}"
    ).format(late=late, late_win=share(late_win), **blanks)
    return Caption(finding, note)


def level_leaders(found: "LevelLeaders | None") -> Caption:
    if found is None:
        return Caption(_("Level leaders need a third player, and a race in which it can fall behind"))
    if found.helps:
        message = _(
            "Level leaders cancel each other: from {behind} behind two of them you win {level}, but only {apart} if"
            " one drops back by {gap}"
        )
    else:
        message = _(
            "Level leaders are no clear help here: from {behind} behind two of them you win {level}, and {apart} if"
            " one drops back by {gap}"
        )
    finding = message.format(
        behind=found.behind, level=share(found.level_win), apart=share(found.apart_win), gap=found.gap
    )
    note = _(
        "The two make the same first bid in {level} of races when level, and in {apart} when {gap} apart. Each point"
        " has its own races, from distances that come up in play. A stand-off counts as no win."
    ).format(level=share(found.level_collide), apart=share(found.apart_collide), gap=found.gap)
    return Caption(finding, note)
