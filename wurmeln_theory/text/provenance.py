"""Where a figure comes from, in words."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import band, segments
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.provenance import Provenance


def source(about: "Provenance") -> str:
    sentences = [_basis(about)]
    if about.races is not None:
        sample = _("{races:,} races, seed {seed}, 95% intervals.")
        sentences.append(sample.format(races=about.races, seed=about.seed))
    if about.sampled is not None:
        sentences.append(_("A sample of {turns:,} of their turns is used.").format(turns=about.sampled))
    if about.counts is not None:
        fewest, most = about.counts
        cases = band(f"{fewest:,}", f"{most:,}") if fewest < most else f"{most:,}"
        sentences.append(_("Each figure shown rests on {cases} cases.").format(cases=cases))
    if about.draws is not None:
        sample = _(
            "The bot may draw its own bids, so each mix is the mean of {draws:,} draws, seed {seed}, 95% intervals."
        )
        sentences.append(sample.format(draws=about.draws, seed=about.seed))
    if about.against is not None:
        assumptions = {
            "ordinary": _("Win chances are for one seat of the strategy, against ordinary players."),
            "peers": _("Win chances assume that all play the strategy."),
        }
        sentences.append(assumptions[about.against])
    if about.stand_in:
        sentences.append(_("The strategy stands off against itself, so ordinary players ran these races."))
    return " ".join(sentences)


def _basis(about: "Provenance") -> str:
    basis = {
        "exact": _("Exact"),
        "estimated": _("Estimated"),
        "simulated": _("Simulated"),
        "simulated from estimates": _("Simulated, with estimated win chances"),
    }[about.basis]
    if about.length is None:
        return f"{basis}."
    setting = [_("{count} players").format(count=about.players), segments(about.length)]
    if about.options != "standard":
        setting.append(about.options)
    if about.strategy is not None:
        named = _("strategy: {name} (one of many)") if about.one_of_many else _("strategy: {name}")
        setting.append(named.format(name=about.strategy))
    return _("{basis}: {setting}.").format(basis=basis, setting=", ".join(setting))
