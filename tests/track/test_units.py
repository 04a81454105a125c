"""Distances with and without a unit. A segment is 2 cm."""

import pytest

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.track.units import parse_distance


@pytest.mark.parametrize(
    ("texts", "segments"),
    [
        (["12", " 12.0 ", "11,1", "24cm", "23 CM", "240 mm", "0,24 m", "12 segments", "24 Zentimeter"], 12),
        (["12.5", "12,5", "24.1cm", "10 inches", "25\u00a0centimètres"], 13),
        (["0.14 m", ".14m"], 7),
    ],
)
def test_a_distance_is_rounded_up_to_segments(texts, segments):
    assert [parse_distance(text) for text in texts] == [segments] * len(texts)


def test_a_unit_beside_the_number_overrules_the_usual_one():
    assert [parse_distance(text, "cm") for text in ("70", "70 seg")] == [35, 70]


@pytest.mark.parametrize("text", ["", "cm", "0", "-3", "12 kg", "1e3", "nan", "1.2.3", "21 m", "9" * 5000])
def test_what_is_no_distance_is_refused(text):
    with pytest.raises(WurmelnError, match="a distance is"):
        parse_distance(text)
