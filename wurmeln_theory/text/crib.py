"""A crib sheet in words. All of it is translated."""

from typing import TYPE_CHECKING

from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.text.figures import number, segments, share
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.crib.sheet import Crib, Tip
    from wurmeln_theory.crib.vocabulary import Bid, Situation
    from wurmeln_theory.report.sheet import Sheet


def situation(seen: "Situation", players: int) -> str:
    """A clause that can follow "If"."""
    alone = players == 2
    locks = {
        "lock": _("your {face} is locked"),
        "rival-lock": _("your rival's {face} is locked") if alone else _("a rival's {face} is locked"),
        "front-lock": _("the front rival's {face} is locked"),
    }
    if seen.cue in locks:
        return locks[seen.cue].format(face=FACES[seen.amount])
    distances = {
        "need": _("you need {count} or less"),
        "rival-need": _("your rival needs {count} or less") if alone else _("a rival needs {count} or less"),
        "lead": _("you lead") if seen.amount == 1 else _("you lead by {count} or more"),
        "trail": _("you trail") if seen.amount == 1 else _("you trail by {count} or more"),
    }
    return distances[seen.cue].format(count=seen.amount)


def bid_with_blank(bid: "Bid") -> str:
    """What to bid, with the blank ``{faces}`` left for a page to fill with dice."""
    return {
        "hand": _("one of {faces}") if len(bid.hand) > 1 else "{faces}",
        "lowest-finisher": _("the lowest number that finishes"),
        "any-finisher": _("any number that finishes"),
    }[bid.pick]


def bid_words(bid: "Bid") -> str:
    return bid_with_blank(bid).format(faces=" ".join(FACES[face] for face in bid.hand))


def tip_with_blank(crib: "Crib", tip: "Tip") -> str:
    """The sentence of a tip, with the blank ``{bid}`` left for a page to fill."""
    match [situation(seen, crib.rules.players) for seen in tip.when]:
        case [one, other]:
            return _("If {one} and {other}, bid {bid}.").format(one=one, other=other, bid="{bid}")
        case [one]:
            return _("If {one}, bid {bid}.").format(one=one, bid="{bid}")
    return _("Otherwise, bid {bid}.") if len(crib.tips) > 1 else _("Always, bid {bid}.")


def tip_sentence(crib: "Crib", tip: "Tip") -> str:
    return tip_with_blank(crib, tip).format(bid=bid_words(tip.bid))


def x_tips(crib: "Crib") -> list[str]:
    rules = crib.rules
    tips = [
        _("If a choice wins the race, or stops a rival from winning it, take it."),
        _("Otherwise name the highest free number."),
    ]
    shifts = {
        (-1, -1): _("Pull the line nearer whenever you may."),
        (1, 1): _("Push the line away whenever you may."),
        (-1, 1): _("If that leaves you in the lead, pull the line nearer. If not, push the line away."),
        (1, -1): _("If that leaves you in the lead, push the line away. If not, pull the line nearer."),
    }
    if rules.line_reach * rules.line_step:
        tips.append(shifts[crib.line])
    return tips


def x_terms(rules: Rules) -> str:
    """What a free number is, and how far the line moves."""
    free = _(
        "A free number is one from {lowest} to 7 that nobody bid in this turn. A cancelled number is not free."
    )
    sentences = [free.format(lowest=rules.lowest)]
    if rules.line_reach * rules.line_step:
        shift = _(
            "The line moves by {step} for everybody, and never further than {reach} from where it began."
        )
        reach = segments(rules.line_reach * rules.line_step)
        sentences.append(shift.format(step=segments(rules.line_step), reach=reach))
    return " ".join(sentences)


def stand_off(players: int) -> str:
    """What to do if the same bids keep cancelling."""
    if players == 2:
        advice = _(
            "Giving way lets your rival's bid stand, so hold on, unless your own move would win first."
        )
    else:
        advice = _(
            "If two or more rivals keep bidding your face, switch to the highest face that nobody bids: they still"
            " cancel each other. If only one does, switching lets that rival move, so hold on if that move would win."
        )
    return " ".join(
        [
            _("If every bid is cancelled, nobody moves: bid again."),
            advice,
            _("If nobody gives way, share the win."),
        ]
    )


def sheet(crib: "Crib") -> str:
    lines = [f"{place}. {sentence}" for place, sentence in enumerate(crib.sentences, 1)]
    lines.append(_("When your X stands: {tips}").format(tips=" ".join([*crib.x_tips, x_terms(crib.rules)])))
    lines.append(_("In a stand-off: {tips}").format(tips=stand_off(crib.rules.players)))
    return "\n".join(lines)


def setting(rules: Rules) -> str:
    return _("For {players} players, and a race of {length}.").format(
        players=rules.players, length=segments(rules.length)
    )


def strength(measured: "Sheet") -> str:
    return _(
        "Against simulated ordinary players, each with habits of their own, this sheet wins {crib} of races and the"
        " full advice {full} (about {races} races each). A fair share is {fair}."
    ).format(
        crib=share(measured.share),
        full=share(measured.full_share),
        races=number(measured.races),
        fair=share(1 / measured.crib.rules.players),
    )


def warning(measured: "Sheet") -> str:
    """How far a rival who knows the sheet can turn it against its followers."""
    rules = measured.crib.rules
    sentences = []
    if measured.exposure is None:
        sentences.append(_("A rival who knows these rules can often foresee your bid."))
    else:
        if rules.players == 2:
            known = _(
                "A perfect player who knows that you follow this sheet has a win chance of {share}"
                " in a race of {length}, if a stand-off counts as half a win."
            )
        else:
            known = _(
                "A perfect player who knows that all the others follow this sheet wins {share} of races of {length}."
            )
        sentences.append(
            known.format(share=share(measured.exposure.win), length=segments(measured.exposure.length))
        )
    if measured.full_exposure is not None:
        if rules.players == 2:
            full = _("Against the full advice, a perfect player gets an even chance at best.")
        else:
            full = _("Against the full advice, a perfect player wins {share} of races of {length}.")
        sentences.append(full.format(share=share(measured.full_exposure.win), length=segments(rules.length)))
    if measured.can_be_read:
        sentences.append(_("So if you are being read, vary your bids or ask for the full advice."))
    return " ".join(sentences)


def instructions(crib: "Crib") -> str:
    sentences = [
        _("Follow the first rule that fits and leaves you a face to bid."),
        _("Where it shows several, pick one at random, leaving out any that is locked."),
    ]
    if any(len(set(tip.bid.hand)) < len(tip.bid.hand) for tip in crib.tips):
        sentences.append(_("A face that is shown twice is twice as likely."))
    return " ".join(sentences)


def glossary(crib: "Crib") -> str:
    """The terms that this sheet uses."""
    sentences = [
        _("What you need is your distance from the line, in segments: the pieces of a worm."),
        _("You lead or trail against the best rival."),
    ]
    if any(seen.cue == "front-lock" for tip in crib.tips for seen in tip.when):
        sentences.append(_("The front rival is the one nearest to the line."))
    sentences += [
        _("A bid stands if nobody else makes it."),
        lock_rule(crib.rules.repeat),
        _("A locked face may not be bid."),
    ]
    return " ".join(sentences)


def lock_rule(repeat: str) -> str:
    return {
        "separate": _("A 7 or an X that stands locks that same face for the player's next turn."),
        "joint": _("A 7 or an X that stands locks both for the player's next turn."),
        "all": _("Any face that stands locks itself for the player's next turn."),
    }[repeat]
