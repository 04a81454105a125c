"""The file of fitted opponents."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory.strategies.fitted import FIRST_MODELS

STORED = Path(__file__).parents[1] / "stored" / "opponents-1.json"


def test_a_file_of_version_1_opens_whole():
    stored = json.loads(STORED.read_bytes())
    opened = json.loads(json.dumps(wt.read_opponents(STORED).to_dict()))
    assert (stored["version"], opened["version"]) == (1, 2)
    for old, new in zip(
        [stored["group"], *stored["players"]], [opened["group"], *opened["players"]], strict=True
    ):
        assert new == old | {"quantal_level": 1, "quantal_precision": 1}


def test_a_player_of_version_1_bids_by_the_five_models_as_before():
    rules = wt.Rules(players=3, length=10)
    states = wt.States.of(wt.State((5, 9, 4)), wt.State((10, 7, 3), ("7", None, "X"), -1))
    player = wt.read_opponents(STORED).group
    parts = [
        (player.shares["population"], "population"),
        (player.shares["habit"], player.habit),
        (player.shares["logit"], f"logit:{player.precision}"),
        (player.shares["level_k"] * (1 - player.noise), f"level-{player.level}"),
        (player.shares["level_k"] * player.noise, "uniform"),
        (player.shares["recommended"], "recommended"),
    ]
    blended = sum(share * wt.bot(spec, rules).mixes(states) for share, spec in parts)
    assert player.strategy(rules).mixes(states) == pytest.approx(blended, abs=1e-6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"level": 4}, "'Anna': level must be less than or equal to 3, not 4"),
        ({"bids": True}, "bids must be a valid integer"),
        ({"precision": "1"}, "precision must be a valid number"),
        ({"shares": {"habit": 1}}, "a number for each of population"),
        ({"shares": dict.fromkeys([*FIRST_MODELS, "luck"], 1 / 6)}, "shares names 'luck'"),
        ({"quantal_level": 0}, "quantal_level must be greater"),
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
