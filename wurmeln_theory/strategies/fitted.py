"""Opponents who were fitted to a log, and the file that keeps them."""

import json
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.ordinary import Habit, checked_mix, level_k_thinker, logit_thinker, uniform
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.track.strategy import Blend, Strategy

FORMAT, VERSION = "wurmeln-opponents", 1
MAX_BYTES = 200 * 10**6
MODELS = ("population", "habit", "logit", "level_k", "recommended")
MAX_PRECISION, MAX_LEVEL = 8.0, 3
GROUP = "group"


def _check_number(name: str, value: object, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= value <= high:  # type: ignore[operator]
        raise WurmelnError(f"{name} must be a number from 0 to {high:g}, not {value!r:.30}")


@dataclass(frozen=True)
class Opponent:
    """Each turn this player bids by one of the `MODELS`, drawn by its `shares`. The rest are their parameters."""

    name: str
    bids: int  # that the fit rests on
    shares: dict[str, float]
    habit: tuple[float, ...]
    precision: float  # of the one-turn game's logit equilibrium
    level: int
    noise: float  # the chance that a level-k thinker bids evenly instead

    def __post_init__(self) -> None:
        whole_number("bids", self.bids, 0, 10**9)
        whole_number("level", self.level, 1, MAX_LEVEL)
        _check_number("precision", self.precision, MAX_PRECISION)
        _check_number("noise", self.noise, 1)
        checked_mix(self.habit, "the habit")
        object.__setattr__(self, "habit", tuple(self.habit))
        if not isinstance(self.shares, dict) or set(self.shares) != set(MODELS):
            raise WurmelnError(f"shares needs a number for each of {', '.join(MODELS)}")
        for model, share in self.shares.items():
            _check_number(f"the share of {model}", share, 1)
        if abs(sum(self.shares.values()) - 1) > 0.01:
            raise WurmelnError(f"the shares add up to {sum(self.shares.values()):.3g}, not 1")

    def strategy(self, rules: Rules, progress: bool = False) -> Strategy:
        """This player as a bot, under any rules."""
        parts = [
            (self.shares["population"], population(rules)),
            (self.shares["habit"], Habit(rules, self.habit)),
            (self.shares["logit"], logit_thinker(rules, self.precision)),
            (self.shares["level_k"] * (1 - self.noise), level_k_thinker(rules, self.level)),
            (self.shares["level_k"] * self.noise, uniform(rules)),
        ]
        if self.shares["recommended"]:
            parts.append((self.shares["recommended"], recommended(rules, progress=progress)))
        return Blend(parts, self.name)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Opponents:
    """The players of a log, by name in any letter case. `group` is the fit to all of them together."""

    def __init__(self, players: list[Opponent], group: Opponent):
        self.players, self.group = players, group
        self._named = {GROUP: group} | {_key(player.name): player for player in players}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._named

    def __getitem__(self, name: str) -> Opponent:
        if name not in self:
            raise WurmelnError(f"{name!r} is not among the fitted opponents: {self._names()}")
        return self._named[_key(name)]

    def among(self, bots: Sequence[str]) -> tuple[Opponent | str, ...]:
        """A tournament's bots, with each fitted player in the place of their name."""
        if not any(name in self for name in bots):
            raise WurmelnError(
                f"none of the bots is a fitted player: name {GROUP}, or some of {self._names()}"
            )
        return tuple(self._named.get(_key(name), name) for name in bots)

    def _names(self) -> str:
        return ", ".join([player.name for player in self.players[:12]] + ["..."] * (len(self.players) > 12))

    def __repr__(self) -> str:
        return f"<fitted opponents: {self._names()}>"

    def to_dict(self) -> dict[str, Any]:
        players = [asdict(player) for player in self.players]
        return {"format": FORMAT, "version": VERSION, "group": asdict(self.group), "players": players}

    def save(self, path: str | Path) -> None:
        with replacing(path) as draft:
            draft.write_text(json.dumps(self.to_dict(), indent=1, ensure_ascii=False) + "\n", "utf-8")


def read_opponents(path: str | Path) -> Opponents:
    """Read the file that `Opponents.save` or ``wurmeln review --save-opponents`` wrote."""
    content = _content(Path(path))
    if content.get("version") != VERSION:
        raise WurmelnError(
            f"{path} is of version {content.get('version')!r:.20}, but this program reads version {VERSION}:"
            " fit the opponents again, or upgrade"
        )
    if not isinstance(content.get("players"), list):
        raise WurmelnError(f"{path} has no list of players")
    group, *players = (_opponent(path, entry) for entry in [content.get("group"), *content["players"]])
    for name, count in Counter(_key(player.name) for player in players).most_common(1):
        if count > 1:
            raise WurmelnError(f"{path}: the player {name!r} is there twice")
    return Opponents(players, group)


def _content(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(MAX_BYTES))
    except OSError as error:
        raise WurmelnError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise WurmelnError(
            f"{path} is not a file of opponents (JSON in UTF-8): make one with"
            " `wurmeln review LOG --save-opponents FILE`"
        )
    return content


def _opponent(path: str | Path, entry: Any) -> Opponent:
    fields = list(Opponent.__dataclass_fields__)
    if not isinstance(entry, dict) or not set(fields) <= set(entry) or not isinstance(entry["name"], str):
        raise WurmelnError(f"{path}: the group and each player need {', '.join(fields)}")
    try:
        return Opponent(**{field: entry[field] for field in fields})
    except WurmelnError as error:
        raise WurmelnError(f"{path}, player {entry['name']!r}: {error}") from None
