"""The sections of a report in words, apart from its first page and its theory. Text in backticks is code."""

from typing import TYPE_CHECKING

from wurmeln_theory.rules import FACES, STALL_ENDS, Rules
from wurmeln_theory.text.crib import lock_rule
from wurmeln_theory.text.figures import listed, points, segments
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.strategies.recommended.measured import Measured


def heading(section: str) -> str:
    return {
        "strategy": _("The recommended strategy"),
        "worths": _("What things are worth"),
        "races": _("How races go"),
        "tournament": _("The tournament"),
        "equilibrium": _("The equilibrium and its certificate"),
        "bounds": _("No guarantee, and many equilibria"),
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
        aim = _("It is made to beat ordinary players, and it mixes its bids so as to be hard to read.")
    asking = _("To ask about any position, give each player's distance from the line: `{command}`.")
    sentences = [
        _(
            "The advice, or recommended strategy, gives a mix for every state of the race: all the distances and"
            " locks, and where the line is."
        ),
        aim,
        _("The win chances in this section assume that everybody follows it."),
        asking.format(command=command),
    ]
    return " ".join(sentences)


def about_worths(players: int) -> str:
    sentences = [_("Worth is counted in points of win chance: from 30% to 35% is 5 points.")]
    if players > 2:
        sentences.append(
            _(
                "A lead depends on more than the front rival. Two rivals who are level want the same numbers, so they"
                " may cancel each other, and that can let a third worm through."
            )
        )
    return " ".join(sentences)


def last_bids(kingmakers: int, races: int) -> str:
    return _(
        "In {count:,} of the {races:,} races that somebody won, a loser's last bid picked the winner: with the other"
        " bids as they were, it could not win, but another bid would have made another rival win."
    ).format(count=kingmakers, races=races)


def about_races() -> str:
    return _(
        "Equal bids collide and are cancelled. A stall is a turn that changes nothing, since every bid is cancelled and"
        " there was no lock to clear. Unless a figure says otherwise, everybody follows the advice."
    )


def about_the_tournament() -> str:
    return _(
        "Bots play seeded races, with the seats rotated. Finisher bids by habit until it can finish, one-turn plays"
        " the equilibrium of a single turn, uniform bids at random, and level-1 makes the best reply to uniform."
        " The equilibrium has a section of its own, below. An edge is a win share above a fair one."
    )


def assumptions(rules: Rules, tabletop: tuple[float, float]) -> list[str]:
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
            " On the simulated board, the sizes of the pieces and the posts' gap are assumed too, and so is the table:"
            " {long:g} by {wide:g} cm, or more if the course needs it. No worm or post may leave it."
        ).format(length=segments(rules.length), long=tabletop[0], wide=tabletop[1]),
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
            "Estimate: it uses win chances that a small network estimates, where their table is not solved. Any"
            " interval leaves the network's error out."
        ),
        _(
            "Simulated: from seeded races between bots. The 95% intervals, shown as whiskers or in brackets, cover the"
            " luck of the draw and nothing else."
        ),
    ]


def about_the_estimates(measured: "Measured | None", command: str) -> str:
    if measured is None:
        error = _("Their error has not been measured for these rules.")
    else:
        error = _(
            "In a sample of {sample:,} of all the states, the win chances that the advice shows are off by {mean} on"
            " average, and by at most {rare} in 99 cases of 100."
        ).format(sample=measured.sample, mean=points(measured.mean_error), rare=points(measured.rare_error))
    sentences = [
        _("The mixes here are the strategy's own, and so are the races. Only its win chances are estimates."),
        error,
        _("The averages that are marked as estimates rest on quicker, rougher ones."),
        _("To put exact figures in their place, run `{command}` and make the report again.").format(
            command=command
        ),
    ]
    return " ".join(sentences)
