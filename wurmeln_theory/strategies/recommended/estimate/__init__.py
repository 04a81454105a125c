"""An estimate of the recommended table, for races whose table takes too long to solve.

Those for the default rules ship with the package. Any other is fitted on first use, and kept in the cache.
"""

import sys
from dataclasses import replace
from pathlib import Path

from wurmeln_theory._support.files import cache_folder, writable_folder
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.recommended.estimate.fitting import Effort, fit
from wurmeln_theory.strategies.recommended.estimate.model import Estimate
from wurmeln_theory.strategies.recommended.methods import Advising, advising
from wurmeln_theory.tables.solving import store_of, workload
from wurmeln_theory.tables.store import locked

REVISION = 1  # raise it with any change to the networks or their inputs, so that old files are not used
SHIPPED = Path(__file__).parent / "data"
LENGTHS = (Rules().length, 50, 70, 100)  # an estimate reaches one of these. Far beyond, a fit plays badly
LONGEST_SHIFT = 200  # segments by which the line may be pushed away

FIRST_USE = {
    3: Effort(30_000, 150, 3000, 3000, 8e-3),
    4: Effort(10_000, 60, 1800, 3000, 3e-3),
    5: Effort(3000, 50, 1000, 1500, 1e-3),
}
REHEARSAL = Effort(2000, 50, 1500, 500, 8e-3)  # gives a thorough fit a fair judge to start from
THOROUGH = {4: Effort(30_000, 100, 5000, 14_000, 8e-3), 5: Effort(24_000, 100, 5000, 16_000, 8e-3)}


def file_name(method: Advising) -> str:
    return f"{store_of(method).header.name}-to{method.rules.length}-v{REVISION}.f32"


def estimate_of(method: Advising, progress: bool = False) -> Estimate:
    """The estimate of the method's table: shipped, or cached, or fitted now."""
    rules = method.rules
    if rules.players == 2:
        raise WurmelnError("there is no estimate for two players: their table is quick to solve")
    if rules.line_reach * rules.line_step > LONGEST_SHIFT:
        raise WurmelnError(f"an estimate needs line_reach times line_step to be at most {LONGEST_SHIFT}")
    if rules.length > LENGTHS[-1]:
        raise WurmelnError(
            f"no estimate reaches beyond length {LENGTHS[-1]}: run `{method.command}` ({workload(method)})"
        )
    rules = replace(rules, length=min(length for length in LENGTHS if length >= rules.length))
    method = advising(rules, method.settings)
    path = cache_folder() / "estimates" / file_name(method)
    if estimate := Estimate.load(rules, SHIPPED / path.name) or Estimate.load(rules, path):
        return estimate
    with locked(path):
        return Estimate.load(rules, path) or _fit_into(path, method, progress)  # another may have come first


def _fit_into(path: Path, method: Advising, progress: bool) -> Estimate:
    if progress:
        print("Fitting an estimate for these rules and settings, once: up to a minute.", file=sys.stderr)
    estimate = fit(method, _head_start(method.rules), FIRST_USE[method.rules.players], progress=progress)
    estimate.save(path)
    return estimate


def _head_start(rules: Rules) -> Estimate:
    """What is known of the default race with as many players: most of it carries over to other rules."""
    known = (Estimate.load(rules, path) for path in _shipped(rules.players))
    return next(filter(None, known), None) or Estimate.blank(rules)


def rebuild(players: int, threads: int | None = None, progress: bool = False) -> Path:
    """Fit the default race's estimate from nothing, and put it in the place of the one that ships."""
    method = advising(Rules(players))
    path, estimate = writable_folder(SHIPPED) / file_name(method), Estimate.blank(method.rules)
    for effort in (REHEARSAL, THOROUGH[players]):
        estimate = fit(method, estimate, effort, threads, progress)
    estimate.save(path)
    for stale in set(_shipped(players)) - {path}:
        stale.unlink()
    return path


def _shipped(players: int) -> list[Path]:
    return sorted(SHIPPED.glob(f"{players}p-*.f32"))
