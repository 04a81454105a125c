"""The file of fitted opponents."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wurmeln_theory as wt

STORED = Path(__file__).parents[1] / "stored" / "opponents-1.json"


def test_a_file_of_version_1_opens_whole():
    assert json.loads(json.dumps(wt.read_opponents(STORED).to_dict())) == json.loads(STORED.read_bytes())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"level": 4}, "'Anna': level must be less than or equal to 3, not 4"),
        ({"bids": True}, "bids must be a valid integer"),
        ({"precision": "1"}, "precision must be a valid number"),
        ({"shares": {"habit": 1}}, "a number for each of population"),
        ({"shares": {"habit": -1}}, "shares.habit must be greater"),
        ({"habit": [0.5] * 6}, "adds up to 3"),
        ({"name": None}, "name must be a valid string"),
    ],
)
def test_a_fault_is_named_in_one_line(change, cause, tmp_path):
    content = json.loads(STORED.read_bytes())
    content["players"][0] |= change
    (tmp_path / "bad.json").write_text(json.dumps(content))
    with pytest.raises(wt.WurmelnError, match=cause) as refusal:
        wt.read_opponents(tmp_path / "bad.json")
    assert "\n" not in str(refusal.value)


def test_a_player_made_in_python_is_checked_and_can_be_saved(tmp_path):
    anna = wt.read_opponents(STORED)["Anna"]
    with pytest.raises(wt.WurmelnError, match="noise must be"):
        replace(anna, noise=2)
    made = replace(anna, bids=np.int64(7), habit=np.eye(6)[4])
    wt.Opponents([made], made).save(tmp_path / "made.json")
    assert wt.read_opponents(tmp_path / "made.json").players == [made]
