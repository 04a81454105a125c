"""The rules in words."""

from html import escape

from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.text.figures import segments
from wurmeln_theory.text.language import _


def rules_html(rules: Rules) -> str:
    """The small table by which a notebook shows the rules."""
    x_orders = {"slot": _("in the slot of its number"), "last": _("last")}
    locks = {
        "separate": _("7 and X lock themselves"),
        "joint": _("7 or X locks both"),
        "all": _("every face locks itself"),
    }
    rows = {
        _("players"): str(rules.players),
        _("length"): segments(rules.length),
        _("faces"): " ".join(FACES[face] for face in rules.faces),
        _("the line"): _line(rules),
        _("X moves"): x_orders[rules.x_order],
        _("locks"): locks[rules.repeat],
    }
    row = '<tr><th>{}</th><td style="text-align:left">{}</td></tr>'
    body = "".join(row.format(escape(name), escape(words)) for name, words in rows.items())
    return f"<table>{body}</table>"


def _line(rules: Rules) -> str:
    furthest = rules.line_reach * rules.line_step
    if not furthest:
        return _("fixed")
    return _("X shifts it by {step}, up to {furthest} from its start").format(
        step=rules.line_step, furthest=furthest
    )
