"""Random rule options for the property tests."""

from hypothesis import strategies as st

from wurmeln_theory import Rules


def any_rules(length):
    return st.builds(
        Rules,
        players=st.integers(2, 5),
        length=length,
        line_step=st.integers(0, 4),
        line_reach=st.integers(0, 2),
        x_order=st.sampled_from(["slot", "last"]),
        repeat=st.sampled_from(["separate", "joint", "all"]),
        lowest=st.integers(3, 4),
    )
