"""The sections of a report in words, apart from its first page and its theory. Text in backticks is code."""

from wurmeln_theory.rules import FACES, STALL_ENDS, Rules
from wurmeln_theory.text.crib import lock_rule
from wurmeln_theory.text.figures import listed, segments
from wurmeln_theory.text.language import _, ngettext


def heading(section: str) -> str:
    return {
        "strategy": _("The recommended strategy"),
        "worths": _("What things are worth"),
        "races": _("How races go"),
        "tournament": _("The tournament"),
        "equilibrium": _("The equilibrium and its certificate"),
        "two-players": _("Two players: the stand-off"),
        "assumptions": _("What is assumed"),
        "sureness": _("How sure each figure is"),
    }[section]


def none_seen() -> str:
    return _("none seen")


def about_the_strategy(players: int, command: str) -> str:
    if players == 2:
        aim = _(
            "It plays safe against a perfect opponent, and among safe bids takes those that best punish mistakes."
        )
    else:
        aim = _(
            "It is made to beat ordinary players, who bid by habit, rush to finish or think one turn ahead, and it"
            " mixes its bids so as to be harder to read."
        )
    asking = _("To ask about any position, give each player's distance from the line: `{command}`.")
    sentences = [
        _("The full strategy gives a mix, a chance for each bid, in every state of the race."),
        aim,
        _("The win chances here assume that everybody follows it."),
        asking.format(command=command),
    ]
    return " ".join(sentences)


def about_worths() -> str:
    return _("Worth is counted in points of win chance: from 30% to 35% is 5 points.")


def about_races() -> str:
    return _(
        "Equal bids collide and are cancelled. A stall is a turn that changes nothing, since every bid is cancelled and"
        " there was no lock to clear."
    )


def about_the_tournament() -> str:
    return _(
        "Bots play seeded races, with the seats rotated. Finisher bids by habit until it can finish, one-turn plays"
        " the equilibrium of a single turn, uniform bids at random, and level-1 makes the best reply to uniform."
    )


def assumptions(rules: Rules) -> list[str]:
    orders = {
        "slot": _(
            "The lowest number moves first, X moves in the place of the number that it names, and the first worm over"
            " the line wins at once."
        ),
        "last": _(
            "The lowest number moves first, X moves after everybody else, and the first worm over the line wins at"
            " once."
        ),
    }
    return [
        _(
            "The race is {length} long. The rule sheet puts the line 70 cm away and gives no size for a segment."
            " On the simulated board, the sizes of the pieces and the posts' gap are assumed too."
        ).format(length=segments(rules.length)),
        _("The dice show {faces}. X names a number that nobody bid, cancelled or not.").format(
            faces=listed(FACES[face] for face in rules.faces)
        ),
        orders[rules.x_order],
        " ".join([lock_rule(rules.repeat), _("A cancelled bid locks nothing.")]),
        _line(rules),
        _(
            "One stall in {count:,.0f} ends the race with the win shared, so that a stand-off has a value."
        ).format(count=1 / STALL_ENDS),
        _(
            "Everybody plays only to win, and nobody colludes. Ordinary players are models that do not learn. They were"
            " not fitted to people, so your own table may differ."
        ),
    ]


def _line(rules: Rules) -> str:
    if not rules.line_step * rules.line_reach:
        return _("The line never moves.")
    reach = ngettext("{count} step", "{count} steps", rules.line_reach).format(count=rules.line_reach)
    return _(
        "X may shift the line by {step}, up to {reach} either way from where it began. The rule sheet gives no such"
        " figures."
    ).format(step=segments(rules.line_step), reach=reach)


def about_the_marks() -> str:
    return _(
        "Every figure and table is marked in one of these ways, and its data is in a CSV file beside this page."
    )


def marks() -> list[str]:
    return [
        _(
            "Exact: worked out over every state, or read from a solved table. It is as true as the assumptions are."
        ),
        _(
            "Estimate: from a small network that was fitted to stand in for a table that is not solved. It has no"
            " interval, and an interval from races that use it leaves its error out."
        ),
        _(
            "Simulated: from seeded races between bots. The 95% intervals, shown as whiskers or in brackets, cover the"
            " luck of the draw and nothing else."
        ),
    ]


def how_to_be_exact(command: str) -> str:
    message = _("To put exact figures in place of the estimates, run `{command}` and make the report again.")
    return message.format(command=command)
