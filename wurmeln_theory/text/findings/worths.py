"""Findings on what a bid, a lock and the moving line are worth."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import listed, points
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.worths import BidCosts, LineWorth, LockEffects


def bid_costs(found: "BidCosts | None") -> Caption:
    note = _("The best bid changes from turn to turn, so every face has a cost.")
    if found is None:
        return Caption(_("These races are too few to say what each bid costs"), note)
    if found.negligible:
        return Caption(_("No face costs as much as a tenth of a point a turn against the best bid"), note)
    finding = _(
        "Against the best bid, {dearest} costs most ({most} a turn) and {cheapest} least ({least})"
    ).format(
        dearest=found.dearest,
        most=points(found.costs[found.dearest]),
        cheapest=found.cheapest,
        least=points(found.costs[found.cheapest]),
    )
    return Caption(finding, note)


def lock_effects(found: "LockEffects") -> Caption:
    note = _(
        "The ban alone is the loss of the face, if the others bid as before. But all can see a lock and may bid"
        " differently, which can outweigh that."
    )
    if not found.changes:
        return Caption(_("Locks were too rare in these races to say what one costs"), note)
    effects = listed(_lock_effect(face, change) for face, change in found.changes.items())
    if found.ban is None:
        return Caption(_("On average {effects}").format(effects=effects), note)
    message = _("On average {effects}, though the ban alone costs {ban}")
    return Caption(message.format(effects=effects, ban=points(found.ban)), note)


def _lock_effect(face: str, change: float) -> str:
    if not change:
        return _("a lock on {face} changes nothing").format(face=face)
    clause = _("a lock on {face} adds {points}") if change > 0 else _("a lock on {face} costs {points}")
    return clause.format(face=face, points=points(change))


def line_worth(found: "LineWorth") -> Caption:
    if found.last_stage is None:
        return Caption(_("No X gained anything from shifting the line in these races"))
    if found.gain is None:
        return Caption(_("Too few Xs stood in these races to say what shifting the line gains"))
    if found.last_gain is None:
        message = _("The right to shift the line gains a successful X {gain} on average")
        return Caption(message.format(gain=points(found.gain)))
    finding = _(
        "The right to shift the line gains a successful X {gain} on average,"
        " and {last_gain} once the leader is {stage} from the line"
    ).format(gain=points(found.gain), last_gain=points(found.last_gain), stage=found.last_stage)
    return Caption(finding)
