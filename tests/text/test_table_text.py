import pytest

from wurmeln_theory.rules import Rules
from wurmeln_theory.text.tables import about_equilibrium


@pytest.mark.parametrize(("decided", "shown"), [(0.0, "0.0%"), (0.0004, "under 0.1%"), (0.931, "93.1%")])
def test_a_few_decided_states_are_not_shown_as_none(decided, shown):
    lines = list(about_equilibrium(Rules(players=5), 4e-7, decided, "equilibrium-5p"))
    assert f"States with a win chance above 0.999: {shown}." in lines
