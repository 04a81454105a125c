"""The states that advice is given for. Nothing slow is imported here, so that a slip is refused at once."""

from dataclasses import replace

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import SEGMENT_CM, Rules
from wurmeln_theory.track.state import State, States

FURTHEST = 50  # segments. A real worm can lose ground, and be further from the line than when it started
FURTHEST_LINE = 25  # steps. The rule sheet sets the line no limit, though our tables must


def with_free_line(rules: Rules) -> Rules:
    """`rules` as a real table plays them: a line that moves at all may be shifted again and again."""
    return replace(rules, line_reach=max(rules.line_reach, FURTHEST_LINE)) if rules.line_reach else rules


def furthest(rules: Rules) -> int:
    """The longest distance that is answered."""
    return max(FURTHEST, rules.length + rules.line_reach * rules.line_step)


def check_state(state: State, rules: Rules) -> None:
    """Refuse a state that no race under `rules` comes to. Most often its distances are centimetres."""
    States.of(state).with_line_within(rules).check(rules)
    reach = with_free_line(rules).line_reach
    if abs(state.line) > reach:
        raise WurmelnError(f"the line must be from {-reach} to {reach} steps away, not {state.line}")
    limit = furthest(rules)
    if max(state.distances) > limit:
        centimetres = f"{Rules.length * SEGMENT_CM:g}"
        raise WurmelnError(
            f"a distance is at most {limit:,} segments, not {max(state.distances):,}: {centimetres} cm is"
            f" {Rules.length} segments, so type centimetres as {centimetres}cm. For a longer race, give its --length"
        )
