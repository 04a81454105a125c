"""A report's sections on theory, in words. Text in backticks is code."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import listed, points, segments, share
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.tables.certificate import Certificate


def question(exhibit: str) -> str:
    return {
        "equilibrium-bid-mix": _("How does this equilibrium bid?"),
        "equilibrium-win-chances": _("Who wins from where, in this equilibrium?"),
        "openings": _("Does the equilibrium open as the advice does?"),
        "certificate": _("Is it really an equilibrium?"),
        "state-bounds": _("How far can the equilibria of one state differ?"),
        "stand-off": _("Which first bids are safe with two players?"),
    }[exhibit]


def label(key: str) -> str:
    """The head of a row or a column."""
    return {
        "opening": _("Opening"),
        "equilibrium": _("This equilibrium"),
        "recommended": _("Recommended"),
        "seat": _("Seat"),
        "distance": _("To go"),
        "found": _("Those found"),
        "correlated": _("Bound on all"),
        "check": _("Check"),
        "result": _("Result"),
        "face": _("Opening bid"),
        "secures": _("Win chance, at worst"),
    }[key]


def about_equilibria() -> str:
    return _(
        "In an equilibrium nobody can gain by changing their own bids alone. It is found by working backwards from"
        " the finish, with every state of the race as a game of its own."
    )


def one_value() -> str:
    return _(
        "With two players every equilibrium gives the same win chances, though the bids may differ. With three or"
        " more, a solved table is only one equilibrium of many."
    )


def one_of_many(handovers: int, profiles: int) -> str:
    sentences = [
        _(
            "With three or more players this is one equilibrium of many, because a player who cannot win still decides"
            " who does."
        )
    ]
    if handovers:
        example = _(
            "Even with every worm one segment from the line, {count:,} of the {profiles:,} ways to bid are"
            " equilibria that simply hand the race to one player."
        )
        sentences.append(example.format(count=handovers, profiles=profiles))
    sentences.append(
        _("The one here is reached from even mixing, and holds only if everybody plays that same one.")
    )
    sentences.append(_("Read it as theory, and play the recommended strategy."))
    return " ".join(sentences)


def shorter_race(length: int, command: str, states: int) -> str:
    return _(
        "The equilibrium of the whole race is not solved, so this section is about a shorter race, of {length},"
        " solved exactly. For the whole one, run `{command}` ({states:,} states) and make the report again."
    ).format(length=segments(length), command=command, states=states)


def openings_finding(length: int, gap: float) -> str:
    message = _("Over {length}, their opening mixes differ by up to {gap} on a face")
    return message.format(length=segments(length), gap=points(gap))


def about_the_opening(players: int, win: float, regret: float) -> str:
    if players == 2:
        message = _(
            "In the equilibrium each seat starts with a win chance of {win}; a stand-off counts as half."
        )
    else:
        message = _("In this equilibrium, which is one of many, each seat starts with a win chance of {win}.")
    check = _("The most that another first bid gains is {regret:.2g}.")
    return " ".join([message.format(win=share(win)), check.format(regret=regret)])


def guarantee(length: int, secured: float) -> str:
    if secured < 0.005:
        message = _(
            "With three or more players no strategy has a guarantee, not even an equilibrium. Against rivals who"
            " collude, agreeing on their bids in secret, the most that a seat can secure from the start of a race of"
            " {length} is {share} (exact)."
        )
    else:
        message = _(
            "With three or more players a strategy's win chance is no guarantee, not even in an equilibrium. Against"
            " rivals who collude, the most that a seat can secure from the start of a race of {length} is {share}"
            " (exact)."
        )
    return message.format(length=segments(length), share=share(secured))


def bounds_finding(distances: Sequence[int], found: int, pure: int, widest: float) -> str:
    return ngettext(
        "With {distances} to go, a search found {found:,} equilibrium of the turn ({pure:,} without mixing)",
        "With {distances} to go, a search found {found:,} equilibria of the turn ({pure:,} without mixing), and a"
        " seat's win chance differs by up to {widest} between them",
        found,
    ).format(distances=listed(distances), found=found, pure=pure, widest=points(widest))


def about_the_bounds() -> str:
    return _(
        "Win chances, if all play this table's equilibrium in later turns. The search may miss equilibria, but all lie"
        " within the bound: the range over correlated equilibria, in which a referee privately suggests each bid and"
        " nobody gains by disobeying."
    )


def certificate_finding(certificate: "Certificate") -> str:
    if certificate.holds:
        message = _(
            "The certificate holds: in none of {states:,} states does another bid gain more than {regret:.1e}"
        )
    else:
        message = _(
            "The certificate FAILS: in none of {states:,} states does another bid gain more than {regret:.1e}"
        )
    return message.format(states=certificate.states, regret=certificate.regret)


def about_the_certificate() -> str:
    return _(
        "Worked out afresh from the stored table. A regret is the win chance that another bid would gain."
    )


def recorded_finding(states: int, regret: float, length: int, holds: bool) -> str:
    """For a table of which only the last `length` segments are checked."""
    if holds:
        message = _(
            "The solver recorded no regret above {regret:.1e} in all {states:,} states. Checked afresh over the last"
            " {length}, the certificate holds"
        )
    else:
        message = _(
            "The solver recorded no regret above {regret:.1e} in all {states:,} states. But checked afresh over the"
            " last {length}, the certificate FAILS"
        )
    return message.format(states=states, regret=regret, length=segments(length))


def about_a_partial_certificate(length: int, command: str) -> str:
    scope = _("These checks cover only the last {length}. To check every state, run `{command}`.")
    return " ".join([about_the_certificate(), scope.format(length=segments(length), command=command)])


def stand_off_story(face: str | None) -> str:
    """`face` is what both are sure to open with, if anything."""
    if face is None:
        return _(
            "Two perfect players can often hold each other in a stand-off, making the same bid for ever so that nobody"
            " moves. Under these rules the solved equilibrium does not open with one: it mixes its first bid."
        )
    return _(
        "Between two perfect players the race need never start. Both bid {face}, the bids cancel, nobody moves, and"
        " the same turn comes again. Neither can gain by giving way, so this stand-off can last for ever, and is"
        " valued at half a win each, though nobody wins. It takes a mistake, or a house rule, to find a winner."
    ).format(face=face)


def decided(states: float) -> str:
    message = _("With perfect play, {share} of all two-player states are already won or lost.")
    return message.format(share=share(states))


def safe_openings(faces: Sequence[str]) -> str:
    if not faces:
        return _("No one opening bid keeps an even chance: you must mix")
    message = _("An opening {faces} keeps an even chance, whatever the other player does")
    return message.format(faces=listed(faces, "or"))
