"""Tables, solves and certificates in words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import percent, under_a_thousandth
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.rules import Rules
    from wurmeln_theory.tables.certificate import Certificate
    from wurmeln_theory.tables.solving import Workload
    from wurmeln_theory.tables.sweep import Method


def not_an_equilibrium(regret: float) -> str:
    return _("Not an equilibrium: if all bid like this, another bid gains up to {regret:.2g}").format(
        regret=regret
    )


def workload(work: "Workload", duration: str) -> str:
    if work.stored:
        message = _("{states:,} states, {stored:,} of them stored already; {size:,.1f} MB; {duration}")
    else:
        message = _("{states:,} states; {size:,.1f} MB; {duration}")
    return message.format(states=work.states, stored=work.stored, size=work.size / 1e6, duration=duration)


def solving(method: "Method", work: "Workload") -> str:
    message = _("Solving the {name} table for {rules}: {work}.")
    return message.format(name=method.name, rules=method.rules.flags, work=work)


def solved(method: "Method", states: int, seconds: float) -> str:
    message = _("The {name} table for {rules} has {states:,} states ({seconds:.1f} s).")
    return message.format(name=method.name, rules=method.rules.flags, states=states, seconds=seconds)


def _of_the_states(part: float) -> str:
    """In a large table, thousands of states can round to 0.0%."""
    return under_a_thousandth() if 0 < part < 0.001 else percent(part, 1)


def about_equilibrium(rules: "Rules", regret: float | None, decided: float, name: str) -> Iterator[str]:
    """What ``wurmeln solve`` says of the equilibrium table of this `name`."""
    message = _("Certificate: every state is certified. The worst regret is {regret:.1e} (limit 1e-06).")
    yield message.format(regret=regret)
    yield _("States with a win chance above 0.999: {share}.").format(share=_of_the_states(decided))
    if rules.players > 2:
        yield _("With three or more players, this is one equilibrium of many.")
    yield _("To check it afresh, with the whole-race best reply: wurmeln tables verify {name}").format(
        name=name
    )


def certificate_rows(certificate: "Certificate", regret: float, deviation: float) -> list[tuple[str, str]]:
    """Each check beside its result. `regret` and `deviation` are the limits."""

    def within(error: float, limit: float) -> str:
        return _("{error:.1e} (limit {limit:.0e})").format(error=error, limit=limit)

    return [
        (_("states"), f"{certificate.states:,}"),
        (_("worst regret"), within(certificate.regret, regret)),
        (_("worst error in a win chance"), within(certificate.value_error, regret)),
        (_("worst flaw in a mix"), within(certificate.mix_error, regret)),
        (_("most that a deviator gains over the race"), within(certificate.deviation, deviation)),
        (_("states with a win chance above 0.999"), _of_the_states(certificate.decided)),
        (_("certificate"), _("holds") if certificate.holds else _("FAILS")),
    ]


def optimising(rules: "Rules") -> str:
    return _("Optimising the advice for {rules}, once. That takes up to a minute or so.").format(
        rules=rules.flags
    )
