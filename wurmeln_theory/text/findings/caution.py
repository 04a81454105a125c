"""The finding on what caution costs."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import points, segments
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.caution import CautionPrice


def caution_price(found: "CautionPrice") -> Caption:
    race = {"players": found.players, "length": segments(found.length)}
    if found.matters:
        finding = _(
            "With {players} players over {length}, caution takes an exploiter's gain from {bold_gain:.1f} to"
            " {wary_gain:.1f} points, and the edge from {bold_edge:.1f} to {wary_edge:.1f}"
        ).format(
            bold_gain=100 * found.bold_gain,
            wary_gain=100 * found.wary_gain,
            bold_edge=100 * found.bold_edge,
            wary_edge=100 * found.wary_edge,
            **race,
        )
    else:
        finding = _(
            "With {players} players over {length}, caution changes nothing: the advice has an edge of {edge},"
            " and an exploiter gains {gain}"
        ).format(edge=points(found.bold_edge), gain=points(found.bold_gain), **race)
    note = _(
        "Up and left is better. The edge is at mixed tables, which the advice was not tuned on."
        " The exploitability is exact."
    )
    return Caption(finding, note)
