"""Findings on how races go. None passes the races of ordinary players off as the strategy's."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import band, capitalised, points, share
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.analysis.races import Collisions, Comebacks, Kingmakers, RaceLength


def collisions(found: "Collisions") -> Caption:
    if found.stand_in:
        message = _(
            "Between ordinary players, {cancelled} of bids are cancelled, and {stalls} of turns are stalls"
        )
    else:
        message = _("{cancelled} of bids are cancelled, and {stalls} of turns are stalls")
    return Caption(capitalised(message.format(cancelled=share(found.cancelled), stalls=share(found.stalls))))


def race_length(found: "RaceLength") -> Caption:
    if found.stand_in:
        message = _(
            "Between ordinary players, a race takes {mean} on average, and at least nine in ten take {usual}"
        )
    else:
        message = _("A race takes {mean} on average, and at least nine in ten take {usual}")
    mean = round(found.mean, 1)
    finding = message.format(
        mean=ngettext("{count:g} turn", "{count:g} turns", mean).format(count=mean),
        usual=band(found.shortest, found.longest) if found.shortest < found.longest else found.shortest,
    )
    if not found.stand_offs:
        return Caption(finding)
    left_out = ngettext(
        "{count:,} race had no winner and is left out.",
        "{count:,} races had no winner and are left out.",
        int(found.stand_offs),
    )
    return Caption(finding, left_out.format(count=found.stand_offs))


def comebacks(found: "Comebacks") -> Caption:
    if found.share is None:
        return Caption(_("Too few of these races have a worm that stops past half way, to count comebacks"))
    if found.stand_in:
        message = _("Between ordinary players, {share} of races go to a worm that was behind at half way")
    else:
        message = _("{share} of races go to a worm that was behind at half way")
    return Caption(capitalised(message.format(share=share(found.share))))


def kingmakers(found: "Kingmakers") -> Caption:
    note = _(
        "A kingmaker has under {chance:.0%} with any bid, yet moves another's chance by {swing} or more."
    )
    notes = [note.format(chance=found.hopeless_below, swing=points(found.least_swing))]
    if found.rough:
        notes.append(_("Each turn is judged by rough estimates, so take this only as a guide."))
    return Caption(capitalised(_kingmaking(found)), " ".join(notes))


def _kingmaking(found: "Kingmakers") -> str:
    if found.hopeless is None or found.kingmaker is None:
        return _("Too few turns were sampled to count kingmakers")
    blanks = {"hopeless": share(found.hopeless), "kingmaker": share(found.kingmaker)}
    if found.players == 2:
        message = _("A kingmaker needs three players, but in {hopeless} of turns one of two is already lost")
    elif not found.kingmaker:
        message = _("No sampled turn had a kingmaker, though {hopeless} had a player who could not win")
    elif found.last_kingmaker is None:
        message = _("{kingmaker} of turns have a kingmaker")
    else:
        blanks |= {"last": share(found.last_kingmaker), "stage": found.last_stage}
        message = _(
            "{kingmaker} of turns have a kingmaker, and {last} once the leader is {stage} from the line"
        )
    return message.format(**blanks)
